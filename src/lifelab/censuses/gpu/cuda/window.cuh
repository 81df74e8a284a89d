// A window is 32x32 bits held by the whole warp: row y is lane y's word, and bit 0 is the westmost.

typedef u32 Window;

struct Point { int x, y; };
struct Box { int left, top, right, bottom; };

INLINE Point operator+(Point one, Point other) { return {one.x + other.x, one.y + other.y}; }
INLINE Point operator-(Point one, Point other) { return {one.x - other.x, one.y - other.y}; }
INLINE Point operator-(Point point) { return {-point.x, -point.y}; }
INLINE Point operator*(Point point, int times) { return {point.x * times, point.y * times}; }
INLINE Box operator+(Box box, Point by) { return {box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y}; }

INLINE Point corner_of(Box box) { return {box.left, box.top}; }
INLINE Point centre_of(Box box) { return {(box.left + box.right + 1) / 2, (box.top + box.bottom + 1) / 2}; }
INLINE Box grown(Box box, int by) { return {box.left - by, box.top - by, box.right + by, box.bottom + by}; }

INLINE Box united(Box one, Box other) {
    return {min(one.left, other.left), min(one.top, other.top), max(one.right, other.right), max(one.bottom, other.bottom)};
}

INLINE bool contains(Box outer, Box inner) {
    return outer.left <= inner.left && outer.top <= inner.top && inner.right <= outer.right && inner.bottom <= outer.bottom;
}

INLINE bool overlap(Box one, Box other) {
    return one.left <= other.right && other.left <= one.right && one.top <= other.bottom && other.top <= one.bottom;
}

INLINE u32 columns_of(Box box) { return (2u << box.right) - (1u << box.left); }
INLINE Window window_of(Box box) { return box.top <= lane() && lane() <= box.bottom ? columns_of(box) : 0; }
INLINE Window window_of(Point cell) { return lane() == cell.y ? 1u << cell.x : 0; }
INLINE int population_of(Window cells) { return sum_of_lanes(__popc(cells)); }

// These two are for a window that is not empty.
INLINE Box box_of(Window cells) {
    u32 columns = union_of_lanes(cells), rows = lanes_where(cells);
    return {lowest_one(columns), lowest_one(rows), highest_one(columns), highest_one(rows)};
}

INLINE Point first_of(Window cells) {
    int y = lowest_one(lanes_where(cells));
    return {lowest_one(from_lane(cells, y)), y};
}

// No live cell may leave the window.
INLINE Window moved(Window cells, Point by) {
    return from_lane(__funnelshift_l(cells, cells, by.x & 31), (lane() - by.y) & 31);
}

INLINE Window dilated(Window cells) {
    cells |= cells << 1 | cells >> 1;
    return cells | from_previous_lane(cells) | from_next_lane(cells);
}

// The cells of `open` that are joined to `reached` through their eight neighbours.
INLINE Window flood(Window reached, Window open) {
    for (Window before = 0; any_lane(reached != before);) {
        before = reached;
        reached = dilated(reached) & open;
    }
    return reached;
}

// Wrong at the window's rim, unless that is empty.
INLINE Window next_window(Window cells) {
    Line here = line_of(cells);
    return next_cells(from_previous_lane(here), here, from_next_lane(here));
}
