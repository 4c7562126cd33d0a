"""Marking with nbgrader, where the checks and the student's code share no process."""
