"""Numbers, max and min, and negamax."""

from collections.abc import Callable
from functools import cache, partial

from oandx import OandX, Tree, negamax
from oandx.course.checker.tasks import (
    Attempt,
    Block,
    Boards,
    Case,
    Chooser,
    Code,
    FilledTree,
    Function,
    OwnProgram,
    Part,
    ShortAnswer,
    Shown,
    Shuffled,
    ValueSearch,
    Words,
    all_boards,
    as_lists,
    best_line,
    best_moves,
    exact_value,
    number,
    number_set,
    on_lists,
    prove_result,
    quote,
    show_line,
    taught,
    value_for_first_player,
    why,
)

Pick = Callable[[list[float]], float]

TREE_TO_FILL = Tree.parse("[[[4, 7], 9], [2, [1, 12]], [[8, 3], [5, 6]]]")
WIDE = OandX.parse("X.../.O../....")


def _why_for_x(board: OandX) -> list[Block]:
    reminder = Words("Every value in this exercise is for X, whoever is to move.")
    return [*prove_result(board), reminder]


def _always_o(board: OandX) -> float:
    values = [_always_o(board.play(move)) for move in board.moves()]
    return min(values) if values else -board.outcome()


@cache
def _shrunk(board: OandX, factor: float = -0.9, leaf: float = 1) -> float:
    if (outcome := board.outcome()) is not None:
        return leaf * outcome
    return max(factor * _shrunk(board.play(m), factor, leaf) for m in board.moves())


def _one_level_shrunk(board: OandX) -> float:
    return exact_value(board) * (0.9 if board.moves() else 1)


def _why_shrunk(board: OandX) -> list[Block]:
    afters = [board.play(move) for move in board.moves()]
    if not afters:
        return [why("The game is over, so it is worth its outcome.")]
    captions = [f"{quote(round(_shrunk(a), 4))} for {a.player}" for a in afters]
    rule = "Negate these values, take the largest, and multiply it by 0.9."
    return [why(rule), Boards(afters, captions)]


class _FirstChooser(Chooser):
    """A right chooser is told if it takes a slow win where there is a quick one."""

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        summary = super().examine(attempt, cases)
        for (board,), move in attempt.answers:
            wins = [m for m in board.moves() if board.play(m).outcome() == -1]
            if wins and move not in wins:
                attempt.note(
                    f"It does not always take the quickest win. Here {board.player} "
                    f"could win at once with {wins[0]}, and your function plays "
                    f"{move}. That still wins, so it is no mistake: a quick win and a "
                    "slow one have the same value."
                )
                slow = (move, *best_line(board.play(move)))
                attempt.notes.append(show_line(board, slow))
                break
        return summary


def _faulty_minimax(board: OandX, x: Pick = max, o: Pick = min) -> float:
    values = [_faulty_minimax(board.play(move), x, o) for move in board.moves()]
    if not values:
        return value_for_first_player(board)
    return x(values) if board.player == "X" else o(values)


def _faulty(**picks: Pick) -> Callable[..., float]:
    return on_lists(partial(_faulty_minimax, **picks))


_MINIMAX = Part(
    parameters="board, player",
    purpose="return the value for X, 1, 0 or -1, when it is that player's turn.",
    replaces="best_result",
    task=Function(
        name="minimax",
        cases=lambda: [
            (as_lists(board), board.player)
            for board in all_boards()[::7]
            if len(board.moves()) <= 4
        ],
        reference=on_lists(value_for_first_player),
        read=number,
        view="X",
        returns="value",
        rules=OandX(),
        proof=on_lists(_why_for_x),
        mistakes={
            "a value for the player to move. Every value here is for X.": (
                on_lists(exact_value)
            ),
            "a value for O.": on_lists(lambda board: -value_for_first_player(board)),
            "both players taking the largest value.": _faulty(o=max),
            "both players taking the smallest value.": _faulty(x=min),
            "max and min in each other's places.": _faulty(x=min, o=max),
            "a search in which only the first move counts. Is a `return` inside the "
            "loop?": _faulty(x=lambda found: found[0], o=lambda found: found[0]),
            "a best so far that starts at 0. When every move loses, none beats it.": (
                _faulty(x=lambda found: max(0, *found), o=lambda found: min(0, *found))
            ),
        },
        hints=[
            'Start with the terminal states. `winner` gives `"X"`, `"O"` or `"draw"`, '
            "and each has a utility.",
            "Otherwise make a list, with the `minimax` value of the board after each "
            "move. It is the other player's turn on those boards.",
            'Return `max(values)` if `player` is `"X"`, and otherwise `min(values)`.',
        ],
        solution='''
            def minimax(board, player):
                """The value for X, if this player is to move."""
                result = winner(board)
                if result is not None:
                    return {"X": 1, "draw": 0, "O": -1}[result]
                values = []
                for row, column in empty_cells(board):
                    after = play(board, row, column, player)
                    values.append(minimax(after, other(player)))
                return max(values) if player == "X" else min(values)
        ''',
    ),
)
_CHOOSE_BY_MINIMAX = '''
    def choose_move(board, player):
        """The (row, column) of an optimal move."""
        moves = empty_cells(board)
        values = []
        for row, column in moves:
            values.append(minimax(play(board, row, column, player), other(player)))
        best = max(values) if player == "X" else min(values)
        return moves[values.index(best)]
'''

