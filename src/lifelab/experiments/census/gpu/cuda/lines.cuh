// One generation of 32 cells at once, as in engines/lines.py. source.py writes the last two functions.

// The live cells among three abreast, as a number of two bits.
struct Sum { u32 ones, twos; };

struct Line {
    u32 cell;
    Sum beside, sum;
};

INLINE Sum sum_of(u32 a, u32 b, u32 c) { return {lookup<0b10010110>(a, b, c), lookup<0b11101000>(a, b, c)}; }

INLINE Line line_of(u32 west, u32 cell, u32 east) { return {cell, {west ^ east, west & east}, sum_of(west, cell, east)}; }

INLINE Line line_of(u32 row) { return line_of(row << 1, row, row >> 1); }

INLINE Sum from_lane(Sum sum, int source) { return {from_lane(sum.ones, source), from_lane(sum.twos, source)}; }
INLINE Sum from_previous_lane(Sum sum) { return {from_previous_lane(sum.ones), from_previous_lane(sum.twos)}; }
INLINE Sum from_next_lane(Sum sum) { return {from_next_lane(sum.ones), from_next_lane(sum.twos)}; }

INLINE u32 next_cells(Sum above, Line here, Sum below);

// The live cells, and the dead ones so crowded that taking an object away could make them be born.
// Objects that no chain of marks joins, over a whole period, cannot affect one another.
INLINE u32 marked_cells(Sum above, Line here, Sum below);
