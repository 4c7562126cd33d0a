"""Games of the student's own."""

from dataclasses import dataclass
from typing import Self

from oandx.course.checker.tasks import (
    Chooser,
    GameRules,
    PlayLimit,
    ShortAnswer,
    Words,
    exact_value,
    number_set,
    why,
)

_LARGEST = 12  # The last heap in "losing_heaps".


@dataclass(frozen=True)
class Nim:
    sticks: int

    def moves(self) -> range:
        return range(1, min(3, self.sticks) + 1)

    def play(self, move: int) -> Self:
        return type(self)(self.sticks - move)

    def outcome(self) -> int | None:
        return None if self.sticks else -1


class _MisereNim(Nim):
    def outcome(self) -> int | None:
        return None if self.sticks else 1


def _heaps() -> list[Nim]:
    return [Nim(sticks) for sticks in range(1, 25)]


class _Skittles:
    def __init__(self, standing: list[int]) -> None:
        self.pins = frozenset(standing)

    def moves(self) -> list[tuple[int, ...]]:
        throws = [t for pin in sorted(self.pins) for t in [(pin,), (pin, pin + 1)]]
        return [throw for throw in throws if self.pins.issuperset(throw)]

    def play(self, move: tuple[int, ...]) -> Self:
        return type(self)(list(self.pins.difference(move)))

    def outcome(self) -> int | None:
        return None if self.pins else -1


@dataclass(frozen=True)
class _Divisors:
    number: int

    def moves(self) -> list[int]:
        cofactors = range(self.number, 1, -1)
        return [self.number // n for n in cofactors if self.number % n == 0]

    def play(self, move: int) -> Self:
        return type(self)(self.number - move)

    def outcome(self) -> int | None:
        return None if self.moves() else -1


TASKS = [
    GameRules(
        name="rules",
        hints=[
            "Decide what a state must hold: all that is needed to go on "
            "playing, and no more. A frozen dataclass cannot change by accident.",
            "`moves()` lists the legal moves, and is empty exactly when the game is "
            "over. `play(move)` returns a new state.",
            "`outcome()` is None until the end. Then it is for the player whose turn "
            "it would be: -1 if the last move beat them.",
        ],
        reasoning="Any game will do. In this one, a move takes any number of counters "
        "from one of two heaps, and the last counter wins. Every move removes "
        "something, so the game must end, and the player then to move has lost.",
        solution="""
            from dataclasses import dataclass


            @dataclass(frozen=True)
            class TwoHeaps:
                left: int
                right: int

                def moves(self):
                    from_left = [(n + 1, 0) for n in range(self.left)]
                    return from_left + [(0, n + 1) for n in range(self.right)]

                def play(self, move):
                    return TwoHeaps(self.left - move[0], self.right - move[1])

                def outcome(self):
                    return -1 if self.left == self.right == 0 else None
        """,
        argument="TwoHeaps(3, 4)",
    ),
    Chooser(
        name="nim_player",
        cases=_heaps,
        mistakes={},
        proof=lambda heap: [
            why(
                "A move takes 1, 2 or 3 sticks, even in a lost state. When it can, "
                "it should leave a heap that is lost for the opponent."
            )
        ],
        limits=[
            PlayLimit(
                cases=_heaps,
                most=lambda heap: 0,
                advice="Work the move out from `position.sticks` alone.",
            )
        ],
        hints=[
            "Which heaps do you want to leave? `%` gives the remainder of a division.",
            "When the remainder is 0 you are losing, but you must still take a stick.",
        ],
        reasoning="Take the remainder after dividing by four, and the opponent is left "
        "with a multiple of four. The search found the pattern, and the pattern works "
        "on heaps far too big to search.",
        solution="""
            def my_clever(position):
                spare = position.sticks % 4
                return spare if spare > 0 else 1
        """,
        argument="my_clever",
    ),
    ShortAnswer(
        name="losing_heaps",
        about=lambda: [Words(f"Consider the heaps of 1 to {_LARGEST} sticks.")],
        right=lambda: [
            n for n in range(1, _LARGEST + 1) if exact_value(_MisereNim(n)) < 0
        ],
        read=number_set,
        nudges={
            frozenset({4, 8, 12}): "Those lose when the last stick wins. Start again "
            "from one stick: what must the player to move do?",
        },
        nudge="Work upwards from one stick. A heap is lost if every "
        "move from it leaves the opponent a heap that is won.",
        hints=[
            "With one stick, you must take it, and you lose. From which heaps can "
            "you leave your opponent exactly one?",
            "Those heaps are won. Which is the first heap from which every move "
            "leaves one of them? Then go on in the same way.",
        ],
        reasoning="One stick loses. From 2, 3 or 4 you can leave one, so they win. "
        "From 5 every move leaves 2, 3 or 4, so it loses, and the pattern repeats "
        "every four. In code the only change is that `outcome()` gives 1, not -1.",
    ),
    GameRules(
        name="skittles",
        reference=_Skittles,
        starts=lambda: [[1], [1, 2], [1, 3], [1, 2, 3], [1, 2, 4, 5], [1, 2, 3, 4, 5]],
        hints=[
            "There are two mistakes. The checker shows one at a time, so fix that one "
            "and check again.",
            "In `play`, does `left = self.standing` make a new list?",
            "Compare the other two methods with the rules. Which throws are allowed "
            "once a pin in the middle has gone? Who has won when none is left?",
        ],
        reasoning="`left = self.standing` gave the old list a second name, so a trial "
        "move removed pins from the state that it came from. A pair needs two "
        "numbers that are next to each other, and neighbours in the list may have a "
        "gap between them. With no pins left, the player to move has lost.",
        solution="""
            class Skittles:
                def __init__(self, standing):
                    self.standing = standing

                def moves(self):
                    pins = self.standing
                    pairs = [(pin, pin + 1) for pin in pins if pin + 1 in pins]
                    return [(pin,) for pin in pins] + pairs

                def play(self, move):
                    left = list(self.standing)
                    for pin in move:
                        left.remove(pin)
                    return Skittles(left)

                def outcome(self):
                    return None if self.standing else -1
        """,
        argument="Skittles",
    ),
    GameRules(
        name="divisors",
        reference=_Divisors,
        starts=lambda: range(1, 17),
        hints=[
            "`d` divides the number exactly when `self.number % d == 0`.",
            "Try every `d` from 1 up to the number, leaving out the number itself. "
            "What list does that give when the number is 1?",
            "The game is over at 1, and the player to move there has lost.",
        ],
        reasoning="The number is all that a state needs. At 1 the range of "
        "divisors to try is empty, so there are no moves when the game ends. Now ask "
        "`negamax` which starting numbers win, and see if you can explain the pattern.",
        solution="""
            from dataclasses import dataclass


            @dataclass(frozen=True)
            class Divisors:
                number: int

                def moves(self):
                    return [d for d in range(1, self.number) if self.number % d == 0]

                def play(self, move):
                    return Divisors(self.number - move)

                def outcome(self):
                    return -1 if self.number == 1 else None
        """,
        argument="Divisors",
    ),
]
