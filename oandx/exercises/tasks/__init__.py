"""The exercises. Each file is named for its notebook, and has a list called TASKS."""
