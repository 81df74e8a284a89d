"""The desktop app: `model` knows nothing of Qt, and `widgets` listen to it."""
