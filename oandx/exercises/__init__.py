"""The exercises: their tasks, hints and solutions, and the checker."""

from oandx.exercises.asking import check, hint, solution

__all__ = ["check", "hint", "solution"]
