"""A class's work: reading it, running it in confinement, and marking or ranking it."""
