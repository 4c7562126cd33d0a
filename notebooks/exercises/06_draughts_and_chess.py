"""Evaluation functions, the horizon, matches, and a Connect Four that plays."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any

from oandx import Chess, ConnectFour, Draughts, look_past_captures, other, table
from oandx.course.checker.tasks import (
    DEPTH_MISTAKES,
    NEGAMAX,
    Attempt,
    Block,
    Boards,
    Comparison,
    Function,
    GameLoop,
    HeuristicDesign,
    ListChooser,
    Misread,
    OwnProgram,
    Part,
    Rejected,
    ShortAnswer,
    Shown,
    Task,
    Verdict,
    Words,
    adapted,
    as_lists,
    attempting,
    from_lists,
    number,
    number_set,
    on_lists,
    quote,
    random_positions,
    show_line,
    why,
)
from oandx.course.matches.results import score_interval

Rows = list[list[str]]

EXCHANGE = Chess.parse("4k3/8/4p3/3p4/4P3/8/8/3QK3 w - - 0 1")
WORTH = {"q": 9, "r": 5, "b": 3, "n": 3, "p": 1, "k": 0}
# Each heuristic's score, and the number of games that it played.
MATCHES = {1: (0.75, 4), 2: (0.56, 400), 3: (0.6, 40)}
_WHOSE_TURN = '`position.player` is `"white"` or `"black"`, with no capital letter.'


def _points(position: Any) -> tuple[int, int]:
    """The points of the player to move, and of the opponent."""
    points = {"white": 0, "black": 0}
    for letter in position.pieces.values():
        points["white" if letter.isupper() else "black"] += WORTH[letter.lower()]
    return points.pop(position.player), sum(points.values())


def _lead(position: Any) -> int:
    mine, theirs = _points(position)
    return mine - theirs


def _material(position: Any) -> float:
    return _lead(position) / (sum(_points(position)) + 1)


def _material_cases() -> list[Any]:
    boards = ["4k3/8/8/8/8/8/8/3QK3", "3rk3/8/8/8/8/8/4P3/4K3"]
    simple = [
        Chess.parse(f"{board} {mover} - - 0 1") for board in boards for mover in "wb"
    ]
    middle = Chess.parse("r3k2r/ppp2ppp/2n5/3qp3/3P4/2N2N2/PPP2PPP/R2QK2R w - - 0 1")
    return [*simple, *(p for p in random_positions(middle, 1)[:60] if p.moves())]


def _why_material(position: Any) -> list[Block]:
    mine, theirs = _points(position)
    words = (
        f"It is {position.player}'s turn, so the guess is for {position.player}, who "
        f"has {mine} points against {theirs}."
    )
    return [why(words)]


def _lopsided_pairs() -> list[tuple[Draughts, Draughts]]:
    """One side has far more men, a king, the centre and its back row."""
    black_ahead = ["W21,28:B1,2,3,9,10,11,14,15,K18", "W25,28:B1,3,6,7,10,14,15,K19"]
    white_ahead = [
        "W32,31,30,24,23,22,19,18,K15:B12,5",
        "W32,30,27,26,23,19,18,K14:B8,5",
    ]
    return [
        (Draughts.parse(f"{mover}:{ahead}"), Draughts.parse(f"{mover}:{behind}"))
        for black, white in zip(black_ahead, white_ahead, strict=True)
        for mover, ahead, behind in [("B", black, white), ("W", white, black)]
    ]


def _swapped(position: Draughts) -> Draughts:
    """The board turned round, with each piece given to the other side."""
    sides: dict[str, list[str]] = {"b": [], "w": []}
    for square, piece in position.pieces.items():
        sides[piece.lower()].append("K" * piece.isupper() + str(33 - square))
    mover = "W" if position.player == "black" else "B"
    return Draughts.parse(f"{mover}:W{','.join(sides['b'])}:B{','.join(sides['w'])}")


def _men(position: Draughts, king: float = 1.5) -> tuple[float, float]:
    """The count for the player to move, and for the opponent."""
    letters = list(position.pieces.values())
    black, white = (letters.count(c) + king * letters.count(c.upper()) for c in "bw")
    return (black, white) if position.player == "black" else (white, black)


def _piece_count(position: Draughts, king: float = 1.5, extra: int = 1) -> float:
    mine, theirs = _men(position, king)
    return (mine - theirs) / (mine + theirs + extra)


def _piece_count_cases() -> list[Draughts]:
    boards = ["W30:B1,2", "W22,K10:B5,7,12,K28", "W21,K14,K15:B4"]
    simple = [Draughts.parse(f"{mover}:{board}") for board in boards for mover in "BW"]
    return [*simple, *(p for p in random_positions(Draughts(), 2) if p.moves())]


def _why_piece_count(position: Draughts) -> list[Block]:
    mine, theirs = (f"{each:g}" for each in _men(position))
    words = (
        f"The guess is for {position.player}, who has {mine} against {theirs}: "
        f"({mine} − {theirs}) / ({mine} + {theirs} + 1)."
    )
    return [why(words)]


def _settled(
    position: Any, guess: Callable[[Any], float], sign: int = -1, stop: int = 1
) -> float:
    if position.outcome() is not None:
        return float(position.outcome())
    afters = [position.play(move) for move in position.captures()]
    values = [sign * _settled(after, guess, sign, stop) for after in afters]
    may_stop = len(afters) < len(position.moves())
    return max([stop * guess(position) if may_stop else -inf, *values])


def _settled_cases() -> list[tuple[Any, Callable[[Any], float]]]:
    boards = [
        "4k3/8/4p3/8/8/8/8/3QK3",
        "4k3/7p/8/3p4/8/8/8/3QK3",
        "4k3/8/4p3/3p4/8/8/8/3QK3",
        "4k3/8/4p3/3p4/4P3/8/8/3QK3",
        "6k1/5ppp/4p3/3r4/n7/7P/5PP1/3Q2K1",
        "4k3/8/8/8/8/8/4p3/4K3",  # A capture that ends the game in a draw.
    ]
    chess = [
        Chess.parse(f"{board} {mover} - - 0 1") for board in boards for mover in "wb"
    ]
    draughts = [p for p in random_positions(Draughts(), 2) if p.captures()]
    return [(position, type(position).piece_count) for position in [*chess, *draughts]]


def _why_settled(position: Any, guess: Callable[[Any], float]) -> list[Block]:
    values = {
        position.move_name(move): -_settled(position.play(move), guess)
        for move in position.captures()
    }
    if len(values) < len(position.moves()):
        values["stopping"] = guess(position)
    listed = ", ".join(f"{name} gives {v + 0:.3f}" for name, v in values.items())
    return [why(f"For {position.player}, {listed}.")]


def _match_table() -> list[Block]:
    rows = [
        [
            n,
            games,
            f"{score:.0%}",
            "{:.0%} to {:.0%}".format(*score_interval(score, games)),
        ]
        for n, (score, games) in MATCHES.items()
    ]
    return [Shown(table(["Function", "Games", "Score", "95% interval"], rows))]


# Games of Connect Four, as the columns played. In these, one player has the middle of
# the board and three in a row, and the other has discs only at the edges.
_FAR_AHEAD = {"X": "41475137", "O": "14741573"}
# In these, every move but one lets the opponent win at once.
_ONE_MOVE = ["53637", "45332", "2552354", "74741354", "3366772626", "73736251"]
_ONE_MOVE += ["51445124747", "37314343436", "3246117513515211", "54733327665631124"]
_LOST, _DRAWN = "37475", "723136525471214316246665526742715757144333"


@dataclass(frozen=True, kw_only=True)
class _Evaluation(Task):
    """Any function will do that stays in range, and knows who is far ahead."""

    def judge(self, answer: Any) -> Verdict:
        boards = [each for each in random_positions(ConnectFour(), 8) if each.moves()]
        cases = [(as_lists(board), board.player) for board in boards]
        with attempting(answer, cases) as attempt:
            for case in cases:
                self._score(attempt, *case)
            for ahead, game in _FAR_AHEAD.items():
                board = ConnectFour.parse(game)
                scores = {p: self._score(attempt, as_lists(board), p) for p in "XO"}
                if not scores[ahead] > 0 > scores[other(ahead)]:
                    rows = [(f"For {p} it gave", f"`{quote(scores[p])}`") for p in "XO"]
                    raise Rejected(
                        "Your function is wrong about who is ahead.",
                        Comparison(rows, Boards([board])),
                        why(
                            f"{ahead} has the middle and three in a row. So the guess "
                            f"for {ahead} should be above 0, and for {other(ahead)} "
                            "below 0."
                        ),
                    )
        return Verdict("")

    def _score(self, attempt: Attempt, board: Rows, player: str) -> float:
        answer = attempt.answer((board, player))
        with suppress(Misread):
            if -1 < number(answer) < 1:
                return number(answer)
        raise attempt.wrong(
            (board, player),
            "Your function should return a number strictly between -1 and 1.",
            [("Your function gave", f"`{quote(answer)}`")],
            [why("A guess must never look as good as a win, or as bad as a loss.")],
        )


def evaluation(board: Rows, player: str) -> float:
    """What the check gives a student's search, so that its values can be known."""
    middle = [row[3] for row in board]
    return (middle.count(player) - middle.count(other(player))) / 10


