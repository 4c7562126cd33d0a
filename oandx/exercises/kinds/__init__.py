"""The kinds of task. The files in tasks/ build every exercise from these."""

from oandx.exercises.kinds.chooser import MoveChooser
from oandx.exercises.kinds.function import Function
from oandx.exercises.kinds.heuristic import Heuristic
from oandx.exercises.kinds.prediction import Example, FilledTree, Prediction
from oandx.exercises.kinds.pruning import PruningChooser, PruningSearch
from oandx.exercises.kinds.rules import Rules
from oandx.exercises.kinds.value import ValueSearch

__all__ = [
    "Example",
    "FilledTree",
    "Function",
    "Heuristic",
    "MoveChooser",
    "Prediction",
    "PruningChooser",
    "PruningSearch",
    "Rules",
    "ValueSearch",
]
