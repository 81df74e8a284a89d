// Taking the clusters out of a settled board, which has been stored as packed rows.

// On a torus, a window must not show any cell twice.
constexpr Point BOARD_VIEW = {WRAPS && WIDTH < LANES ? WIDTH : LANES, WRAPS && HEIGHT < VIEW ? HEIGHT : VIEW};
constexpr int MOST_STRAYS = 32;

INLINE int wrapped(int at, int size) { return WRAPS ? (at % size + size) % size : at; }

// `visit` gets each word of this lane's row of a window, and the window's column where its bit 0 lies.
template <typename Visitor>
INLINE void for_each_word_in_view(u32* rows, Point corner, Visitor visit) {
    const int y = wrapped(corner.y + lane(), HEIGHT);
    if (y < 0 || y >= HEIGHT || lane() >= BOARD_VIEW.y) return;
    for (int lap = 0; lap <= WRAPS; lap++) {
        const int left = wrapped(corner.x, WIDTH) - lap * WIDTH;
        for (int word = max(left >> 5, 0); word < WORDS && 32 * word - left < LANES; word++)
            visit(rows[y * WORDS + word], 32 * word - left);
    }
}

INLINE u32 shifted(u32 bits, int by) { return by < 0 ? bits >> -by : bits << by; }

INLINE Window read_window(u32* rows, Point corner) {
    Window cells = 0;
    for_each_word_in_view(rows, corner, [&](u32& word, int column) { cells |= shifted(word, column); });
    return cells & lowest_bits(BOARD_VIEW.x);
}

INLINE void erase_window(u32* rows, Point corner, Window cells) {
    __syncwarp();
    for_each_word_in_view(rows, corner, [&](u32& word, int column) { word &= ~shifted(cells, -column); });
    __syncwarp();
}

// A cluster that touches a wall gets the smallest board that shows it.
INLINE bool add_cluster(Found& found, const Cluster& cluster, Window cells) {
    const Box room = grown(cluster.box + cluster.corner, 1);
    if (WRAPS || contains({0, 0, WIDTH - 1, HEIGHT - 1}, room)) return add_free_shape(found, cells);
    const Point corner = {max(room.left, 0), max(room.top, 0)};
    const Point end = {min(room.right + 1, WIDTH), min(room.bottom + 1, HEIGHT)};
    return add_shape(found, moved(cells, cluster.corner - corner), end - corner);
}

// What is left when every whole cluster is gone. It is mostly one glider, whose track goes round the torus.
INLINE bool add_strays(Found& found, u32* live, Point stray, int population) {
    const Window cells = read_window(live, stray - Point{BOARD_VIEW.x / 2, BOARD_VIEW.y / 2});
    if (!WRAPS || population_of(cells) != population) return false;
    const Box box = box_of(cells);
    // The host cuts a torus open at its widest gap, which must not run through the shape.
    const bool is_compact = 2 * (box.right - box.left + 1) <= WIDTH && 2 * (box.bottom - box.top + 1) <= HEIGHT;
    return is_compact && add_shape(found, moved(cells, -corner_of(box)), ON_TORUS);
}

// False if the host must do it. Each lane looks for live cells in one of 32 words.
INLINE bool add_clusters(u32* live, u32* marks, int population, Found& found) {
    int strays = 0;
    Point stray = {};
    for (int first = 0; first < LENGTH; first += LANES) {
        Window skipped = 0, rest;
        while (any_lane(rest = first + lane() < LENGTH ? live[first + lane()] & ~skipped : 0)) {
            const Point bit = first_of(rest), cell = {(first + bit.y) % WORDS * 32 + bit.x, (first + bit.y) / WORDS};
            auto marks_at = [&](Point corner) { return read_window(marks, corner); };
            const Cluster cluster = cluster_round(cell, {BOARD_VIEW.x, BOARD_VIEW.y}, marks_at);
            if (!cluster.is_whole) {
                skipped |= window_of(bit);
                stray = cell;
                if (++strays > MOST_STRAYS) return false;
                continue;
            }
            const Window cells = read_window(live, cluster.corner) & cluster.marks;
            if (!add_cluster(found, cluster, cells)) return false;
            erase_window(live, cluster.corner, cells);
            population -= population_of(cells);
        }
    }
    return population == 0 || add_strays(found, live, stray, population);
}
