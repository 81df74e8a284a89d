"""Larger than Life and HROT: rules that count live cells over a neighbourhood of any range.

`family.py` has the rule, `notation.py` its spellings, and `neighbourhoods.py` the weights that it counts with.
`sums.py` plans how to count at a cost that does not grow with the range, and `step.py` is the kernel.
"""
