"""The census: run random starts until they settle, and count what is left."""
