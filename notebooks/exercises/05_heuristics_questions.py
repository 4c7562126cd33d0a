"""The questions of lesson 5."""

from oandx import OandX, choose_move, draw, flipbook, game_tree, lookahead, predict
from oandx.course.drawing.levels import level_by_level

GUESS = OandX.line_dominance
# These two are shown in the lesson.
SMALL = OandX.parse("OOX/X../.XO")
CHANCE = OandX.parse(
    "..../..../O.../X.X.//..../..X./..../.X..//..../..../..O./....//..../...O/..O./.XO."
)


def best_at_depth(board, depth):
    return choose_move(board, lambda after: lookahead(after, depth - 1, GUESS))


def ask_strength_by_hand():
    flat = OandX.parse(".O./.X./X..")
    contents = {line: [flat.cells[n] for n in line] for line in flat.lines}
    scores = {
        line: marks.count("X") ** 2
        for line, marks in contents.items()
        if "X" in marks and "O" not in marks
    }
    return predict(
        "What is X's strength on this flat board? Go through the eight lines.",
        sum(scores.values()),
        about=flat,
        then=draw(
            [flat] * len(scores),
            marks=list(scores),
            captions=[f"scores {score}" for score in scores.values()],
        ),
    )


def ask_guess_after_two_moves():
    pages = level_by_level(game_tree(SMALL, 2, heuristic=GUESS), "mover")
    return predict(
        "The guess says that X is behind. Here is a search of depth 2, with each guess "
        "marked ≈. Which move will it choose for X?",
        f"cell {best_at_depth(SMALL, 2)}",
        choices={
            "cell 4": "Whatever O replies, the guess for X is high.",
            "cell 5": "O would reply in the centre, and win.",
            "cell 6": "O would reply in the centre, and win.",
        },
        about=pages[0],
        then=flipbook(
            pages[1:],
            captions=[
                "O negates the values below and takes the largest, guessed or real.",
                "X does the same, and is now ahead. That is nearer the truth: X wins.",
            ],
        ),
    )


def ask_certain_value():
    certain = [value for value in [0.99, 0, -1] if abs(value) == 1]
    return predict(
        "Three searches return 0.99, 0 and −1. Which of those must have come from a "
        "terminal state?",
        certain[0],
        choices={
            0.99: "However close to 1 it is, that is a guess.",
            0: "That could be a draw, but it could also be a guess.",
            -1: "No guess can reach −1 or 1.",
        },
        then=[
            "So your slider's 1, at depth 3, is a certain win. X makes two threats, O "
            "blocks one, and X completes the other.",
            draw(CHANCE.play(13), marks=[15, 45]),
        ],
    )


def ask_depth_to_block():
    danger = OandX.parse(
        "..../X.../..../...O//..../..../..../....//"
        "...X/...O/..../..X.//...O/..../..../...."
    )
    block = best_at_depth(danger, 2)
    greedy = danger.play(best_at_depth(danger, 1))
    return predict(
        "It is X's turn, and O has a threat. What is the smallest depth at which X "
        "blocks it?",
        next(depth for depth in [1, 2] if best_at_depth(danger, depth) == block),
        choices={
            1: "Depth 1 sees only its own move. To the evaluation function, O's line "
            "of three is one score among many.",
            2: "It tries O's replies, and finds a real loss, which is below any guess.",
            3: "That is enough, but count the moves up to O's win.",
        },
        about=danger,
        then=[
            f"Depth 2 blocks at {block}. Depth 1 plays {greedy.last_move}, and O wins:",
            greedy.play(block),
        ],
    )