def _middle(position: ConnectFour) -> float:
    return evaluation(as_lists(position), position.player)


def _to_a_depth(search: Callable[..., float]) -> Callable[[Rows, str, int], float]:
    return lambda board, player, depth: search(from_lists(board), depth, _middle)


def _search_cases() -> list[tuple[Rows, str, int]]:
    boards = random_positions(ConnectFour(), 4)
    boards = [*boards[::6], *(board for board in boards if not board.moves())]
    boards += map(ConnectFour.parse, [*_ONE_MOVE, _LOST, _DRAWN, _DRAWN[:-1]])
    chosen = [boards, boards, boards[::2], boards[-3:]]
    return [
        (as_lists(board), board.player, depth)
        for depth, some in enumerate(chosen)
        for board in some
    ]


def _why_search(board: Rows, player: str, depth: int) -> list[Block]:
    position = from_lists(board)
    if not position.moves():
        return [why(f"The game is over, so its value for {player} needs no guess.")]
    if depth == 0:
        return [why("There is no depth left, so the value is the guess.")]
    values = [-NEGAMAX(position.play(m), depth - 1, _middle) for m in position.moves()]
    return [why(f"At that depth, the moves are worth `{quote(values)}` to {player}.")]


def _safe_moves(position: ConnectFour) -> list[int]:
    """Those after which the opponent cannot win at once, or all if there are none."""
    afters = {move: position.play(move) for move in position.moves()}
    safe = [move for move in afters if NEGAMAX(afters[move], 1) < 1]
    return safe or list(afters)


