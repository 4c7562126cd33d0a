"""Outcomes as strings."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from textwrap import dedent

from oandx import OandX, evaluate, other
from oandx.course.checker.tasks import (
    BEST_FOR_X,
    MOVE_MISTAKES,
    PROGRAM_MISTAKES,
    RESULT_MISTAKES,
    VALUE_SEARCHES,
    Block,
    Boards,
    Example,
    FilledTree,
    Function,
    GameLoop,
    ListChooser,
    Misread,
    OwnProgram,
    Part,
    ShortAnswer,
    Words,
    adapted,
    all_boards,
    as_lists,
    best_line,
    best_moves,
    exact_result,
    items,
    number,
    on_lists,
    prove_poor_move,
    prove_result,
    result,
    show_line,
    taught,
    unfinished_boards,
    why,
)

Rows = list[list[str]]

BY_EYE = OandX.parse("XO./.X./..O")
RESULTS_UP = OandX.parse("OO./XX./OX.")
_CHILDREN = {f"after {move}": [move] for move in RESULTS_UP.moves()}

# The lesson's boards, and how many moves on from each it shows.
_SHOWN = {
    "XO./X../...": 0,
    "XO./X../O..": 0,
    "XO./XX./O..": 0,
    "XO./.X./..O": 0,
    "XO./XX./..O": 0,
    "..X/XOO/.OX": 3,
    "OO./XX./OX.": 3,
    ".OO/.XX/.XO": 3,
    ".XO/X../OOX": 3,
    ".X./XO./OOX": 3,
    "X../.O./..X": 1,
    "..O/X../OXX": 1,
}


def _within(board: OandX, moves: int) -> set[str]:
    later = (_within(board.play(move), moves - 1) for move in board.moves() if moves)
    return {str(board)}.union(*later)


def _is_shown(board: OandX) -> bool:
    return any(str(board) in _within(OandX.parse(b), n) for b, n in _SHOWN.items())


def _list_cases() -> list[tuple[Rows, str]]:
    boards = [board for board in all_boards() if len(board.moves()) <= 4]
    return [(as_lists(board), board.player) for board in boards[::7]]


def _moving_twice(board: Rows, player: str) -> str:
    """The result if the same player makes all the moves that are left."""
    position = OandX.parse(board)
    filled = [player if cell == "." else cell for cell in position.cells]
    won = any(all(filled[n] == player for n in line) for line in position.lines)
    return position.winner() or (player if won else "draw")


def _hasty(board: OandX) -> str:
    """The planted bug: it settles for the first result that is not a loss."""
    results = (_hasty(board.play(move)) for move in board.moves())
    loss = other(board.player)
    return board.winner() or next((each for each in results if each != loss), loss)


def _not_fooled(board: OandX) -> str | None:
    if len(board.moves()) > 9:
        return "Keep to a board with at most nine empty cells."
    if _hasty(board) == exact_result(board):
        return (
            f'Here `hasty` says "{_hasty(board)}", and that is right. When does it '
            "stop looking, and what might it miss by stopping then?"
        )
    if _is_shown(board):
        return (
            "`hasty` is wrong there, but it comes from the lesson. Work out why, "
            "and build a board of your own. Two empty cells are enough."
        )
    return None


def _fooled(board: OandX) -> list[Block]:
    said = f'On your board `hasty` says "{_hasty(board)}"'
    truth = Words(f'{said}, but the truth is "{exact_result(board)}".')
    return [truth, *prove_result(board)]


def _cells_in_any_order(answer: object) -> list[float]:
    try:
        if not isinstance(answer, str):
            return sorted(map(number, items(answer)))
    except Misread:
        pass
    raise Misread("a list of numbers")


def _moves_giving(board: OandX, *results: str) -> list[int]:
    return [m for m in board.moves() if exact_result(board.play(m)) in results]


def _why_winning(board: OandX) -> list[Block]:
    if board.winner():
        return [why("The game is over, so there are no moves at all.")]
    said = [f'{m} gives "{exact_result(board.play(m))}"' for m in board.moves()]
    blocks: list[Block] = [why(f"With optimal play, {', '.join(said)}.")]
    return [*blocks, show_line(board, best_line(board))]


def _prefer(player: str) -> Callable[[str], int]:
    return [other(player), "draw", player].index


@cache
def _misere(board: OandX) -> str:
    if board.outcome() is not None:
        return board.player if board.winning_line else "draw"
    results = [_misere(board.play(move)) for move in board.moves()]
    return max(results, key=_prefer(board.player))


def _why_misere(board: OandX) -> list[Block]:
    line: list[int] = []
    end = board
    while end.moves():
        line.append(
            next(m for m in end.moves() if _misere(end.play(m)) == _misere(end))
        )
        end = end.play(line[-1])
    loser = other(end.player)
    ending = f"{loser} makes a line, and so loses" if end.outcome() else "no one loses"
    usual = Words("Captions go by the usual rules, where a line wins.", quiet=True)
    if not line:
        return [why(f"The game is over: {ending}."), usual]
    return [
        why(f"With optimal play on both sides, {ending}:"),
        show_line(board, tuple(line)),
        usual,
    ]


def _chooser_cases() -> list[tuple[Rows, str]]:
    """Fewer of the emptier boards, where a search is slow."""
    every = {1: 40, 2: 10, 3: 10, 4: 10, 5: 30, 6: 30, 7: 36}
    boards = [
        board
        for empty, step in every.items()
        for board in [b for b in unfinished_boards() if len(b.moves()) == empty][::step]
    ]
    boards += map(OandX.parse, ["X../.O./..X", "X../.../..."])
    return [(as_lists(board), board.player) for board in boards]


def _as_pair(cell: int) -> tuple[int, int]:
    return divmod(cell, 3)


def _first_not_losing(board: OandX, order: int) -> int:
    moves = board.moves()[::order]
    safe = (m for m in moves if exact_result(board.play(m)) != other(board.player))
    return next(safe, board.moves()[0])


_BEST_RESULT = Function(
    name="best_result",
    cases=_list_cases,
    reference=on_lists(exact_result),
    read=result,
    returns="winner",
    rules=OandX(),
    proof=on_lists(prove_result),
    mistakes={
        "one player making every move. Whose turn is it after a move? Does each "
        "move start from the same `board`?": _moving_twice,
        **adapted(RESULT_MISTAKES, on_lists),
    },
    hints=[
        "The base case comes first. If `winner(board)` is not None, return it.",
        "Loop with `for row, column in empty_cells(board)`. Make each move with "
        "`play`, and call `best_result` on the new board. Whose turn is it there?",
        "Keep the best result so far, starting from a win for the other player. If a "
        'move wins for `player`, return at once. If it draws, keep `"draw"`.',
    ],
    solution='''
        def best_result(board, player):
            """Who wins with optimal play, if this player is to move."""
            if winner(board) is not None:
                return winner(board)
            best = other(player)
            for row, column in empty_cells(board):
                result = best_result(play(board, row, column, player), other(player))
                if result == player:
                    return player
                if result == "draw":
                    best = "draw"
            return best
    ''',
)
_SEARCH = [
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
        purpose='return who wins with optimal play, `"X"`, `"O"` or `"draw"`, when it '
        "is that player's turn.",
        task=_BEST_RESULT,
    ),
    Part(
        parameters="board, player",
        purpose="return the `(row, column)` of an optimal move for that player, even "
        "if every move loses.",
        task=ListChooser(
            name="choose_move",
            cases=_chooser_cases,
            reference=on_lists(best_moves),
            written=_as_pair,
            rules=OandX(),
            refute=lambda *moves: prove_poor_move(*moves, lambda m: str(_as_pair(m))),
            mistakes={
                **PROGRAM_MISTAKES,
                BEST_FOR_X: MOVE_MISTAKES[BEST_FOR_X],
                "taking a draw to be as good as a win.": [
                    partial(_first_not_losing, order=order) for order in (1, -1)
                ],
            },
            hints=[
                "This function need not call itself. Try each move, and ask your "
                "search about the new board, with the other player to move.",
                "Start with the first empty cell as your choice. Change it when you "
                "find a move with a better result.",
            ],
            solution='''
                def choose_move(board, player):
                    """The (row, column) of an optimal move."""
                    choice = empty_cells(board)[0]
                    for row, column in empty_cells(board):
                        after = play(board, row, column, player)
                        result = best_result(after, other(player))
                        if result == player:
                            return row, column
                        if result == "draw":
                            choice = row, column
                    return choice
            ''',
        ),
    ),
]
_MAIN = Part(
    parameters="",
    purpose="play one game and print the result. The person is X, starts, and types "
    "one cell number from 0 to 8 at each `input()`. If that is not an empty cell, it "
    'asks again. `choose_move(board, "O")` gives the replies.',
    task=GameLoop(
        name="main",
        start=OandX(),
        written=_as_pair,
        games=[
            [1, 4, 3, 0, 5, 8],
            [4, 0, 2, 6, 3, 5, 1, 7, 8],
            [6, 0, 7, 4, 8],
            [4, 0, "0", "4", "9", "-1", "four", "", 2, 1, 6],
        ],
        hints=[
            'Start with `board = new_board()` and `player = "X"`. The loop begins '
            "`while winner(board) is None:`.",
            "Both `ask_move` and `choose_move` give a pair. Unpack it with `row, "
            "column = ...`, and then do `board = play(board, row, column, player)`.",
        ],
        solution='''
            def show(board):
                for row, numbers in zip(board, ["0 1 2", "3 4 5", "6 7 8"]):
                    print(" ".join(row), "   ", numbers)


            def ask_move(board):
                """The (row, column) of an empty cell that the person chooses."""
                while True:
                    text = input("Your cell, from 0 to 8: ").strip()
                    if text.isdecimal() and divmod(int(text), 3) in empty_cells(board):
                        return divmod(int(text), 3)
                    print("That is not an empty cell.")


            def main():
                board, player = new_board(), "X"
                while winner(board) is None:
                    if player == "X":
                        show(board)
                        row, column = ask_move(board)
                    else:
                        row, column = choose_move(board, player)
                    board = play(board, row, column, player)
                    player = other(player)
                show(board)
                print("Result:", winner(board))


            if __name__ == "__main__":
                main()
        ''',
    ),
)

TASKS = [
    ShortAnswer(
        name="who_wins",
        about=lambda: [Boards([BY_EYE])],
        right=lambda: exact_result(BY_EYE),
        read=result,
        nudges={
            "draw": "It is true that no one can win on the next move. But can either "
            "player make two threats with one mark?",
        },
        nudge="It is X's turn, and O has no two marks in a line. Look at what X can "
        "threaten before O gets the chance.",
        proof=lambda: prove_result(BY_EYE),
        hints=[
            "A threat is an empty cell that would complete a line. List the "
            "lines that are still open to X.",
            "O can block only one threat a turn. Is there an empty cell on two of "
            "those lines?",
        ],
        reasoning="X can take cell 3, which threatens both the left column and the "
        "middle row. O has no win to play first, and can block only one of them.",
    ),
    FilledTree(
        name="results_up",
        about=lambda: [
            Boards(
                [RESULTS_UP, *map(RESULTS_UP.play, RESULTS_UP.moves())],
                ["root", *_CHILDREN],
            )
        ],
        root=lambda: RESULTS_UP,
        blanks={**_CHILDREN, "root": []},
        value=exact_result,
        read=result,
        nudges={
            ("after 2", "X"): "X wins only if O lets it happen. It is O's turn here, "
            "and O picks the result that is best for O.",
            "after 2": "It is O's turn. Follow both of O's moves to the end, and "
            "take the result that O prefers.",
            "after 5": "Look along each line. Is this game still going?",
            "after 8": "It is O's turn. Try both moves: does either end the game?",
            "root": "It is X's turn, so X picks among the three results below. It "
            "takes only one good move to win.",
        },
        hints=[
            "Work from the bottom up. A finished board gives its own result.",
            "On any other board, the player to move picks: a win if there is one, "
            "else a draw, else a loss. Below the root it is O who picks.",
        ],
        reasoning="After 2, O blocks the middle row and the game is drawn. After 5, X "
        "has won. After 8, O completes the top row. X has the choice of those three "
        "results, and takes the win. The two worse moves do not count against it.",
    ),
    OwnProgram(
        name="noughts_search",
        file="noughts.py",
        builds_on="noughts_rules",
        parts=_SEARCH,
        hints=[
            "Write `best_result` first. At the bottom of the check's output are hints "
            "for the function that comes next.",
            "When a function is wrong, the check shows a board. Work out that board by "
            "hand, and then follow your code on it, line by line.",
        ],
        reasoning="Your program can now find an optimal move on any board.",
    ),
    OwnProgram(
        name="noughts_game",
        file="noughts.py",
        builds_on="noughts_search",
        parts=[_MAIN],
        hints=[
            "At the bottom of the check's output are hints for `main`.",
            "Play it yourself, with `%run noughts.py` in a new cell. Type a cell that "
            "is taken, and then a word. It should ask again each time.",
        ],
        reasoning="That is a whole program. Now try to beat it.",
    ),
    replace(
        _BEST_RESULT,
        reasoning="The best so far starts as a win for the other player, so that is "
        "the result if every move loses. A win is returned at once, and a draw is "
        "kept in case nothing better comes.",
        solution=dedent(_BEST_RESULT.solution)
        + dedent("""

            # Your own file has the rest already.
            def other(player):
                return "O" if player == "X" else "X"


            def empty_cells(board):
                return [divmod(n, 3) for n in range(9) if board[n // 3][n % 3] == "."]


            def play(board, row, column, player):
                copy = [list(cells) for cells in board]
                copy[row][column] = player
                return copy


            def winner(board):
                lines = board + [[row[n] for row in board] for n in range(3)]
                lines.append([board[n][n] for n in range(3)])
                lines.append([board[n][2 - n] for n in range(3)])
                for player in ["X", "O"]:
                    if [player, player, player] in lines:
                        return player
                return None if empty_cells(board) else "draw"
        """),
    ),
    Function(
        name="evaluate",
        argument="my_evaluate",
        cases=all_boards,
        reference=exact_result,
        read=result,
        returns="winner",
        proof=prove_result,
        mistakes=RESULT_MISTAKES,
        hints=[
            "Begin with the base case: what if `board.winner()` is not None?",
            "Otherwise, call `my_evaluate(board.play(move))` for each move. If the "
            "result is `board.player`, you need look no further.",
            "Keep the best result so far. Start it at `other(board.player)`, change it "
            'to "draw" when a move draws, and return it after the loop.',
        ],
        reasoning="A finished board gives its own result. Otherwise the player to move "
        "takes a win if any move gives one, then a draw, and loses only if every move "
        "loses. The position after a move knows that it is the other player's turn, so "
        "there is no player to pass along.",
        solution=taught(evaluate, "from oandx import other"),
    ),
    Example(
        name="fool_hasty",
        game=OandX,
        objection=_not_fooled,
        proof=_fooled,
        hints=[
            "Read the loop. Which results make `hasty` return at once?",
            "It tries the cells in reading order, and accepts a draw. What "
            "could be waiting on a later cell?",
            "Build a board with two empty cells. Let the first lead to a draw, "
            "and the second win at once.",
        ],
        reasoning="`hasty` returns the first result that is not a loss. Stopping at a "
        "win is safe, since nothing is better. Stopping at a draw is not: a later "
        "move may win. So it is wrong when a drawing move comes before a winning one.",
        argument='"XXO/.OX/.XO"',
    ),
    Function(
        name="winning_moves",
        cases=all_boards,
        reference=lambda board: _moves_giving(board, board.player),
        read=_cells_in_any_order,
        may_use=VALUE_SEARCHES,
        proof=_why_winning,
        mistakes={
            "listing only the moves that win at once. A move also wins if it leaves "
            "the opponent no escape.": lambda board: [
                m for m in board.moves() if board.play(m).winner() == board.player
            ],
            "stopping at the first winning move.": (
                lambda board: _moves_giving(board, board.player)[:1]
            ),
            "looking for a win for X, even on O's turn.": (
                lambda board: _moves_giving(board, "X")
            ),
            "comparing with the wrong player. After a move, `.player` is the "
            "opponent.": lambda board: _moves_giving(board, other(board.player)),
            "counting draws as wins.": (
                lambda board: _moves_giving(board, board.player, "draw")
            ),
            "evaluating the board before the move, and not after it.": (
                lambda b: b.moves() if exact_result(b) == b.player else []
            ),
        },
        hints=[
            "No new recursion is needed: `evaluate` does the searching.",
            "For each move, ask who wins the board that it leads to.",
            "Keep a move if `evaluate(board.play(move))` is `board.player`. Return "
            "the list after the loop, even if it is empty.",
        ],
        reasoning="A move wins if the board after it is won by the player who made "
        "it. Unlike `evaluate`, this cannot stop at the first win, since we want them "
        "all. A finished board has no moves, so it needs no special case.",
        solution="""
            from oandx import evaluate


            def winning_moves(board):
                found = []
                for move in board.moves():
                    if evaluate(board.play(move)) == board.player:
                        found.append(move)
                return found
        """,
    ),
    Function(
        name="misere",
        cases=all_boards,
        reference=_misere,
        read=result,
        proof=_why_misere,
        mistakes={
            "the ordinary game. `winner()` names the player who made a line, and "
            "here that player has lost.": exact_result,
            "the ordinary result turned round, or a call to `evaluate` where `misere` "
            "should call itself. The players must aim for the new goal all the way "
            "down.": lambda b: {"X": "O", "O": "X"}.get(exact_result(b), "draw"),
        },
        hints=[
            "Which part of a search knows the rules for winning, and which part only "
            "knows that each player wants to win?",
            "Only the finished boards change. If `winner()` says that X has a line, "
            "who has won now? What about a draw?",
            "On a board with a line, return the other player. Keep the loop as it "
            "is, but make sure that it calls `misere`.",
        ],
        reasoning="Only the leaves change: the player with a line has lost. Each "
        "player still wants their own name as the result, so the loop is the same. "
        "Swapping the ordinary answer at the top would not do, since that answer "
        "comes from players who were trying to make lines. From the empty board, "
        "only the centre holds the draw for X.",
        solution="""
            from oandx import other


            def misere(board):
                line_maker = board.winner()
                if line_maker == "draw":
                    return "draw"
                if line_maker is not None:
                    return other(line_maker)
                best = other(board.player)
                for move in board.moves():
                    result = misere(board.play(move))
                    if result == board.player:
                        return result
                    if result == "draw":
                        best = "draw"
                return best
        """,
    ),
]
