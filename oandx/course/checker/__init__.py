"""`check`, `hint` and `solution`. The exercises themselves are in notebooks/."""
