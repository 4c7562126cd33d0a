"""How big a game is: exact counts, estimates, and the tree itself."""
