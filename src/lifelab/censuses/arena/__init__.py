"""The quick engine for soups: a bounded field, stepped by windows that go wherever it is changing.

A window that may lie anywhere covers a patch of activity with fewer steps than fixed tiles do. The arena
finishes a soup that stays small and ends with a period of 1, 2 or 4. Any other goes on to `settling`.
"""
