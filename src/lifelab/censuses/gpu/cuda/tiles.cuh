// The plane, as far as a GPU follows it: 32x32 tiles of 24x24 cells, whose outermost ring stays empty.
//
// A sheet holds one column of tiles after another, with a word for each row of a tile:
//
//     bit  0    4                        28   32
//          |west|      the 24 cells      |east|     the four bits at each end are 0 in memory
//
// With four rows from above and below, that makes a 32x32 window, enough for a step of four generations.
// Eight lanes share a window, each with a strip of four rows, so the warp steps four tiles at a time.
// A tile sleeps while its window is as it was a step before. A set of tiles is a Window, with a bit for each.

constexpr int SIDE = 24, STEP = 4, TILES = 32, EXTENT = TILES * SIDE;
constexpr int SHEET = (TILES + 1) * EXTENT;  // reading a window may touch one column more
constexpr int STRIPS = 8, MOST_AWAKE = 512;
constexpr u32 INTERIOR = 0x0ffffff0, WEST_EDGE = 0x000000f0, EAST_EDGE = 0x0f000000;
constexpr Box USABLE_CELLS = {SIDE, SIDE, EXTENT - SIDE - 1, EXTENT - SIDE - 1};

struct alignas(16) Strip { u32 rows[STEP]; };

struct Field {
    u32 *now, *next, *marks;
    u32* strip_populations;  // a byte for each generation of the strip's last step
    Window awake, occupied, used;
    u32 digest;  // this lane's share of a hash of the tiles in the last step
    int population[STEP];  // this lane's share of the cells alive during the last step
};

__shared__ u32 woken_tiles[TILES], filled_tiles[TILES];
__shared__ unsigned short awake_list[MOST_AWAKE + LANES];

INLINE Strip& strip_at(u32* sheet, int word) { return *reinterpret_cast<Strip*>(sheet + word); }

// Cells beyond the sheet are taken to be in the empty ring.
INLINE Box tiles_of(Box cells) {
    auto tile = [](int cell) { return int(u32(max(0, min(cell, EXTENT - 1))) / SIDE); };
    return {tile(cells.left), tile(cells.top), tile(cells.right), tile(cells.bottom)};
}

INLINE Box cells_of(Box tiles) {
    return {tiles.left * SIDE, tiles.top * SIDE, tiles.right * SIDE + SIDE - 1, tiles.bottom * SIDE + SIDE - 1};
}

INLINE Window read_window(const u32* sheet, Point corner) {
    const u32* row = sheet + u32(corner.x) / SIDE * EXTENT + corner.y + lane();
    u64 cells = row[0] >> STEP | u64(row[EXTENT]) << (SIDE - STEP) | u64(row[2 * EXTENT]) << (2 * SIDE - STEP);
    return cells >> u32(corner.x) % SIDE;
}

INLINE void flip_window(u32* sheet, Point corner, Window cells) {
    u32* row = sheet + u32(corner.x) / SIDE * EXTENT + corner.y + lane();
    __syncwarp();
    for (u64 rest = u64(cells) << (u32(corner.x) % SIDE + STEP); rest >> STEP; rest >>= SIDE, row += EXTENT)
        *row ^= rest & INTERIOR;
    __syncwarp();
}

// Flip some cells of the field, all of which are in `box`.
INLINE void flip_cells(Field& field, Point corner, Window cells, Box box) {
    flip_window(field.now, corner, cells);
    field.awake |= window_of(tiles_of(grown(box, STEP)));
    field.used |= field.awake;
}

INLINE Window read_tile(const u32* sheet, Point tile) {
    return lane() < SIDE ? sheet[tile.x * EXTENT + tile.y * SIDE + lane()] >> STEP : 0;
}

// `visit` gets the first word of each strip. The lanes part ways, so it may not use the warp.
template <typename Visitor>
INLINE void for_each_strip(Box tiles, Visitor visit) {
    __syncwarp();
    for (int column = tiles.left; column <= tiles.right; column++)
        for (int y = tiles.top * SIDE + STEP * lane(); y < (tiles.bottom + 1) * SIDE; y += STEP * LANES)
            visit(column * EXTENT + y);
    __syncwarp();
}

// Returns how many there are. The list is cut short soon after MOST_AWAKE.
INLINE int list_tiles(Window tiles) {
    int count = 0;
    for (u32 rows; (rows = lanes_where(tiles)) && count <= MOST_AWAKE; tiles &= tiles - 1) {
        if (tiles) awake_list[count + __popc(rows & lowest_bits(lane()))] = lowest_one(tiles) * TILES + lane();
        count += __popc(rows);
    }
    return count;
}