def _loses_at_once(position: ConnectFour, poor: int, right: int) -> list[Block]:
    after = position.play(poor)
    reply = next(move for move in after.moves() if after.play(move).winner())
    advice = Words(
        "A depth of 2 or more sees that. The move itself uses one level of the depth, "
        "and the value that `search` gives after it is for the opponent."
    )
    return [why("That move loses at once."), show_line(position, [poor, reply]), advice]


_PLAYING = [
    Part(
        parameters="player",
        purpose='return `"O"` for `"X"`, and `"X"` for `"O"`.',
        optional=True,
        task=Function(
            name="other",
            cases=lambda: "XO",
            reference=other,
            solution="""
                def other(player):
                    return "O" if player == "X" else "X"
            """,
        ),
    ),
    Part(
        parameters="board, player",
        purpose="return a guess at the value for that player, strictly between -1 "
        "and 1.",
        task=_Evaluation(
            name="evaluation",
            hints=[
                "Count something that is good to have, once for each player. Your "
                "`lines(board)` can give lesson 5's strength.",
                "If neither count is negative, `(mine - theirs) / (mine + theirs + 1)` "
                "is always strictly between -1 and 1.",
            ],
            solution='''
                def evaluation(board, player):
                    """A guess at the value for this player, between -1 and 1."""
                    mine = theirs = 0
                    for line in lines(board):
                        if other(player) not in line:
                            mine += line.count(player) ** 2
                        if player not in line:
                            theirs += line.count(other(player)) ** 2
                    return (mine - theirs) / (mine + theirs + 1)
            ''',
        ),
    ),
    Part(
        parameters="board, player, depth",
        purpose="return the value for that player, who is to move: 1, 0 or -1 if the "
        "game is over, `evaluation(board, player)` at depth 0, and otherwise the "
        "largest of the negated values one move on.",
        given={"evaluation": evaluation},
        task=Function(
            name="search",
            about=lambda: [
                Words(
                    "To test `search` alone, the check gave it a simple `evaluation`: "
                    "0.1 for each of the player's discs in column 4, and -0.1 for each "
                    "of the opponent's.",
                    quiet=True,
                )
            ],
            cases=_search_cases,
            reference=_to_a_depth(NEGAMAX),
            read=number,
            view="mover",
            returns="value",
            rules=ConnectFour(),
            steps=10_000_000,
            proof=_why_search,
            mistakes=adapted(DEPTH_MISTAKES, _to_a_depth),
            hints=[
                "It is `lookahead` for your own board. There is no `outcome()`, so use "
                '`winner`: 0 for `"draw"`, 1 if the winner is `player`, and else -1.',
                "A move is worth `-search(play(board, column, player), other(player), "
                "depth - 1)`. This file needs its own `other`.",
            ],
            solution='''
                def search(board, player, depth):
                    """The value for this player, seen `depth` moves ahead."""
                    result = winner(board)
                    if result is not None:
                        return {player: 1, "draw": 0, other(player): -1}[result]
                    if depth == 0:
                        return evaluation(board, player)
                    values = []
                    for column in open_columns(board):
                        after = play(board, column, player)
                        values.append(-search(after, other(player), depth - 1))
                    return max(values)
            ''',
        ),
    ),
    Part(
        parameters="board, player",
        purpose="return the column, from 1 to 7, that looks best at a depth from 2 to "
        "5, even if every move loses.",
        task=ListChooser(
            name="choose_move",
            cases=lambda: [
                (as_lists(board), board.player)
                for board in map(ConnectFour.parse, [*_ONE_MOVE, _LOST, _DRAWN[:-3]])
            ],
            reference=on_lists(_safe_moves),
            refute=_loses_at_once,
            rules=ConnectFour(),
            steps=100_000_000,
            hints=[
                "Put `DEPTH = 3` above the function. Try each open column, and call "
                "`search` on the new board, with `DEPTH - 1`.",
                "That value is for the opponent, so choose the column with the lowest.",
            ],
            solution='''
                DEPTH = 3


                def choose_move(board, player):
                    """The column that leaves the opponent the lowest value."""
                    columns = open_columns(board)
                    values = []
                    for column in columns:
                        after = play(board, column, player)
                        values.append(search(after, other(player), DEPTH - 1))
                    return columns[values.index(min(values))]
            ''',
        ),
    ),
    Part(
        parameters="",
        purpose="play one game and print the result. The person is X, starts, and "
        "types one column from 1 to 7 at each `input()`. If that is not an open "
        'column, it asks again. `choose_move(board, "O")` gives the replies.',
        task=GameLoop(
            name="main",
            start=ConnectFour(),
            games=[
                [1, 4, 2, 4, 1, 4, 7, 4],
                [7, 1, 7, 1, 7, 1, 7],
                [int(column) for column in _DRAWN],
                [1, 1, 1, 1, 1, 1, "1", "0", "8", "-1", "four", "", 2, 2, 3, 3, 4],
            ],
            hints=[
                "Lesson 6 gives you `show` and `ask_move`. Keep `board` and `player` "
                "in variables, and loop `while winner(board) is None`.",
                "In the loop, get a `column` from `ask_move` or `choose_move`, play "
                "it, and change the player. After it, print `winner(board)`.",
            ],
            solution="""
                def show(board):
                    for row in board:
                        print(" ".join(row))
                    print("1 2 3 4 5 6 7")


                def ask_move(board):
                    while True:
                        text = input("Your column: ").strip()
                        if text.isdecimal() and int(text) in open_columns(board):
                            return int(text)
                        print("That is not an open column.")


                def main():
                    board, player = new_board(), "X"
                    while winner(board) is None:
                        if player == "X":
                            show(board)
                            column = ask_move(board)
                        else:
                            column = choose_move(board, player)
                        board = play(board, column, player)
                        player = other(player)
                    show(board)
                    print("Result:", winner(board))


                if __name__ == "__main__":
                    main()
            """,
        ),
    ),
]

