"""English draughts, also called checkers."""
