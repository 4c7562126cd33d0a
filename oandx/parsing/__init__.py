"""Text to plain data, and back. Nothing here knows a game's rules."""
