"""Qt widgets, which show the model and pass clicks and keys on to it."""
