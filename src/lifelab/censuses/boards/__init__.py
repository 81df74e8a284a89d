"""The census of random boards, on the CPU."""
