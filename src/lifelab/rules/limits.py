"""The limits on rule files. docs/limits.md explains them to users."""

RULE_FILE_BYTES = 2**25
TABLE_LINES = 2**19
# After bound variables and symmetries are written out.
TRANSITIONS = 2**22
TRANSITIONS_BY_STATES = 2**27
