"""Students' code in a process of its own, where it can do no harm."""
