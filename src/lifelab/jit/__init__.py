"""What kernels are written with: vectors, shared structs, and the cache of compiled code."""
