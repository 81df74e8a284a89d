"""The arena, in which 99 of every 100 Life soups run from their first generation to their clusters.

It is a bounded field, of which only the parts that are changing are stepped. They may lie anywhere and be of any
height, so they take half as many vectors as fixed tiles do. To follow a soup, read in this order:

    batch      takes the soups of a batch, five at a time
    run        runs them until one settles, or shows that it needs more than the arena
    step       advances their arenas by four generations
      state    one soup in its arena
      cells    where the cells are kept
      dirty    which of them may change
      windows  what the last step took
      journal  what the last steps changed
    ships      takes escaping spaceships out, and puts them back if the field comes near
    clusters   cuts the ash into clusters
      flood    takes out one cluster
    lifespan   undoes the last steps, to find when the soup settled

The arena finishes a soup that stays small and ends with a period of 1, 2 or 4. Any other goes on to `censuses.plane`.
"""
