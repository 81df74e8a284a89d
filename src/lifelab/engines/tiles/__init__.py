"""The unbounded plane, as tiles that sleep while nothing near them changes."""
