"""The games. Nothing here draws, searches or reads text.

Start at the file with the game's name, and its `moves`, `play` and `outcome`. The
shortest is tree.py. The files beside them make the rules fast (see bits.py), or guess
who is ahead. Each `parse` hands its text to the file of the same name in parsing/.
"""
