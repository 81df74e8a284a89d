"""Gosper's HashLife: the future of each square is worked out once."""
