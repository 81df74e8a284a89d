// The census of random boards. A warp finds a board's cycle and counts its ash, or exports the ash to the host.

constexpr int UNDECIDED = 0, UNRESOLVED = -1, COUNTED = -1, NEVER = -1;

struct Fate {
    int lifespan, period;  // the period may be UNDECIDED or UNRESOLVED, as in settle/boards.py
    int exported_as;  // or COUNTED
    int stable_since, population;  // by the census's definition of stable, which may NEVER be met
};

struct Scratch {
    u64 keys[MOST_SHAPES];
    u32 live[LENGTH], marks[LENGTH];
};

// Run two copies one period apart, from the start, until they agree.
INLINE int find_entry(Board& board, int period) {
    Board ahead = board;
    for (int generation = 0; generation < period; generation++) ahead = stepped(ahead);
    int lifespan = 0;
    for (; !(board == ahead); lifespan++) board = stepped(board), ahead = stepped(ahead);
    return lifespan;
}

// Brent's method, with a short cut for periods 1 and 2. `board` is left at the first generation of its cycle.
template <typename Maker>
INLINE Fate settle(Board& board, Maker start, Deadline deadline) {
    board = start();
    Board next = stepped(board), checkpoint = board;
    int checkpoint_time = 0, next_checkpoint = min(32, LIFESPAN_LIMIT);
#pragma unroll UNROLLED_STEPS
    for (int generation = 0; generation < min(2 * LIFESPAN_LIMIT, MOST_GENERATIONS);) {
        const Board after = stepped(next);
        if (after == board) return {generation, next == board ? 1 : 2};
        board = next, next = after, generation++;
        if (board == checkpoint) {
            board = start();
            return {find_entry(board, generation - checkpoint_time), generation - checkpoint_time};
        }
        if (generation % 256 == 0 && has_passed(deadline)) return {0, UNDECIDED};
        if (generation == next_checkpoint) {
            checkpoint = board, checkpoint_time = generation;
            next_checkpoint = min(generation + 32 + generation / 2, LIFESPAN_LIMIT);
        }
    }
    return {0, 2 * LIFESPAN_LIMIT <= MOST_GENERATIONS ? UNRESOLVED : UNDECIDED};
}

// The first generation from which the population stays the same for STABLE_WINDOW more, as in settle/stable_window.py.
INLINE void find_window(Board board, Fate& fate) {
    const int first_lap = fate.period > 0 ? fate.lifespan + fate.period : STABLE_WINDOW + LIFESPAN_LIMIT;
    const int enough = min(STABLE_WINDOW, first_lap), latest = min(LIFESPAN_LIMIT, first_lap);
    int since = 0, population = population_of(board);
    for (int generation = 1; generation - since <= enough && since <= latest; generation++) {
        board = stepped(board);
        if (const int count = population_of(board); count != population) since = generation, population = count;
    }
    fate.stable_since = since <= latest ? since : NEVER;
    fate.population = population;
}

// The host does not take a cluster apart beyond these limits, and its clusters are wider than those here.
INLINE bool is_surely_separated(int population, int period) {
    return population <= SEPARATED_POPULATION && u64(population) * (period + 1) < SEPARATED_CELLS;
}

static_assert(sizeof(Scratch) == SCRATCH_BYTES, "boards.py must allow this much memory");

extern "C" __global__ void __launch_bounds__(LANES) census_boards(
    const u32* digests, u64 count, Counters* counters, Slot* table, u32* list, u64 list_capacity, u64 cycles,
    u64 threshold, Scratch* scratches, u32* exports, Fate* fates
) {
    Scratch& scratch = scratches[blockIdx.x];
    const Deadline deadline = {clock64(), (long long)cycles};
    for (u32 start; (start = take_number(&counters->next_start)) < count;) {
        Board board;
        auto first_generation = [&] { return random_board(digests + 8 * start, threshold); };
        Fate fate = settle(board, first_generation, deadline);
        if (max(fate.lifespan, fate.period) > LIFESPAN_LIMIT) fate.period = UNRESOLVED;
        fate.exported_as = COUNTED;
        fate.stable_since = fate.period > 0 ? fate.lifespan : NEVER;
        const int population = fate.population = population_of(board);
        if (STABLE_WINDOW && fate.period != UNDECIDED) find_window(first_generation(), fate);
        if (COUNTS_OBJECTS && fate.period > 0) {
            Board envelope = board, marks = board;
            for (int phase = 0; phase < fate.period; phase++, board = stepped(board)) {
                envelope |= board;
                marks |= applied<marked_cells>(board);
            }
            store(board, scratch.live);
            store(marks, scratch.marks);
            Found found = {counters, table, list, u32(list_capacity), scratch.keys, start};
            const bool may_count = !LISTS_EVERY_SHAPE && is_surely_separated(population, fate.period);
            if (!(may_count && add_clusters(scratch.live, scratch.marks, population, found) && count_found(found))) {
                fate.exported_as = take_number(&counters->exported);
                store(board, exports + 2 * fate.exported_as * LENGTH);
                store(envelope, exports + (2 * fate.exported_as + 1) * LENGTH);
            }
        }
        if (lane() == 0) fates[start] = fate;
        if (!has_time_for_another(deadline)) break;
    }
}
