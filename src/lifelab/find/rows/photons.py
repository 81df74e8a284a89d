"""The rows that can come next in a ship that moves at the speed of light.

There each new row evolves into the next one, and the last of a period into the first. So only the first is a choice,
and it must come back after a period. Its cells are chosen one by one, and checked as far as they already decide.
"""

from lifelab.find.rows.layout import Path, evolved, padded
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import highest_one


@kernel
def rows_of_photon(path: Path, at: int, start: int) -> int:
    """List the rows that can be at a place, from `choices[start]` on, and return where the list ends."""
    columns = path.layout.columns
    if path.phases[at] != 0:
        path.choices[start] = _next_generation(path, at - 1, path.rows[at - 1], columns + 1)
        return start + 1
    end = start
    row = 0
    chosen = 1
    while True:
        if _can_come_back(path, at, row, chosen):
            if chosen < columns:
                chosen += 1
                continue
            path.choices[end] = row
            end += 1
        dead = ~row & ((1 << chosen) - 1)
        if dead == 0:
            return end
        last = highest_one(dead)
        row = (row & ((1 << last) - 1)) | (1 << last)
        chosen = last + 1


@inline
def _can_come_back(path: Path, at: int, row: int, chosen: int) -> bool:
    """Whether a row comes back, as far as its first `chosen` columns tell. Each generation tells one fewer."""
    is_whole = chosen == path.layout.columns
    known = chosen + 1 if is_whole else chosen
    later = row
    for place in range(at, at + path.layout.period):
        if not is_whole:
            known -= 1
        if known == 0:
            return True
        later = _next_generation(path, place, later, known)
        if later < 0:
            return False
    return later == row & ((1 << known) - 1)


@inline
def _next_generation(path: Path, at: int, row: int, columns: int) -> int:
    layout = path.layout
    above = padded(layout, path.rows[at - 2 * layout.period])
    middle = padded(layout, path.rows[at - layout.period])
    return evolved(layout, above, middle, padded(layout, row), -1, columns)
