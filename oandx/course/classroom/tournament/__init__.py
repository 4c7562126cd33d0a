"""A class's tournament, in which no entrant can spoil the others' results."""
