"""Patterns and boards as values, with their codes, names and formats."""
