"""Errors, stated limits and files."""