INLINE Strip with_surroundings(u32* sheet, int word) {
    Strip west = strip_at(sheet, word - EXTENT), strip = strip_at(sheet, word), east = strip_at(sheet, word + EXTENT);
    for (int row = 0; row < STEP; row++) strip.rows[row] |= west.rows[row] >> SIDE | east.rows[row] << SIDE;
    return strip;
}

// What spills over from the next window spoils only the surroundings, one row more in each generation.
INLINE void advance(Strip& strip, Strip& marks) {
    Line lines[STEP];
    for (int row = 0; row < STEP; row++) lines[row] = line_of(strip.rows[row]);
    Line over = from_previous_lane(lines[STEP - 1]), under = from_next_lane(lines[0]);
    for (int row = 0; row < STEP; row++) {
        Line above = row > 0 ? lines[row - 1] : over, below = row < STEP - 1 ? lines[row + 1] : under;
        strip.rows[row] = next_cells(above, lines[row], below);
        marks.rows[row] |= marked_cells(above, lines[row], below) & INTERIOR;
    }
}

INLINE u32 population_of(const Strip& strip) {
    u32 count = 0;
    for (int row = 0; row < STEP; row++) count += __popc(strip.rows[row] & INTERIOR);
    return count;
}

INLINE int byte_of(u32 bytes, int index) { return bytes >> 8 * index & 0xff; }

INLINE void update_populations(Field& field, int word, u32 populations) {
    u32 before = field.strip_populations[word / STEP];
    field.strip_populations[word / STEP] = populations;
    for (int phase = 0; phase < STEP; phase++)
        field.population[phase] += byte_of(populations, phase) - byte_of(before, phase);
}

// The first and last strips of a tile are just the rows that the tiles above and below can see.
INLINE void wake_round(Point tile, int strip, u32 changes) {
    u32 columns = (2 | bool(changes & WEST_EDGE) | bool(changes & EAST_EDGE) << 2) << (tile.x - 1);
    int beyond = (strip == STRIPS - 2) - (strip == 1);
    atomicOr(&woken_tiles[tile.y], columns);
    if (beyond) atomicOr(&woken_tiles[tile.y + beyond], columns);
}

// A lane past the end of the list goes through the motions, and keeps nothing.
template <bool MARKS>
INLINE void step_tile(Field& field, Point tile, bool is_listed) {
    const int strip = lane() % STRIPS, word = tile.x * EXTENT + tile.y * SIDE + (strip - 1) * STEP;
    const Strip before = with_surroundings(field.now, word);
    Strip cells = before, marks = {};
    u32 populations = 0, changes = 0, live = 0, hash = 0;
#pragma unroll
    for (int phase = 0; phase < STEP; phase++) {
        populations += population_of(cells) << 8 * phase;
        advance(cells, marks);
    }
    if (!is_listed || strip == 0 || strip == STRIPS - 1) return;
    for (int row = 0; row < STEP; row++) {
        changes |= cells.rows[row] ^ before.rows[row];
        live |= cells.rows[row] &= INTERIOR;
        hash = hash * u32(GOLDEN) + cells.rows[row];
        if (MARKS) field.marks[word + row] |= marks.rows[row];
    }
    strip_at(field.next, word) = cells;
    field.digest += (hash ^ hash >> 15) * (word + 1);
    if (changes & INTERIOR) wake_round(tile, strip, changes);
    if (live) atomicOr(&filled_tiles[tile.y], 1u << tile.x);
    if (MEASURES_LIFESPANS) update_populations(field, word, populations);
}

// A tile that changed is stepped again, so a sleeping tile is the same in both sheets.
// False if the field has grown too large.
template <bool MARKS>
INLINE bool step(Field& field) {
    const int count = list_tiles(field.awake);
    if (count > MOST_AWAKE || any_lane(field.awake & ~window_of(tiles_of(USABLE_CELLS)))) return false;
    field.used |= field.awake;
    field.digest = woken_tiles[lane()] = filled_tiles[lane()] = 0;
    __syncwarp();
    for (int first = 0; first < count; first += LANES / STRIPS) {
        int index = first + lane() / STRIPS, tile = awake_list[min(index, count - 1)];
        step_tile<MARKS>(field, {tile / TILES, tile % TILES}, index < count);
    }
    __syncwarp();
    field.occupied = (field.occupied & ~field.awake) | filled_tiles[lane()];
    field.awake = woken_tiles[lane()];
    u32* before = field.now;
    field.now = field.next;
    field.next = before;
    return true;
}
