"""Writing, compiling and caching kernels."""
