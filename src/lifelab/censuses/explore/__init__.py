"""`lifelab.explore`: a short census of each of many rules."""
