"""The searches, one idea a file. None of them knows any particular game."""
