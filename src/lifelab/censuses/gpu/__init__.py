"""The census on a GPU. The kernels in `cuda/` do the common cases, and the CPU workers do the rest."""