TASKS = [
    OwnProgram(
        name="noughts_program",
        file="noughts.py",
        builds_on="noughts_game",
        parts=[_MINIMAX],
        rewritten={"choose_move": _CHOOSE_BY_MINIMAX},
        hints=[
            "Put `minimax` above the two lines that start the game. At the bottom of "
            "the check's output are hints for it.",
            "In `choose_move`, make a list of the `minimax` value after each move. "
            "Those are for X, so X wants the largest, and O wants the smallest.",
        ],
        reasoning="Your program is complete. Keep the file: it needs only Python.",
    ),
    FilledTree(
        name="fill_tree",
        about=lambda: [Shown(TREE_TO_FILL)],
        root=lambda: TREE_TO_FILL,
        blanks={"left": [0], "middle": [1], "right": [2], "root": []},
        value=value_for_first_player,
        nudges={
            ("left", 4): "Min cannot reach that leaf alone. Max chooses between 4 "
            "and 7.",
            "left": "First value the branch where max chooses between 4 and 7. Then "
            "it is min's choice, and min wants the smaller value.",
            ("middle", 1): "Would max choose 1, when the other choice is 12?",
            "middle": "Min chooses between the leaf 2 and whatever max would take "
            "from 1 and 12.",
            "right": "Max chooses within each pair of leaves. Min then chooses "
            "between those two results.",
            ("root", 12): "That is the best leaf, but min would never let max reach "
            "it. Choose among the three values just below the root.",
            "root": "Max chooses here, among the three values that you have found.",
        },
        hints=[
            "Label the levels first: max at the root, then min, then max.",
            "Start at the bottom. Replace each pair of leaves with the larger, since "
            "max chooses there. Every value stays a value for max.",
            "Each of min's nodes takes the smaller of the two values below it. The "
            "root takes the largest of those three.",
        ],
        reasoning="On the left, min chooses between 7 and 9. In the middle, between 2 "
        "and 12. On the right, between 8 and 6. Max takes the best of 7, 2 and 6. The "
        "biggest leaf lies under max's worst move: a leaf counts only if the opponent "
        "cannot avoid it.",
    ),
    Shuffled(
        name="negamax_lines",
        judged_by=ValueSearch(),
        hints=[
            "Start with the base case. Which three lines deal with a finished game?",
            "A name must be given a value before it is used. Follow `outcome`, "
            "`values` and `after` from where each is set to where it is needed.",
            "Make the list before the loop. Inside the loop, play the move and then "
            "search. Take the largest only when the loop is over.",
        ],
        reasoning="The base case comes first. Then each move is played, searched and "
        "negated, and the largest value is returned. No line asks whose turn it is.",
        solution="""
            def negamax(position):
                outcome = position.outcome()
                if outcome is not None:
                    return outcome
                values = []
                for move in position.moves():
                    after = position.play(move)
                    values.append(-negamax(after))
                return max(values)
        """,
    ),
    ValueSearch(
        name="negamax",
        argument="my_negamax",
        hints=[
            "There are two cases. If `position.outcome()` is not None, the game is "
            "over, and that is already the value for the player to move.",
            "Otherwise try each move. `my_negamax(position.play(move))` is for "
            "the opponent, who moves next. What is that worth to you?",
            "A move is worth `-my_negamax(position.play(move))`. Return the largest "
            "of those, once the loop has tried them all.",
        ],
        reasoning="Every value is for the player to move. After a move that player is "
        "the opponent, whose gain is your loss, so a minus sign turns their value into "
        "yours. Both players then want the largest, and one loop serves for both. "
        "Starting from `-inf` lets the first move beat it, whatever the game.",
        solution=taught(negamax, "from math import inf"),
    ),
    _FirstChooser(
        name="choose_move",
        argument="my_choose_move",
        hints=[
            "This function need not call itself. Use `negamax` to value the position "
            "after each move.",
            "That value is for your opponent. Do you want it high or low?",
            "Keep two things as you loop: the best value so far and the move that "
            "gave it. Make sure that a move is kept even when they all lose.",
        ],
        reasoning="The best move leaves the opponent the lowest value. The lowest so "
        "far starts at infinity, so the first move always replaces it, and there is a "
        "move to return even in a lost position. Moves that tie are equally right.",
        solution="""
            from math import inf

            from oandx import negamax


            def my_choose_move(position):
                lowest, choice = inf, None
                for move in position.moves():
                    value = negamax(position.play(move))
                    if value < lowest:
                        lowest, choice = value, move
                return choice
        """,
    ),
    ValueSearch(
        name="value_for_x",
        cases=lambda: [board for board in all_boards() if len(board.moves()) <= 7],
        reference=value_for_first_player,
        view="X",
        proof=_why_for_x,
        mistakes={
            "a value for the player to move. This one must be for X.": exact_value,
            "a value for O.": lambda board: -value_for_first_player(board),
            'a search that takes every turn to be O\'s. `board.player` is `"X"` or '
            '`"O"`, in capitals.': _always_o,
        },
        hints=[
            "The checker shows the simplest board that goes wrong. Which lines of "
            "the function run on that board?",
            "Whose view does `outcome()` take? Whose view does the rest of the "
            "function take?",
            "On a finished board with O to move, `outcome()` is for O. Turn it into "
            "a value for X.",
        ],
        reasoning="The function mixed two views. Its max and min treat every value as "
        "X's, but `outcome()` is for the player to move, so X's wins came out as -1. "
        "Negate the outcome when it is O's turn. Either view works, if it is kept to.",
        solution="""
            def value_for_x(board):
                outcome = board.outcome()
                if outcome is not None:
                    return outcome if board.player == "X" else -outcome
                values = []
                for move in board.moves():
                    values.append(value_for_x(board.play(move)))
                return max(values) if board.player == "X" else min(values)
        """,
    ),
    Function(
        name="impatient",
        argument="my_impatient",
        cases=lambda: [board for board in all_boards() if len(board.moves()) <= 5],
        reference=_shrunk,
        read=number,
        view="mover",
        proof=_why_shrunk,
        mistakes={
            "plain negamax: nothing is shrunk.": exact_value,
            "shrinking at the top level only. Does the function call itself for the "
            "position after a move, or some other search?": _one_level_shrunk,
            "shrinking the outcome of a finished game too.": (
                lambda board: _shrunk(board, leaf=0.9)
            ),
            "a missing minus sign.": lambda board: _shrunk(board, factor=0.9),
        },
        hints=[
            "Start from your negamax. The base case stays as it is.",
            "Only the last line changes, and the name in the recursive call.",
        ],
        reasoning="A result is multiplied by 0.9 once for each move that it lies "
        "ahead. Its sign never changes because of that, so any win still beats a "
        "draw, and a draw any loss. But a near win now beats a distant one.",
        solution="""
            def my_impatient(position):
                outcome = position.outcome()
                if outcome is not None:
                    return outcome
                values = []
                for move in position.moves():
                    values.append(-my_impatient(position.play(move)))
                return 0.9 * max(values)
        """,
    ),
    ShortAnswer(
        name="wide_board",
        about=lambda: [Boards([WIDE]), Code(f"wide = {WIDE!r}")],
        right=lambda: best_moves(WIDE),
        read=number_set,
        nudge="A move wins for X if it leaves O a value of -1. Rows here have four "
        "cells, so the second row starts at cell 4.",
        proof=lambda: prove_result(WIDE),
        hints=[
            "This is hard by eye. Let the search do it: nothing in `negamax` knows "
            "the shape of the board.",
            "For each of `wide.moves()`, print the move and the value of "
            "`wide.play(move)`. Whose view is that value from?",
        ],
        reasoning="The winning moves are those that leave O a value of -1. On the 3x3 "
        "board this opening is a draw, but one more column gives X room for a double "
        "threat. The search needed no change, since it asks the board for the rules.",
        solution=f"""
            from oandx import OandX, negamax

            wide = {WIDE!r}
            wins = [move for move in wide.moves() if negamax(wide.play(move)) == -1]
        """,
        argument="wins",
    ),
]
