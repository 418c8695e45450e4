/* Runs of open cells along x are joined with those that they touch in the rows before. */
#include "server/game/openings.h"

#include "common/world/cell_rows.h"

#include <string.h>

enum { ROWS = CHUNK_EDGE * CHUNK_EDGE, RUNS_MAX = ROWS * CHUNK_EDGE / 2, LAST = CHUNK_EDGE - 1 };

#define ALL UINT64_MAX

static const Hollow EVERYWHERE = {{ALL, ALL, ALL, ALL, ALL, ALL}, ALL};

const Openings OPEN_AIR = {1, &EVERYWHERE};

typedef struct Runs {
    uint32_t open[ROWS];  /* By y and then z, a bit for each x. */
    uint16_t first[ROWS]; /* The number of the row's first run. A row like the one before shares its runs. */
    uint16_t parent[RUNS_MAX];
    uint8_t hollow[RUNS_MAX]; /* For a root, 1 more than its hollow's index, or 0. */
    int count;
} Runs;

static uint32_t lowest_run(uint32_t bits) { return bits & ~(bits + (bits & -bits)); }

static int root_of(Runs *runs, int run) {
    while (runs->parent[run] != run) run = runs->parent[run] = runs->parent[runs->parent[run]];
    return run;
}

static void join_rows(Runs *runs, int row, int other) {
    uint32_t left = runs->open[row], right = runs->open[other];
    for (int a = runs->first[row], b = runs->first[other]; left & right;) {
        uint32_t one = lowest_run(left), two = lowest_run(right);
        if (one & two) {
            int x = root_of(runs, a), y = root_of(runs, b);
            runs->parent[MAX(x, y)] = (uint16_t)MIN(x, y);
        }
        /* The run that ends first can touch no other. */
        if ((one | (one - 1)) < (two | (two - 1))) {
            left ^= one;
            a++;
        } else {
            right ^= two;
            b++;
        }
    }
}

static bool repeats(const Runs *runs, int row) {
    return row % CHUNK_EDGE && runs->open[row] == runs->open[row - 1];
}

static void join_runs(Runs *runs) {
    runs->count = 0;
    for (int row = 0; row < ROWS; row++) {
        bool is_repeat = repeats(runs, row);
        runs->first[row] = is_repeat ? runs->first[row - 1] : (uint16_t)runs->count;
        if (!runs->open[row]) continue;
        if (!is_repeat) {
            for (uint32_t left = runs->open[row]; left; left ^= lowest_run(left), runs->count++)
                runs->parent[runs->count] = (uint16_t)runs->count;
            if (row % CHUNK_EDGE) join_rows(runs, row, row - 1);
        }
        if (row >= CHUNK_EDGE && !(is_repeat && repeats(runs, row - CHUNK_EDGE)))
            join_rows(runs, row, row - CHUNK_EDGE);
    }
}

/* A bit for each group of `size` cells that a run reaches into. */
static uint64_t groups_of(uint32_t run, int size) {
    return (2U << (LAST - __builtin_clz(run)) / size) - (1U << __builtin_ctz(run) / size);
}

static void mark_faces(Hollow *hollow, uint32_t run, int y, int z) {
    uint64_t across_x = (uint64_t)1 << (y / 4 * 8 + z / 4);
    if (run & 1) hollow->faces[0] |= across_x;
    if (run >> LAST) hollow->faces[1] |= across_x;
    if (y == 0 || y == LAST) hollow->faces[2 + (y == LAST)] |= groups_of(run, 4) << z / 4 * 8;
    if (z == 0 || z == LAST) hollow->faces[4 + (z == LAST)] |= groups_of(run, 4) << y / 4 * 8;
}

/* Rows that repeat within one square of a face add nothing, unless they lie on a face themselves. */
static bool adds_nothing(const Runs *runs, int row) {
    return !runs->open[row] || (row % 4 && row % CHUNK_EDGE != LAST && repeats(runs, row));
}

static int gather_faces(Runs *runs, Hollow hollows[HOLLOWS_MAX]) {
    int count = 0;
    memset(runs->hollow, 0, (size_t)runs->count);
    for (int row = 0; row < ROWS; row++) {
        if (adds_nothing(runs, row)) continue;
        int y = row / CHUNK_EDGE, z = row % CHUNK_EDGE, number = runs->first[row];
        uint32_t outer = y % LAST && z % LAST ? 1U | 1U << LAST : ~0U;
        for (uint32_t left = runs->open[row], run; left & outer; left ^= run, number++) {
            run = lowest_run(left);
            if (!(run & outer)) continue;
            uint8_t *hollow = &runs->hollow[root_of(runs, number)];
            if (!*hollow) *hollow = (uint8_t)(count = MIN(count + 1, HOLLOWS_MAX));
            mark_faces(&hollows[*hollow - 1], run, y, z);
        }
    }
    return count;
}

static void gather_rooms(Runs *runs, Hollow hollows[HOLLOWS_MAX]) {
    for (int row = 0; row < ROWS; row++) {
        if (adds_nothing(runs, row)) continue;
        int shift = row / CHUNK_EDGE / 8 * 16 + row % CHUNK_EDGE / 8 * 4, number = runs->first[row];
        for (uint32_t left = runs->open[row], run; left; left ^= run, number++) {
            run = lowest_run(left);
            int hollow = runs->hollow[root_of(runs, number)];
            if (hollow) hollows[hollow - 1].rooms |= groups_of(run, 8) << shift;
        }
    }
}

static Openings find_hollows(const Chunk *chunk, const bool *is_open) {
    Runs *runs = mem_resize(NULL, sizeof *runs);
    cell_rows_build(runs->open, chunk, is_open);
    join_runs(runs);
    Hollow hollows[HOLLOWS_MAX] = {0};
    int count = gather_faces(runs, hollows);
    gather_rooms(runs, hollows);
    free(runs);
    return (Openings){count, count ? mem_duplicate(hollows, (size_t)count * sizeof *hollows) : NULL};
}

Openings openings_find(const Chunk *chunk, const Registry *registry) {
    bool *is_open = mem_alloc((size_t)chunk->palette_count);
    int open_count = 0;
    for (int i = 0; i < chunk->palette_count; i++)
        open_count += is_open[i] = !block_is_opaque(registry_block(registry, chunk->palette[i]));
    Openings openings = open_count == chunk->palette_count ? OPEN_AIR
                        : open_count                       ? find_hollows(chunk, is_open)
                                                           : (Openings){0};
    free(is_open);
    return openings;
}

void openings_free(Openings *openings) {
    if (openings->hollows != &EVERYWHERE) free((Hollow *)openings->hollows);
    *openings = (Openings){0};
}

static bool hollow_includes(const Hollow *outer, const Hollow *inner) {
    uint64_t beyond = inner->rooms & ~outer->rooms;
    for (int face = 0; face < FACE_COUNT; face++) beyond |= inner->faces[face] & ~outer->faces[face];
    return !beyond;
}

bool openings_include(const Openings *outer, const Openings *inner) {
    for (int i = 0; i < inner->count; i++) {
        bool is_included = false;
        for (int j = 0; j < outer->count; j++)
            is_included |= hollow_includes(&outer->hollows[j], &inner->hollows[i]);
        if (!is_included) return false;
    }
    return true;
}
