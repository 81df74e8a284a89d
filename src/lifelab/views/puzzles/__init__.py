"""Puzzles as a judge reads them, as JSON, drawn in a terminal, and animated."""
