"""`diagnose`: the checker, for a noughts and crosses program taken as it was written.

It learns how to call the program and read its moves, and then plays it.
"""
