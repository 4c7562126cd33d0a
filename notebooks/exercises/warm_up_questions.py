"""The warm-up's questions."""

from oandx import predict, table


def ask_unpacking():
    best, choice = 3, 7
    best, choice = choice, best + 1
    return predict(
        "You run `best, choice = 3, 7` and then `best, choice = choice, best + 1`. "
        "What is `choice` now?",
        choice,
        then="Python works out the whole tuple on the right first, from the old "
        "values. Only then does it unpack it.",
    )


def ask_negated_values():
    return predict(
        "What is `max([-value for value in [4, -1, 6]])`?",
        max([-value for value in [4, -1, 6]]),
        choices={
            -6: "That is `-max([4, -1, 6])`. Here each value is negated first.",
            1: "",
            6: "The comprehension collects `-value`, and not `value`.",
        },
        then="The list is `[-4, 1, -6]`. Inside `max` or `sum`, the square brackets "
        "may be left out.",
    )


def ask_twice_with_brackets():
    return predict(
        "What does `twice(double(5), 5)` give?",
        "an error",
        choices={
            20: "That is `twice(double, 5)`, with no brackets after `double`.",
            40: "",
            "an error": "",
        },
        then="`double(5)` is worked out first. So `twice` is given the number 10, and "
        "a number cannot be called.",
    )


def ask_height_of_the_stack():
    stack = [["sum_to(0)", "returns 0"]]
    stack += [[f"sum_to({n})", f"waits, and will add {n}"] for n in [1, 2, 3]]
    return predict(
        "You run `sum_to(3)`. How many calls of `sum_to` are on the call stack when "
        "it reaches the base case?",
        len(stack),
        then=[
            table(["call stack, top first", "what the call does"], stack),
            "With no base case, the stack grows until Python raises a "
            "`RecursionError`.",
        ],
    )


def ask_next_call():
    answer = "`fib(2)`, called by `fib(3)`"
    return predict(
        "`fib(4)` needs `fib(3)` and `fib(2)`. It calls `fib(3)` first. Which call "
        "comes next?",
        answer,
        choices={
            "`fib(2)`, called by `fib(4)`": "`fib(4)` waits until `fib(3)` returns.",
            answer: "`fib(3)` is on the top of the call stack, so it runs.",
            "`fib(1)`, called by `fib(3)`": "That comes later: `n - 1` is on the left.",
        },
    )
