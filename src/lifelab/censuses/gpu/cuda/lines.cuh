// One generation of 32 cells at once, as in engines/lines.py. source.py writes the last two functions.

// The live cells among three abreast, as a number of two bits.
struct Sum { u32 ones, twos; };

struct Line {
    u32 west, cell, east;
    Sum beside, sum;
};

INLINE Sum sum_of(u32 a, u32 b, u32 c) { return {lookup<0b10010110>(a, b, c), lookup<0b11101000>(a, b, c)}; }

INLINE Line line_of(u32 west, u32 cell, u32 east) {
    return {west, cell, east, {west ^ east, west & east}, sum_of(west, cell, east)};
}

INLINE Line line_of(u32 row) { return line_of(row << 1, row, row >> 1); }

// Another lane's line, to serve above or below. A shuffle is never optimised away, so only what the rule reads is moved.
template <typename Shuffle>
INLINE Line shuffled(Line line, Shuffle take) {
    if (READS_NEIGHBOURS) return line_of(take(line.west), take(line.cell), take(line.east));
    return {0, 0, 0, {}, {take(line.sum.ones), take(line.sum.twos)}};
}

INLINE Line from_lane(Line line, int source) { return shuffled(line, [=](u32 word) { return from_lane(word, source); }); }
INLINE Line from_previous_lane(Line line) { return shuffled(line, [](u32 word) { return from_previous_lane(word); }); }
INLINE Line from_next_lane(Line line) { return shuffled(line, [](u32 word) { return from_next_lane(word); }); }

INLINE u32 next_cells(Line above, Line here, Line below);

// The live cells, and the dead ones so crowded that taking an object away could make them be born.
// Objects that no chain of marks joins, over a whole period, cannot affect one another.
INLINE u32 marked_cells(Line above, Line here, Line below);
