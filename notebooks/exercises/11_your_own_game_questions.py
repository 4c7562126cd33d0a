"""Lesson 11's questions."""

from oandx import predict


def ask_empty_heap():
    return predict(
        "No sticks are left. What should `outcome()` return?",
        -1,
        choices={
            1: "That is for the player who took the last stick. Whose turn is it now?",
            0: "That would be a draw.",
            -1: "",
        },
        then="The opponent took the last stick, so the player to move has lost.",
    )


def ask_large_heap():
    sticks = 23
    return predict(
        f"There are {sticks} sticks, and it is your turn. How many do you take?",
        sticks % 4,
        choices={take: f"That leaves {sticks - take}." for take in [1, 2, 3]},
        then="A multiple of four is lost for the player to move. Whatever your "
        "opponent takes from it, you can leave the next multiple of four.",
    )


def ask_careless_nim():
    answer = "It never returns a value"
    return predict(
        "What does `negamax(CarelessNim(5))` do?",
        answer,
        choices={
            "It returns 1": "It would for `Nim`. What can a player do to a heap of "
            "two?",
            "It returns −1": "What can a player do to a heap of two?",
            answer: "",
        },
        then="A player can take three from a heap of two, so that branch never reaches "
        "0. The call stack grows until Python raises a `RecursionError`.",
    )


def ask_state_of_a_game():
    answer = "the sticks, and the last move"
    return predict(
        "Add a rule to Nim: you may not take the same number that your opponent just "
        "took. What must a state now hold?",
        answer,
        choices={
            "the sticks": "Then `moves()` cannot tell which move is forbidden.",
            answer: "",
            "the sticks, and every move so far": "Only one of those moves matters.",
        },
    )
