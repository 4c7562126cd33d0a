"""A class's tournament: its entrants, their processes, and the results."""
