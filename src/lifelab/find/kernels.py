"""Machine code for the searches that are never interpreted."""

from functools import cache

from lifelab.jit.slices import machine_code

# A search asks for its kernels thousands of times, and `machine_code` starts a thread each time.
loaded = cache(machine_code)
