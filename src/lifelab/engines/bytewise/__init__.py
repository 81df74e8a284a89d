"""Any rule that has a stepper, in any universe: tiles with a byte for each cell, stepped only near changes."""
