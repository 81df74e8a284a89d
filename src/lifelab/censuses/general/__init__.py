"""The census in a rule of any family, and of starts that are too large for the fused kernels."""
