"""Where cells are kept, with no notion of time."""
