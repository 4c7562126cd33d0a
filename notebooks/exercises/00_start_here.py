"""A first exercise, to try the checker on."""

from oandx import OandX
from oandx.course.checker.tasks import ShortAnswer

TASKS = [
    ShortAnswer(
        name="lines_of_three",
        right=lambda: len(OandX().lines),
        nudges={
            3: "That is the rows alone. Which other ways can a line run?",
            6: "That is the rows and the columns. Can a line run any other way?",
            7: "How many diagonals are there?",
        },
        nudge="Count the ways to win, taking one direction at a time.",
        hints=[
            "Take one direction at a time. How many lines run across the board?",
            "Lines also run down the board, and from corner to corner.",
        ],
        reasoning="There are three rows, three columns and two diagonals.",
    ),
]
