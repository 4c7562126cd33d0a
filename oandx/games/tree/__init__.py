"""Textbook trees, with numbers at the leaves."""
