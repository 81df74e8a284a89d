"""Advancing time, and noticing repetition."""
