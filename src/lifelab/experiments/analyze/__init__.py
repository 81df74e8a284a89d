"""What one pattern is, and what it is made of."""
