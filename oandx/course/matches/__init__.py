"""Games between players, and their results."""
