"""Random rollouts and UCT."""

from collections.abc import Callable, Iterator
from functools import cache
from math import log, sqrt
from random import Random
from statistics import fmean
from typing import Any

from oandx import OandX, table
from oandx.course.checker.tasks import (
    Block,
    Function,
    Sampled,
    ShortAnswer,
    Shown,
    Shuffled,
    Words,
    after_moves,
    all_boards,
    best_line,
    exact_value,
    number,
    one_of,
    quote,
    show_line,
    taught,
    why,
)
from oandx.search.monte_carlo import Node, grow

# Each child's visits and total.
Children = dict[str, tuple[int, int]]
CHILDREN = {"a": (60, -30), "b": (4, 0), "c": (36, 18)}


@cache
def _random_value(position: Any, sign: int = -1) -> float:
    if not position.moves():
        return float(position.outcome())
    return sign * fmean(_random_value(position.play(m), sign) for m in position.moves())


def _why_random(board: OandX) -> list[Block]:
    if not board.moves():
        return [why("The game is over, so the average is its outcome.")]
    values = ", ".join(quote(0 - _random_value(board.play(m))) for m in board.moves())
    return [why(f"For {board.player}, the moves are worth {values}.")]


def _games() -> Iterator[tuple[OandX, tuple[int, ...]]]:
    boards = (board for board in all_boards()[::7] if board.moves())
    return ((board, best_line(board)) for board in boards)


def _chances(board: OandX) -> dict[float, float]:
    """How likely each result of a rollout is."""
    if (outcome := board.outcome()) is not None:
        return {outcome: 1}
    chances: dict[float, float] = {}
    for move in board.moves():
        for result, chance in _chances(board.play(move)).items():
            share = chance / len(board.moves())
            chances[-result] = chances.get(-result, 0) + share
    return chances


def _ucb1(visits: int, total: float, parent_visits: int) -> float:
    return -total / visits + 1.4 * sqrt(log(parent_visits) / visits)


def _wrong_side(visits: int, total: float, parent_visits: int) -> float:
    return _ucb1(visits, -total, parent_visits)


def _not_averaged(visits: int, total: float, parent_visits: int) -> float:
    return _ucb1(visits, total * visits, parent_visits)


def _scores(
    children: Children, score: Callable[..., float] = _ucb1
) -> dict[str, float]:
    visits = sum(visits for visits, _ in children.values())
    return {move: score(*child, visits) for move, child in children.items()}


def _select(children: Children, score: Callable[..., float] = _ucb1) -> str:
    scores = _scores(children, score)
    return max(scores, key=scores.__getitem__)


def _about_children() -> list[Block]:
    visits = sum(visits for visits, _ in CHILDREN.values())
    rows = [[name, *child] for name, child in CHILDREN.items()]
    return [
        Words(
            f"The parent has {visits} visits, and ln({visits}) is {log(visits):.1f}."
        ),
        Shown(table(["child", "visits", "total for the child's player"], rows)),
    ]


def _families() -> Iterator[Children]:
    """Children of which one clearly has the highest score."""
    rng = Random(0)
    for size in [2] * 30 + [3] * 30 + [5] * 30:
        visits = [rng.choice([2, 5, 10, 50, 200]) for _ in range(size)]
        children = {
            move: (count, rng.randint(-count, count))
            for move, count in zip("abcde", visits, strict=False)
        }
        *_, second, first = sorted(_scores(children).values())
        if first - second > 0.02:
            yield children
    # Every score is below zero.
    yield {"a": (100, 90), "b": (100, 60), "c": (100, 80)}


def _why_select(children: Children) -> list[Block]:
    scores = [f"{move} {value:.2f}" for move, value in _scores(children).items()]
    return [why(f"The UCB1 scores are: {', '.join(scores)}.")]


