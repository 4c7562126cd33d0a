"""From what people type or paste to a position, or to a question about what was meant.

Start at the file with the game's name. It also checks that a game could reach the
position. pasted_text.py, nested_lists.py and game_records.py serve several games.
The two foreign files read boards that other people's programs hold, and list_boards.py
reads those of the lessons.
"""
