// The census of soups on the plane. A warp proves that a soup has settled and counts its ash, or hands it over.

constexpr int HANDED_OVER = -1;
constexpr int LONGEST_PERIOD = LANES * INSPECTION_GAP;
constexpr int HISTORY = MOST_GENERATIONS + LONGEST_PERIOD + 2 * INSPECTION_GAP;

// A warp's memory. Between soups, the sheets other than `saved` are all 0.
struct alignas(128) Workspace {
    u32 even[SHEET], odd[SHEET], marks[SHEET], saved[SHEET];
    u32 strip_populations[SHEET / STEP];
    u32 history[HISTORY];  // the population at each generation
    u32 ships[LANES * LANES];
    u64 keys[MOST_SHAPES];
};

struct Fate { int lifespan, final_population; };

struct Soup {
    Field field;
    Escaping escaping;
    Workspace* space;
    int generation;
};

// `images` has, for each bit of a digest, the window of the cells that it makes alive.
INLINE void place(Field& field, const u32* digest, const u32* images) {
    constexpr Point corner = {TILES / 2 * SIDE - 12, TILES / 2 * SIDE - 12};  // puts 16x16 cells in the middle of a tile
    Window cells = 0;
    for (int word = 0; word < 8; word++)
        for (u32 bits = digest[word]; bits; bits &= bits - 1)
            cells |= images[(32 * word + 31 - lowest_one(bits)) * LANES + lane()];
    flip_cells(field, corner, cells, any_lane(cells) ? box_of(cells) + corner : Box{} + corner);
}

template <bool MARKS>
INLINE bool run(Soup& soup, int generations) {
    for (const int end = soup.generation + generations; soup.generation < end; soup.generation += STEP) {
        if (!step<MARKS>(soup.field)) return false;
        for (int phase = 0; MEASURES_LIFESPANS && phase < STEP; phase++) {
            u32 population = sum_of_lanes(soup.field.population[phase] + population_of(soup.escaping, phase));
            if (lane() == 0) soup.space->history[soup.generation + phase] = population;
        }
        step(soup.escaping.ship);
    }
    return true;
}

// Run until the field seems to repeat and every ship is leaving. Returns the likely period, or 0.
INLINE int guess_period(Soup& soup, Deadline deadline) {
    u32 past_digest = 0;  // lane n has the one from n + 1 inspections ago
    while (soup.generation < MOST_GENERATIONS && !has_passed(deadline)) {
        if (!run<false>(soup, INSPECTION_GAP)) return 0;
        if (!inspect(soup.escaping, soup.field)) return 0;
        const u32 digest = sum_of_lanes(soup.field.digest), matches = lanes_where(digest && digest == past_digest);
        past_digest = from_lane(lane() == LANES - 1 ? digest : past_digest, (lane() - 1) & 31);
        const int period = !any_lane(soup.field.awake) ? STEP : (lowest_one(matches) + 1) * INSPECTION_GAP;
        if (period && !soup.escaping.has_changed && has_escaped(soup.escaping, box_of(soup.field.used))) return period;
    }
    return 0;
}

// Mark one period, and say whether the field came back cell for cell without spreading.
INLINE bool watch(Soup& soup, int period) {
    Field& field = soup.field;
    const Box tiles = box_of(field.used);
    const bool is_asleep = !any_lane(field.awake);
    if (!is_asleep) for_each_strip(tiles, [&](int word) { strip_at(soup.space->saved, word) = strip_at(field.now, word); });
    field.awake |= dilated(field.occupied) & field.used;  // a sleeping tile has phases to mark too
    if (!run<true>(soup, period)) return false;
    if (is_asleep) return true;
    u32 differences = 0;
    for_each_strip(tiles, [&](int word) {
        for (int row = word; row < word + STEP; row++) differences |= soup.space->saved[row] ^ field.now[row];
    });
    return !any_lane(differences) && contains(tiles, box_of(field.used));
}

