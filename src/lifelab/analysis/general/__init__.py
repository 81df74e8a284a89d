"""Objects in a rule of any family: many states, any reach, any lattice, and a background that alternates.

It asks a rule only for a step of a rectangle of bytes, so it needs no compile for each rule. Read in this order:

    cells       a cell and its state as one integer
    steppers    a kernel that steps any rule
    run         one pattern or board, with its history of populations and its envelope
    nearness    joining the cells that are near one another
    separation  from a cluster that repeats to its objects
    naming      their codes
    ash         proving that a pattern on the plane has settled
    cycles      the stable phase of a board
    survey      the objects in any field, settled or not
    growth      guns, puffers and rakes
    study       all of that, as `analyze` asks for it
    figures     heat, volatility and the like

The census's fused kernels do the same for two states in 3x3 cells, and tests hold the two equal.
"""
