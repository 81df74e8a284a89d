"""Arguments in, views out."""