// Takes the clusters out of the field one by one. False if one is too large.
INLINE bool add_clusters(Soup& soup, Found& found) {
    Field& field = soup.field;
    for (Window tiles = field.occupied; any_lane(tiles);) {
        const Point tile = first_of(tiles);
        for (Window rest; any_lane(rest = read_tile(field.now, tile));) {
            auto marks_at = [&](Point corner) { return read_window(field.marks, corner); };
            const Cluster cluster = cluster_round(tile * SIDE + first_of(rest), {LANES, VIEW}, marks_at);
            if (!cluster.is_whole) return false;
            const Window cells = read_window(field.now, cluster.corner) & cluster.marks;
            if (!add_free_shape(found, cells)) return false;
            flip_window(field.now, cluster.corner, cells);
        }
        tiles ^= window_of(tile);
    }
    for (u32 owners = soup.escaping.removed; owners; owners &= owners - 1)
        if (!add_free_shape(found, soup.escaping.shapes[lowest_one(owners) * LANES + lane()])) return false;
    return true;
}

// Go back from the last period for as long as the population repeats.
INLINE Fate fate_of(const Soup& soup, int period) {
    const u32* history = soup.space->history;
    __syncwarp();
    for (int end = soup.generation - period;; end -= LANES) {
        const int generation = end - 1 - lane();
        if (u32 breaks = lanes_where(generation < 0 || history[generation] != history[generation + period])) {
            const int lifespan = end - lowest_one(breaks);
            return {lifespan, int(history[lifespan])};
        }
    }
}

INLINE void clear(Workspace& space, Box tiles) {
    for_each_strip(tiles, [&](int word) {
        strip_at(space.even, word) = strip_at(space.odd, word) = strip_at(space.marks, word) = {};
        if (MEASURES_LIFESPANS) space.strip_populations[word / STEP] = 0;
    });
}

// Batches run side by side, and share as many workspaces as the device can hold warps.
INLINE u32 claim_workspace(u32* claims, u32 workspaces) {
    for (u32 first = blockIdx.x;; first += LANES) {
        const u32 free = lanes_where(*static_cast<volatile u32*>(&claims[(first + lane()) % workspaces]) == 0);
        const u32 number = (first + lowest_one(free)) % workspaces;
        if (free && any_lane(lane() == 0 && atomicCAS(&claims[number], 0, 1) == 0)) {
            __threadfence();
            __syncwarp();  // a vote orders no memory, and only lane 0 has seen the claim
            return number;
        }
    }
}

INLINE void release_workspace(u32* claim) {
    __syncwarp();
    __threadfence();
    if (lane() == 0) atomicExch(claim, 0);
}

static_assert(sizeof(Workspace) <= WORKSPACE_BYTES, "plane.py must allow more memory");

extern "C" __global__ void census_soups(
    const u32* digests, u64 count, Counters* counters, Slot* table, u32* list, u64 list_capacity, u64 cycles,
    const u32* images, Workspace* spaces, u32* claims, u64 workspaces, Fate* fates
) {
    const u32 claimed = claim_workspace(claims, workspaces);
    Workspace& space = spaces[claimed];
    const Deadline deadline = {clock64(), (long long)cycles};
    for (u32 start; (start = take_number(&counters->next_start)) < count;) {
        Soup soup = {{space.even, space.odd, space.marks, space.strip_populations}, {space.ships}, &space};
        Found found = {counters, table, list, u32(list_capacity), space.keys, start};
        place(soup.field, digests + 8 * start, images);
        int period = guess_period(soup, deadline);
        if (MEASURES_LIFESPANS) period = with_ships(period, soup.escaping);
        Fate fate = {HANDED_OVER};
        if (period && period <= LONGEST_PERIOD && watch(soup, period)) {
            const Fate settled = MEASURES_LIFESPANS ? fate_of(soup, period) : Fate{soup.generation};
            if ((MEASURES_LIFESPANS && settled.lifespan > LIFESPAN_LIMIT) || (add_clusters(soup, found) && count_found(found))) fate = settled;
        }
        if (lane() == 0) fates[start] = fate;
        clear(space, box_of(soup.field.used));
        if (!has_time_for_another(deadline)) break;
    }
    release_workspace(&claims[claimed]);
}
