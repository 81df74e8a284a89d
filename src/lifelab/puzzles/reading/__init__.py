"""Puzzles from text. Each error gives its line."""
