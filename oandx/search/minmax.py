"""Min-max: every value is for max, who wants it high while min wants it low."""

from oandx.position import Position


def minmax(position: Position, maximising: bool) -> float:
    """The value of the position for max."""
    outcome = position.outcome()
    if outcome is not None:
        return outcome if maximising else -outcome
    values = []
    for move in position.moves():
        after = position.play(move)
        values.append(minmax(after, not maximising))
    return max(values) if maximising else min(values)
