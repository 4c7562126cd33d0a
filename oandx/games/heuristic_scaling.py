"""Two ways to keep a heuristic strictly between -1 and 1, below any real win."""


def share(mine: float, theirs: float) -> float:
    """My lead as a part of what we both have. Neither amount may be negative."""
    return (mine - theirs) / (mine + theirs + 1)


def squash(lead: float, half: float) -> float:
    """A lead of any size, scaled so that a lead of `half` scores 0.5."""
    return lead / (abs(lead) + half)
