"""The windows of the Laboratory menu. Each stays open beside the game."""