class _GrownNode(Node):
    def __init__(self, board: str, rounds: int) -> None:
        super().__init__(OandX.parse(board))
        rng = Random(0)
        for _ in range(rounds):
            grow(self, rng)

    def __repr__(self) -> str:
        return f"<{len(self.children)} children, {len(self.untried)} moves untried>"


def _rounds() -> Iterator[tuple[Node, Random]]:
    for board in ["..X/XOO/.OX", "XOX/.X./O..", "XXX/OO./..."]:
        for rounds in range(8):
            yield _GrownNode(board, rounds), Random(rounds)


WRONG_SIDE = (
    "an average for the wrong player. A child's total is for the player to move "
    "there, who is the parent's opponent."
)
NOT_AVERAGED = "the total in place of the average. Share it among the child's visits."

TASKS = [
    Function(
        name="result_of",
        cases=_games,
        reference=lambda board, moves: exact_value(board),
        read=number,
        proof=lambda board, moves: [
            why(f"The result is for {board.player}, who moves first here:"),
            show_line(board, moves),
        ],
        mistakes={
            "the result for whoever is to move at the end, who may be the other "
            "player.": lambda board, moves: after_moves(board, moves).outcome(),
            "a sign that is always changed. It should change only after an odd "
            "number of moves.": lambda board, moves: (
                -after_moves(board, moves).outcome()
            ),
        },
        hints=[
            "Whose view does `outcome` take? Is that always the player who began?",
            "After one move, whose turn is it? And after two?",
        ],
        reasoning="`outcome` is for the player to move at the end. After an odd "
        "number of moves that is the opponent, so the sign must change. It is the "
        "minus sign of negamax, in a loop.",
        solution="""
            def result_of(position, moves):
                sign = 1
                for move in moves:
                    position = position.play(move)
                    sign = -sign
                return sign * position.outcome()
        """,
    ),
    Function(
        name="random_value",
        cases=all_boards,
        reference=_random_value,
        read=number,
        view="mover",
        proof=_why_random,
        mistakes={
            "negamax. Random players do not pick the best move: take the average.": (
                exact_value
            ),
            "a missing minus sign. Each child's value is for the opponent.": (
                lambda board: _random_value(board, 1)
            ),
        },
        hints=[
            "It has the same shape as negamax, and needs no random numbers.",
            "Each move is equally likely. What should take the place of `max`?",
        ],
        reasoning="It is negamax with the average in place of the maximum. That one "
        "change is the whole difference between random play and optimal play, and it "
        "is why more rollouts cannot fix a misleading average.",
        solution="""
            def random_value(position):
                if position.outcome() is not None:
                    return position.outcome()
                values = [-random_value(position.play(m)) for m in position.moves()]
                return sum(values) / len(values)
        """,
    ),
    ShortAnswer(
        name="selected",
        about=_about_children,
        right=lambda: _select(CHILDREN),
        read=one_of(*CHILDREN),
        nudges={
            "a": "That child has the best average for the parent. Now add each "
            "child's bonus.",
            "c": "A child's total is for the player to move there, who is the "
            "parent's opponent.",
        },
        nudge="Work out each child's average and bonus, and add them.",
        hints=[
            "The averages for the parent are 0.5, 0 and -0.5.",
            "The bonus is `1.4 * sqrt(log(100) / visits)`. Work it out in a cell.",
        ],
        reasoning="The scores are about 0.89, 1.50 and 0.00. The second child has "
        "been tried only four times, so its bonus outweighs the first child's better "
        "average. If it goes on doing no better, its bonus will shrink.",
    ),
    Sampled(
        name="playout",
        cases=lambda: map(
            OandX.parse,
            ["XXX/OO./...", "XOX/OXO/OX.", "XOX/XXO/O..", "..X/XOO/.OX", "XO./.X./O.."],
        ),
        reference=_chances,
        proof=lambda board: [
            why(
                f"The result is for {board.player}, who is to move at the start. "
                "`outcome` is for whoever is to move at the end."
            )
        ],
        hints=[
            "Loop while `position.outcome() is None`, playing "
            "`rng.choice(position.moves())` each time.",
            "Whose turn is it when the loop ends? Count the moves, or keep a sign "
            "that changes with each one.",
        ],
        reasoning="A rollout follows one path to a leaf, so a loop will do. The sign "
        "changes at every move, to bring the outcome back to the first player's view.",
        solution="""
            def my_rollout(position, rng):
                sign = 1
                while position.outcome() is None:
                    position = position.play(rng.choice(position.moves()))
                    sign = -sign
                return sign * position.outcome()
        """,
        argument="my_rollout",
    ),
    Function(
        name="promise_gaps",
        cases=lambda: [
            (50, -25, 100),
            (10, 3, 100),
            (4, 0, 100),
            (1, 1, 2),
            (7, -7, 9),
        ],
        reference=_ucb1,
        read=number,
        proof=lambda visits, total, parent_visits: [
            why(
                f"The average for the parent's player is {quote(-total / visits)}, "
                f"and the bonus is {quote(_ucb1(visits, 0, parent_visits))}."
            )
        ],
        mistakes={
            WRONG_SIDE: _wrong_side,
            NOT_AVERAGED: _not_averaged,
            "the division inside the `log`. Take the log of the parent's visits "
            "first, and then divide.": lambda visits, total, parent_visits: (
                -total / visits + 1.4 * sqrt(log(parent_visits / visits))
            ),
        },
        hints=[
            "In the worked table, how did a total of -25 and 50 visits give 0.5?",
            "The bonus must shrink as `visits` grows, so `visits` is what you "
            "divide by.",
        ],
        reasoning="The minus sign changes the child's total to the parent's view. The "
        "log grows so slowly that a bad move is tried more and more rarely, but "
        "it is always tried again.",
        solution="""
            from math import log, sqrt


            def my_ucb1(visits, total, parent_visits):
                average = -total / visits
                bonus = 1.4 * sqrt(log(parent_visits) / visits)
                return average + bonus
        """,
        argument="my_ucb1",
    ),
    Function(
        name="select",
        cases=_families,
        reference=_select,
        proof=_why_select,
        mistakes={
            WRONG_SIDE: lambda children: _select(children, _wrong_side),
            NOT_AVERAGED: lambda children: _select(children, _not_averaged),
            "a choice by the average alone. Add the bonus.": lambda children: _select(
                children, lambda visits, total, _: -total / visits
            ),
            "the score itself. Return the move that has it.": lambda children: max(
                _scores(children).values()
            ),
        },
        hints=[
            "First add up the visits. `for move, (visits, total) in children.items():` "
            "gives each child in turn.",
            "Keep the best score so far, and its move. A score can be below zero, "
            "so do not start the best at 0.",
        ],
        reasoning="It is the loop that chooses a move in negamax, with the UCB1 score "
        "in place of the value.",
        solution="""
            from math import inf, log, sqrt


            def my_select(children):
                parent_visits = sum(visits for visits, total in children.values())
                best, choice = -inf, None
                for move, (visits, total) in children.items():
                    score = -total / visits + 1.4 * sqrt(log(parent_visits) / visits)
                    if score > best:
                        best, choice = score, move
                return choice
        """,
        argument="my_select",
    ),
    Shuffled(
        name="grow_lines",
        judged_by=Function(
            cases=_rounds,
            reference=grow,
            read=number,
            may_use=["expand", "record", "playout", "select", "ucb1", "__init__"],
        ),
        hints=[
            "There are three cases: a move is still untried; every move has its "
            "child; or there are no moves at all.",
            "A child must be added before you can do a rollout from it. Whatever the "
            "case, the last thing to do is to record the result at this node.",
        ],
        reasoning="The recursion goes down by `select`, and stops at a new child or a "
        "finished game. Each call then records the result, and its caller negates it.",
        solution=taught(
            grow, "from oandx.search.monte_carlo import expand, playout, record, select"
        ),
    ),
]
