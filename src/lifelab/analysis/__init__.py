"""What is this? Separation, classification, symmetry and growth."""
