"""Counts, estimates, traces and matches: data about searches, with no drawing."""
