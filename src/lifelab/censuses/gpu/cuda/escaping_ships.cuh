// Spaceships of short periods are taken out of the field, one to a lane, and only their boxes are moved.
// At each inspection, a ship that anything could reach before the next one is put back. So no result changes.

constexpr int INSPECTION_STEPS = 4, INSPECTION_GAP = INSPECTION_STEPS * STEP;
constexpr int TOUCHING = 2;  // cells this far apart, or nearer, share a neighbour
constexpr int MOST_SHIP_CELLS = 60;

struct Ship {
    Box box;  // holds each phase of the present period
    Point velocity;  // in cells a period
    int period;  // from STEP to MOST_SHIP_PERIOD, so it may be a multiple of the true one
    int phase;
};

struct Escaping {
    u32* shapes;  // a window for each lane: its ship in phase 0, from the corner of the ship's box
    u32 removed;  // the lanes that hold a ship
    bool is_parting;  // no two will ever meet
    bool has_changed;  // at this inspection
    Ship ship;
    u64 populations;  // a byte for each phase
};

INLINE bool holds_ship(const Escaping& escaping) { return escaping.removed >> lane() & 1; }

INLINE Ship from_lane(Ship ship, int source) {
    auto take = [&](int value) { return int(from_lane(u32(value), source)); };
    Box box = {take(ship.box.left), take(ship.box.top), take(ship.box.right), take(ship.box.bottom)};
    return {box, {take(ship.velocity.x), take(ship.velocity.y)}, take(ship.period), take(ship.phase)};
}

// This is a constant if the rule is not searched for longer periods.
INLINE int period_of(Ship ship) { return MOST_SHIP_PERIOD == STEP ? STEP : max(ship.period, STEP); }

INLINE int population_of(const Escaping& escaping, int generations_on) {
    const int phase = (escaping.ship.phase + generations_on) % period_of(escaping.ship);
    return holds_ship(escaping) ? escaping.populations >> 8 * phase & 0xff : 0;
}

INLINE void step(Ship& ship) {
    const bool is_back = ship.phase + STEP >= period_of(ship);
    ship.phase += STEP - is_back * period_of(ship);
    ship.box = ship.box + ship.velocity * is_back;
}

// Until the next inspection.
INLINE Box path_of(Ship ship) {
    return united(ship.box, ship.box + ship.velocity * ((ship.phase + INSPECTION_GAP - 1) / period_of(ship)));
}

// Whether a box is out of touch beyond one side of another, and not coming back.
INLINE bool is_leaving(Box box, Point velocity, Box other) {
    other = grown(other, TOUCHING);
    return (velocity.x >= 0 && box.left > other.right) || (velocity.x <= 0 && box.right < other.left) ||
           (velocity.y >= 0 && box.top > other.bottom) || (velocity.y <= 0 && box.bottom < other.top);
}

// `populations` are this lane's share of each phase's.
INLINE void add_ship(Escaping& escaping, Ship ship, Window shape, u64 populations) {
    const int owner = lowest_one(~escaping.removed);
    populations = u64(sum_of_lanes(u32(populations >> 32))) << 32 | sum_of_lanes(u32(populations));
    escaping.shapes[owner * LANES + lane()] = shape;
    if (lane() == owner) escaping.ship = ship, escaping.populations = populations;
    escaping.removed |= 1u << owner;
    escaping.is_parting = false;
    escaping.has_changed = true;
}

// Remove the cells round this one, if they are a spaceship when alone and a lane is free.
INLINE bool remove_ship(Escaping& escaping, Field& field, Point cell) {
    const Point middle = {LANES / 2, LANES / 2}, corner = cell - middle;
    const Window nearby = read_window(field.now, corner);
    if (population_of(nearby) > MOST_SHIP_CELLS || escaping.removed == EVERY_LANE) return false;
    const Window cells = nearby & flood(window_of(middle), dilated(dilated(nearby)));
    const int population = population_of(cells);
    Window later = cells, swept = 0;
    u64 populations = 0;
    for (int period = 1; period <= MOST_SHIP_PERIOD; period++) {
        swept |= later;
        populations += u64(__popc(later)) << 8 * (period - 1);
        later = next_window(later);
        if (period < STEP || population_of(later) != population) continue;
        const Box box = box_of(swept);
        const Point velocity = first_of(later) - first_of(cells);
        if (!contains({2, 2, VIEW - 1, VIEW - 1}, box) || !contains({0, 0, LANES - 1, LANES - 1}, box + velocity)) break;
        if (any_lane(later != moved(cells, velocity))) continue;
        if ((velocity.x == 0 && velocity.y == 0) || population_of(swept) > 0xff) break;  // a byte a phase
        add_ship(escaping, {box + corner, velocity, period, 0}, moved(cells, -corner_of(box)), populations);
        flip_cells(field, corner, cells, box + corner);
        return true;
    }
    return false;
}

// False if the ship is beyond the sheet.
INLINE bool restore_ship(Escaping& escaping, Field& field, int owner) {
    const Ship ship = from_lane(escaping.ship, owner);
    const Box box = ship.box;
    if (!contains(USABLE_CELLS, box)) return false;
    constexpr Point rim = {1, 1};
    Window cells = moved(escaping.shapes[owner * LANES + lane()], rim);
    for (int phase = 0; phase < ship.phase; phase++) cells = next_window(cells);
    flip_cells(field, corner_of(box), moved(cells, -rim), box);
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

// Whether two ships will never touch. Unless their boxes move at the same moments, each may be a move ahead or behind.
INLINE bool are_parting(Ship one, Ship other) {
    auto length = [](Point move) { return max(max(move.x, -move.x), max(move.y, -move.y)); };
    const bool keep_time = period_of(one) == period_of(other) && one.phase == other.phase;
    const Point relative = one.velocity * period_of(other) - other.velocity * period_of(one);
    return is_leaving(one.box, relative, grown(other.box, keep_time ? 0 : length(one.velocity) + length(other.velocity)));
}

INLINE bool may_meet_a_ship(Escaping& escaping) {
    bool may_meet = false, is_parting = true;
    for (u32 others = escaping.is_parting ? 0 : escaping.removed; others; others &= others - 1) {
        const Ship other = from_lane(escaping.ship, lowest_one(others));
        if (lowest_one(others) == lane() || are_parting(escaping.ship, other)) continue;
        is_parting = false;
        may_meet |= overlap(grown(path_of(escaping.ship), TOUCHING), path_of(other));
    }
    escaping.is_parting = !any_lane(holds_ship(escaping) && !is_parting);
    return may_meet;
}

// Nothing spreads faster than one cell a generation.
INLINE bool may_meet_the_field(Ship ship, const Field& field) {
    constexpr int MOST_ROWS = (VIEW + INSPECTION_GAP + MOST_SHIP_PERIOD + 2 * (INSPECTION_GAP + TOUCHING)) / SIDE + 2;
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

// The least multiple of this period in which every ship comes back too.
INLINE int with_ships(int period, const Escaping& escaping) {
    for (int own = STEP + 1; own <= MOST_SHIP_PERIOD; own++)
        if (any_lane(holds_ship(escaping) && escaping.ship.period == own))
            for (const int before = period; period % own;) period += before;
    return period;
}

// Whether no ship will ever meet another, or anything in these tiles.
INLINE bool has_escaped(const Escaping& escaping, Box tiles) {
    const Box reach = grown(cells_of(tiles), STEP);
    const bool may_return = holds_ship(escaping) && !is_leaving(escaping.ship.box, escaping.ship.velocity, reach);
    return escaping.is_parting && !any_lane(may_return);
}
