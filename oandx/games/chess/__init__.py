"""Chess, with its moves supplied by the `chess` library."""
