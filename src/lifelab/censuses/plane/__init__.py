"""The census of soups on the plane, on the CPU."""
