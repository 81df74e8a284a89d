// Spaceships that repeat in one step are taken out of the field, one to a lane, and only their boxes are moved.
// At each inspection, a ship that anything could reach before the next one is put back. So no result changes.

constexpr int INSPECTION_STEPS = 4, INSPECTION_GAP = INSPECTION_STEPS * STEP;
constexpr int TOUCHING = 2;  // cells this far apart, or nearer, share a neighbour
constexpr int MOST_SHIP_CELLS = 60;

struct Ship {
    Box box;  // holds each phase of the coming step
    Point velocity;  // in cells a step
};

struct Escaping {
    u32* shapes;  // a window for each lane, from the corner of the ship's box
    u32 removed;  // the lanes that hold a ship
    bool is_parting;  // no two will ever meet
    bool has_changed;  // at this inspection
    Ship ship;
    u32 populations;  // a byte for each phase
};

INLINE bool holds_ship(const Escaping& escaping) { return escaping.removed >> lane() & 1; }

INLINE Ship from_lane(Ship ship, int source) {
    auto take = [&](int value) { return int(from_lane(u32(value), source)); };
    Box box = {take(ship.box.left), take(ship.box.top), take(ship.box.right), take(ship.box.bottom)};
    return {box, {take(ship.velocity.x), take(ship.velocity.y)}};
}

INLINE Box path_of(Ship ship) { return united(ship.box, ship.box + ship.velocity * (INSPECTION_STEPS - 1)); }

// Whether a box is out of touch beyond one side of another, and not coming back.
INLINE bool is_leaving(Box box, Point velocity, Box other) {
    other = grown(other, TOUCHING);
    return (velocity.x >= 0 && box.left > other.right) || (velocity.x <= 0 && box.right < other.left) ||
           (velocity.y >= 0 && box.top > other.bottom) || (velocity.y <= 0 && box.bottom < other.top);
}

// Remove the cells round this one, if they are a spaceship when alone and a lane is free.
INLINE bool remove_ship(Escaping& escaping, Field& field, Point cell) {
    const Point middle = {LANES / 2, LANES / 2}, corner = cell - middle;
    const Window nearby = read_window(field.now, corner);
    if (population_of(nearby) > MOST_SHIP_CELLS || escaping.removed == EVERY_LANE) return false;
    const Window cells = nearby & flood(window_of(middle), dilated(dilated(nearby)));
    Window later = cells, swept = 0;
    u32 populations = 0;
    for (int phase = 0; phase < STEP; phase++) {
        swept |= later;
        populations += __popc(later) << 8 * phase;
        later = next_window(later);
    }
    const Box box = box_of(swept);
    if (!contains({2, 2, VIEW - 1, VIEW - 1}, box) || population_of(later) != population_of(cells)) return false;
    const Point velocity = first_of(later) - first_of(cells);
    if ((velocity.x == 0 && velocity.y == 0) || !contains({0, 0, LANES - 1, LANES - 1}, box + velocity)) return false;
    if (any_lane(later != moved(cells, velocity)) || population_of(swept) > 0xff) return false;  // a byte a phase
    const int owner = lowest_one(~escaping.removed);
    populations = sum_of_lanes(populations);
    escaping.shapes[owner * LANES + lane()] = moved(cells, -corner_of(box));
    if (lane() == owner) escaping.ship = {box + corner, velocity}, escaping.populations = populations;
    escaping.removed |= 1u << owner;
    escaping.is_parting = false;
    escaping.has_changed = true;
    flip_cells(field, corner, cells, box + corner);
    return true;
}

// False if the ship is beyond the sheet.
INLINE bool restore_ship(Escaping& escaping, Field& field, int owner) {
    const Box box = from_lane(escaping.ship, owner).box;
    if (!contains(USABLE_CELLS, box)) return false;
    flip_cells(field, corner_of(box), escaping.shapes[owner * LANES + lane()], box);
    field.occupied |= window_of(tiles_of(box));
    escaping.removed ^= 1u << owner;
    escaping.has_changed = true;
    return true;
}

// Ships are looked for in each group of occupied tiles that is wholly awake, until something else turns up there.
INLINE void detect_ships(Escaping& escaping, Field& field) {
    Window suspects = field.occupied & ~flood(field.occupied & ~field.awake, field.occupied);
    while (any_lane(suspects)) {
        const Point tile = first_of(suspects);
        const Window cells = read_tile(field.now, tile);
        if (!any_lane(cells)) {
            suspects ^= window_of(tile);
            field.occupied ^= window_of(tile);
        } else if (!remove_ship(escaping, field, tile * SIDE + first_of(cells))) {
            suspects ^= flood(window_of(tile), suspects);
        }
    }
}

INLINE bool may_meet_a_ship(Escaping& escaping) {
    bool may_meet = false, is_parting = true;
    for (u32 others = escaping.is_parting ? 0 : escaping.removed; others; others &= others - 1) {
        const Ship other = from_lane(escaping.ship, lowest_one(others));
        const Point relative = escaping.ship.velocity - other.velocity;
        if (lowest_one(others) == lane() || is_leaving(escaping.ship.box, relative, other.box)) continue;
        is_parting = false;
        may_meet |= overlap(grown(path_of(escaping.ship), TOUCHING), path_of(other));
    }
    escaping.is_parting = !any_lane(holds_ship(escaping) && !is_parting);
    return may_meet;
}

// Nothing spreads faster than one cell a generation.
INLINE bool may_meet_the_field(Ship ship, const Field& field) {
    constexpr int MOST_ROWS = (VIEW + INSPECTION_GAP + 2 * (INSPECTION_GAP + TOUCHING)) / SIDE + 2;
    const Box tiles = tiles_of(grown(path_of(ship), INSPECTION_GAP - 1 + TOUCHING));
    u32 columns = 0;
    for (int row = 0; row < MOST_ROWS; row++) columns |= from_lane(field.occupied, min(tiles.top + row, tiles.bottom));
    return columns & columns_of(tiles);
}

// False if a ship would have to be restored beyond the sheet.
INLINE bool inspect(Escaping& escaping, Field& field) {
    escaping.has_changed = false;
    detect_ships(escaping, field);
    const bool may_collide = may_meet_a_ship(escaping);
    while (escaping.removed) {
        const u32 unsafe = lanes_where(may_meet_the_field(escaping.ship, field) || may_collide) & escaping.removed;
        if (!unsafe) break;
        if (!restore_ship(escaping, field, lowest_one(unsafe))) return false;
    }
    return true;
}

// Whether no ship will ever meet another, or anything in these tiles.
INLINE bool has_escaped(const Escaping& escaping, Box tiles) {
    const Box reach = grown(cells_of(tiles), STEP);
    const bool may_return = holds_ship(escaping) && !is_leaving(escaping.ship.box, escaping.ship.velocity, reach);
    return escaping.is_parting && !any_lane(may_return);
}
