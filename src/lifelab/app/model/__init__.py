"""What the app knows and does, with no Qt in it."""
