"""The arena, in which 99 of every 100 Life soups run from their first generation to their clusters.

It is a bounded field that is stepped by windows, which go wherever it is changing. Windows that may lie anywhere
cover a patch of activity with a third fewer steps than fixed tiles do. To follow a soup, read in this order:

    batch      takes the soups of a batch one after another
    run        runs one soup until it settles, or shows that it needs more than the arena
    step       advances the arena by four generations
      cells    where the cells are kept
      dirty    which of them may change
      journal  what the last steps changed
    ships      takes escaping spaceships out, and puts them back if the field comes near
    clusters   cuts the ash into clusters
      flood    takes out one cluster
    lifespan   undoes the last steps, to find when the soup settled

The arena finishes a soup that stays small and ends with a period of 1, 2 or 4. Any other goes on to `censuses.plane`.
"""
