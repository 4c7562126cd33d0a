"""A record of everything that a recursive function does, made from outside it."""
