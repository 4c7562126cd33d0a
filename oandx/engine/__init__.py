"""The course's ideas put together, for speed and strength.

Only the three chess files know a particular game.
"""
