"""The kinds of task, and all else that a file of exercises needs.

docs/exercises.md describes them. Lecturers' files import these names from here.
"""

# ruff: noqa: F401
from oandx.course.checker.answer_readers import (
    Misread,
    items,
    mark,
    number,
    number_set,
    one_of,
    quote,
    reader_like,
    result,
    typed_number,
)
from oandx.course.checker.borrowed_searches import VALUE_SEARCHES
from oandx.course.checker.card import Block, Boards, Code, Comparison, Shown, Words
from oandx.course.checker.cases import (
    Case,
    after_moves,
    all_boards,
    as_lists,
    on_lists,
    random_leaves,
    random_positions,
    small_trees,
    tree_of,
    unfinished_boards,
)
from oandx.course.checker.explanations import (
    prove_poor_move,
    prove_result,
    prove_value,
    show_line,
    why,
    worth,
)
from oandx.course.checker.feedback import Rejected, Verdict, not_attempted
from oandx.course.checker.function_under_test import Attempt, attempting
from oandx.course.checker.mistakes import (
    BEST_FOR_X,
    BOUND_FOR_A_TIE,
    DEPTH_MISTAKES,
    MOVE_MISTAKES,
    NEGAMAX,
    PROGRAM_MISTAKES,
    PRUNING_MISTAKES,
    RESULT_MISTAKES,
    VALUE_MISTAKES,
    WINDOW_MISTAKES,
    adapted,
    likely_mistake,
)
from oandx.course.checker.reference_answers import (
    best_line,
    best_moves,
    exact_result,
    exact_value,
    value_for_first_player,
)
from oandx.course.checker.tasks.chooser import (
    STOPS_AT_ITS_DEPTH,
    Chooser,
    DepthChooser,
    ListChooser,
)
from oandx.course.checker.tasks.function import Function, PlayLimit
from oandx.course.checker.tasks.game_loop import GameLoop
from oandx.course.checker.tasks.heuristic import HeuristicDesign
from oandx.course.checker.tasks.on_paper import Example, FilledTree, ShortAnswer
from oandx.course.checker.tasks.own_program import OwnProgram, Part
from oandx.course.checker.tasks.random_function import Sampled
from oandx.course.checker.tasks.rules import GameRules
from oandx.course.checker.tasks.searches import DepthSearch, ValueSearch
from oandx.course.checker.tasks.shuffled_lines import Shuffled
from oandx.course.checker.tasks.starting_board import StartingBoard
from oandx.course.checker.tasks.task import Task, taught
from oandx.course.checker.visited_nodes import Spy, spy_on
from oandx.parsing.list_boards import from_lists
