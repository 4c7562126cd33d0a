"""Noughts and crosses, flat or in three dimensions."""