TASKS = [
    OwnProgram(
        name="connect_four_program",
        file="connect_four.py",
        builds_on="connect_four_rules",
        parts=_PLAYING,
        hints=[
            "Write one function, save the file, and run the check. At the bottom of "
            "its output are hints for the function that comes next.",
            "You have met each of these before: see lesson 5's `dominance` "
            "and `my_lookahead`, and `main` in your `noughts.py`.",
        ],
        reasoning="Your program is complete. Now try to beat it.",
    ),
    Function(
        name="piece_count",
        argument="my_piece_count",
        cases=_piece_count_cases,
        reference=_piece_count,
        read=number,
        view="mover",
        proof=_why_piece_count,
        mistakes={
            f"a guess that is always for Black. {_WHOSE_TURN}": (
                lambda p: _piece_count(p) * (1 if p.player == "black" else -1)
            ),
            f"a guess that is always for White. {_WHOSE_TURN}": (
                lambda p: _piece_count(p) * (1 if p.player == "white" else -1)
            ),
            "a guess for the player who has just moved.": lambda p: -_piece_count(p),
            "counting a king as one man.": partial(_piece_count, king=1),
            "leaving out the kings, which are capitals.": partial(_piece_count, king=0),
            "leaving out the extra 1 in the divisor.": partial(_piece_count, extra=0),
        },
        hints=[
            'With `letters = list(position.pieces.values())`, `letters.count("b")` '
            "is the number of Black's men.",
            "Total each colour first. Then use `position.player` to decide which "
            "total is taken from which.",
        ],
        reasoning="The totals belong to colours, but the guess belongs to whoever is "
        "to move. The same pieces give opposite guesses on Black's turn and White's.",
        solution="""
            def my_piece_count(position):
                letters = list(position.pieces.values())
                black = letters.count("b") + 1.5 * letters.count("B")
                white = letters.count("w") + 1.5 * letters.count("W")
                lead = black - white if position.player == "black" else white - black
                return lead / (black + white + 1)
        """,
    ),
    Function(
        name="settled",
        argument="my_settled",
        cases=_settled_cases,
        reference=_settled,
        read=number,
        view="mover",
        returns="value",
        proof=_why_settled,
        mistakes={
            "a missing minus sign. The value after a capture is for the opponent.": (
                partial(_settled, sign=1)
            ),
            "a guess that is negated. It is already for the player to move.": (
                partial(_settled, stop=-1)
            ),
            "valuing a stop at 0. It is worth the guess for the position as it is.": (
                partial(_settled, stop=0)
            ),
            "guessing after one capture. The replies must be searched too.": (
                lambda p, guess: max(
                    [guess(p)] * (len(p.captures()) < len(p.moves()))
                    + [-guess(p.play(move)) for move in p.captures()]
                )
            ),
        },
        hints=[
            "The first gap is as in negamax: play the move, search what follows with "
            "this same function, and turn the value to this player's view.",
            "The second is the branch called stop. What is the position worth if "
            "nothing more is taken?",
        ],
        reasoning="Stopping is one more choice, worth the guess as it stands. No depth "
        "limit is needed, since every capture removes a piece.",
        solution="""
            def my_settled(position, heuristic):
                outcome = position.outcome()
                if outcome is not None:
                    return outcome
                values = [
                    -my_settled(position.play(move), heuristic)
                    for move in position.captures()
                ]
                if len(values) < len(position.moves()):
                    values.append(heuristic(position))
                return max(values)
        """,
    ),
    Function(
        name="material",
        cases=_material_cases,
        reference=_material,
        read=number,
        view="mover",
        proof=_why_material,
        mistakes={
            f"a value that is always for Black. {_WHOSE_TURN}": (
                lambda p: _material(p) if p.player == "black" else -_material(p)
            ),
            "a value for the player who has just moved.": lambda p: -_material(p),
        },
        hints=[
            "The counting is right. Whose view does the result take?",
            'Use `position.player`, which is "white" or "black". Keep the scaling.',
        ],
        reasoning="The guess was always for White. When Black is to move at the "
        "horizon, the search takes White's lead to be Black's, and so aims to lose "
        "pieces. Who is to move there depends on whether the depth is odd or even.",
        solution="""
            def material(position):
                worth = {"q": 9, "r": 5, "b": 3, "n": 3, "p": 1, "k": 0}
                letters = position.pieces.values()
                white = sum(worth[each.lower()] for each in letters if each.isupper())
                black = sum(worth[each] for each in letters if each.islower())
                lead = white - black if position.player == "white" else black - white
                return lead / (white + black + 1)
        """,
    ),
    ShortAnswer(
        name="exchange",
        about=lambda: [Boards([EXCHANGE])],
        right=lambda: look_past_captures(EXCHANGE, _lead) - _lead(EXCHANGE),
        nudges={
            0: "Pawn takes pawn, and pawn takes pawn. Are there more captures?",
            2: "White does take two pawns. Does Black take anything?",
            -8: "That is what happens if the queen takes first. White has a choice.",
        },
        nudge="White has two pieces that can take on d5. Try each, with Black's reply "
        "and any reply to that, and count White's gains less Black's.",
        hints=[
            "Start with the cheaper piece: the pawn on e4 takes on d5.",
            "If Black's other pawn takes back, what can the queen do then?",
        ],
        reasoning="Pawn takes pawn, Black's pawn takes back, and the queen takes that "
        "one: two pawns for one. If Black does not take back, White is still one pawn "
        "ahead. A search that stopped after two captures would see no gain.",
    ),
    ShortAnswer(
        name="proved_stronger",
        about=_match_table,
        right=lambda: [n for n, m in MATCHES.items() if score_interval(*m)[0] > 0.5],
        read=number_set,
        nudge="An equal player would score 50% in the long run. For which heuristics "
        "is that outside the interval?",
        hints=[
            "Look at the intervals, and not at the scores.",
            "If 50% is inside the interval, luck alone could explain the score.",
        ],
        reasoning="Only the second has its whole interval above 50%, though its score "
        "is the lowest. The others may be stronger too, but they need more games to "
        "show it.",
    ),
    HeuristicDesign(
        name="draughts_heuristic",
        argument="my_heuristic",
        positions=lambda: random_positions(Draughts(), 6),
        pairs=_lopsided_pairs,
        advantage="has far more men, a king, the centre and a guarded back row",
        swapped=_swapped,
        taught=[Draughts.piece_count],
        hints=[
            "Start from `position.piece_count()`, with most of the weight, and add a "
            "little of something else.",
            "Black's back row is squares 1 to 4, and White's is 29 to 32. Count each "
            "side's men there, and take the lead of the player to move.",
            "Scale each part to lie between -1 and 1, and use weights that add up "
            "to 1.",
        ],
        reasoning="This is one answer of many. It adds a small reward for men that "
        "stay on the back row, where they stop the opponent from making kings. The "
        "weights add up to 1, so the guess stays in range. Only a match can say "
        "whether it is better.",
        solution="""
            def my_heuristic(position):
                pieces = position.pieces
                black = sum(pieces.get(square) == "b" for square in range(1, 5))
                white = sum(pieces.get(square) == "w" for square in range(29, 33))
                guards = black - white if position.player == "black" else white - black
                style = position.mobility() + position.centre() + guards / 5
                return 0.88 * position.piece_count() + 0.04 * style
        """,
    ),
]
