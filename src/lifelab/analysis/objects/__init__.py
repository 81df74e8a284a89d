"""From a field that repeats to its objects: first clusters, then islands, then the sets that can live alone."""
