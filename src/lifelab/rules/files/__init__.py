"""Rules that are defined by a `.rule` file of Golly's.

`search.py` finds a file by the rule's name, and `family.py` reads its sections. The rule itself is a list of
transitions (`table.py`) or a decision tree (`tree.py`). lifelab's own files are in `builtin/`.
"""
