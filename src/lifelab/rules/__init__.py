"""Rule strings, and the Boolean circuit of a rule."""
