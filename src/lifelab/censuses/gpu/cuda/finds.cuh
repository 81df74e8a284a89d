// Counting the shapes in the ash. The host names each distinct shape, in finds.py, which shares these layouts.
//
// A shape of up to 8x7 cells is its own key in a hash table: a byte for each row, then a byte for its frame.
// A larger one is added to a list: a word for each of 30 rows, then its frame, then the start it came from.

struct Slot {
    u64 key;
    u32 count;
    u32 samples[SAMPLES];  // the lowest starts that have the shape, inverted so that 0 is none
};

struct Counters { u32 next_start, listed, exported; };

// Where a shape lives: the width and height of a small board with dead edges, or one of these.
constexpr Point ON_PLANE = {0, 0}, ON_TORUS = {0, 1};
constexpr int VIEW = 30, KEY_ROWS = 7, MOST_SHAPES = 1024, MOST_PROBES = 64;

// The shapes of one start. None is counted until all are known, as the host may have to take the start over.
struct Found {
    Counters* counters;
    Slot* table;
    u32* list;
    u32 list_capacity;
    u64* keys;
    u32 start;
    int count;
};

INLINE u64 key_of(Window shape, Point frame) {
    u32 placed = shape << 8 * (lane() % 4);
    u64 rows = u64(union_of_lanes(lane() >= 4 ? placed : 0)) << 32 | union_of_lanes(lane() < 4 ? placed : 0);
    return u64(frame.x << 4 | frame.y) << 8 * KEY_ROWS | rows;
}

// False if there is no room.
INLINE bool add_shape(Found& found, Window shape, Point frame) {
    bool is_small = !any_lane(lane() < KEY_ROWS ? shape >> 8 : shape) && frame.x < 16 && frame.y < 16;
    if (is_small && !LISTS_EVERY_SHAPE) {
        u64 key = key_of(shape, frame);
        if (found.count == MOST_SHAPES) return false;
        if (lane() == 0) found.keys[found.count] = key;
        found.count++;
        return true;
    }
    u32 entry = take_number(&found.counters->listed);
    if (entry >= found.list_capacity) return false;
    found.list[entry * LANES + lane()] = lane() < VIEW ? shape : lane() == VIEW ? frame.x << 16 | frame.y : found.start;
    return true;
}

INLINE bool add_free_shape(Found& found, Window cells) {
    return add_shape(found, moved(cells, -corner_of(box_of(cells))), ON_PLANE);
}

// SLOTS if the table is too full.
INLINE u32 slot_for(Slot* table, u64 key) {
    for (u32 probe = 0, hash = key * GOLDEN >> 40; probe < MOST_PROBES; probe++) {
        u32 slot = (hash + probe) % SLOTS;
        u64 held = table[slot].key ? table[slot].key : atomicCAS(&table[slot].key, 0, key);
        if (held == 0 || held == key) return slot;
    }
    return SLOTS;
}

// Each place keeps the better of two samples and passes the other on, so the order of arrival does not matter.
INLINE void add_sample(Slot& slot, u32 sample) {
    if (sample <= slot.samples[SAMPLES - 1]) return;
    for (int place = 0; place < SAMPLES && sample; place++) {
        u32 held = atomicMax(&slot.samples[place], sample);
        sample = held == sample ? 0 : min(held, sample);
    }
}

INLINE bool count_found(Found& found) {
    bool is_full = false;
    __syncwarp();
    for (int index = lane(); index < found.count; index += LANES)
        is_full |= (found.keys[index] = slot_for(found.table, found.keys[index])) == SLOTS;
    if (any_lane(is_full)) return false;
    for (int index = lane(); index < found.count; index += LANES) {
        atomicAdd(&found.table[found.keys[index]].count, 1);
        add_sample(found.table[found.keys[index]], ~found.start);
    }
    __syncwarp();
    return true;
}

struct Cluster {
    bool is_whole;
    Point corner;  // of its window
    Window marks;
    Box box;
};

// The marks joined to a cell, if they fit a window of this size with an empty rim. `marks_at` reads a window.
template <typename Reader>
INLINE Cluster cluster_round(Point cell, Point size, Reader marks_at) {
    const Box view = {0, 0, size.x - 1, size.y - 1};
    const Point middle = {size.x / 2, size.y / 2};
    Cluster cluster = {false, cell - middle, 0, {}};
    for (int attempt = 0; attempt < 3; attempt++) {
        cluster.marks = flood(window_of(cell - cluster.corner), marks_at(cluster.corner) & window_of(view));
        cluster.box = box_of(cluster.marks);
        cluster.is_whole = contains(grown(view, -1), cluster.box);
        if (cluster.is_whole) break;
        cluster.corner = cluster.corner + centre_of(cluster.box) - middle;
    }
    return cluster;
}
