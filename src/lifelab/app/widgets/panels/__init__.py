"""The tabs beside the field."""
