"""The games: rules, notation and heuristics. Nothing here draws or searches."""
