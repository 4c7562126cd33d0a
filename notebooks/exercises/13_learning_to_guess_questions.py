"""Lesson 13's questions."""

from oandx import OandX, draw, flipbook, lookahead, predict


def ask_target_from_children():
    return predict(
        "Your three moves lead to states with estimates of 0.3, −0.4 and 0.1, each for "
        "your opponent. What does a search of depth 1 return?",
        max(-estimate for estimate in [0.3, -0.4, 0.1]),
        choices={
            -0.4: "That is the right move, but the value is for your opponent.",
            0.3: "Negate the estimates first, to make them yours.",
            0.4: "It is the largest of the negated estimates.",
        },
    )


def ask_first_pass():
    start = OandX.parse("XOX/O../...")
    middle = start.play(4)
    shown = [start, middle, middle.play(6)]
    known, pages, on_the_right = {}, [], []
    for _ in range(4):
        labels = [f"{known.get(b, 0):+.3g} for {b.player}" for b in shown]
        pages.append(draw(shown, captions=[each.replace("-", "−") for each in labels]))
        on_the_right.append(known.get(shown[-1], 0))
        for board in [*map(middle.play, middle.moves()), middle, start]:
            target = lookahead(board, 1, lambda after: known.get(after, 0))
            known[board] = (known.get(board, 0) + target) / 2
    return predict(
        "These states are from one game, and the rate is 0.5. X can win at once on the "
        "last board. What is its estimate after one step?",
        on_the_right[1],
        about=pages[0],
        then=[
            "We update the boards from right to left, and O's other replies too. Press "
            "Next for each pass.",
            flipbook(
                pages[1:],
                captions=[
                    "The targets were +1 on the right, then −0.5, then +0.25.",
                    "Each estimate moves halfway to a better target.",
                    "The win spreads back towards the start of the game.",
                ],
            ),
        ],
    )


def ask_always_the_best_move():
    answer = "It meets too few states"
    return predict(
        "Suppose that it always plays the move that looks best. What goes wrong?",
        answer,
        choices={
            "It loses too often": "It plays both sides, so each loss is also a win.",
            answer: "",
            "Nothing": "How would it learn about a move that it never plays?",
        },
        then="It soon repeats one game, and learns nothing about the other moves. It "
        "must sometimes explore.",
    )


def ask_slow_end_of_the_curve():
    answer = "Some states are rarely met"
    return predict(
        "Why does the error fall more slowly at the end?",
        answer,
        choices={
            "The targets get worse": "The targets get better as the estimates do.",
            answer: "",
            "The learning rate has shrunk": "It is 0.5 all the time.",
        },
        then="An estimate improves only when a game passes through its state.",
    )


def ask_negative_feature():
    return predict(
        "The estimate was too low. One feature was negative in this state. What should "
        "happen to its weight?",
        "it should fall",
        choices={
            "it should rise": "The feature is negative, so that lowers the estimate.",
            "it should fall": "The feature is negative, so that raises the estimate.",
            "nothing": "That is right for a feature of 0, which had no effect.",
        },
    )
