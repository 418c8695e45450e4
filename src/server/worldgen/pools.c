/* A pool fills a dip in a cave's floor that lies wholly within the chunk. So it has walls all round, whatever
 * the neighbours hold, and stays still until someone digs into it. */
#include "common/base/random.h"
#include "server/worldgen/draft.h"

enum { POOL_SALT = 400, POOL_CELLS_MIN = 6, POOL_CELLS_MAX = 700, POOL_DEPTH_MAX = 3, COLUMNS_TRIED = 24 };

typedef struct Basin {
    uint16_t cells[POOL_CELLS_MAX + FACE_COUNT];
    int count;
} Basin;

static const int STRIDES[FACE_COUNT] = {
    -1, 1, -CHUNK_EDGE *CHUNK_EDGE, CHUNK_EDGE *CHUNK_EDGE, -CHUNK_EDGE, CHUNK_EDGE};

static bool is_at_border(int at) {
    LocalPos pos = cell_local(at);
    for (int a = 0; a < 3; a++)
        if (pos.axis[a] == 0 || pos.axis[a] == CHUNK_EDGE - 1) return true;
    return false;
}

/* Fills the air that joins `start` up to the height `top`. If that runs out or grows too large, it is undone.
 */
static bool flood(Draft *draft, Cell liquid, int start, int top, Basin *basin) {
    draft->cells[start] = liquid;
    basin->cells[0] = (uint16_t)start;
    basin->count = 1;
    int done = 0;
    for (; done < basin->count && basin->count <= POOL_CELLS_MAX && !is_at_border(basin->cells[done]); done++)
        for (int face = 0; face < FACE_COUNT; face++) {
            int next = basin->cells[done] + STRIDES[face];
            if (cell_local(next).y > top || draft->cells[next] != CELL_AIR) continue;
            draft->cells[next] = liquid;
            basin->cells[basin->count++] = (uint16_t)next;
        }
    if (done == basin->count && done >= POOL_CELLS_MIN) return true;
    for (int i = 0; i < basin->count; i++) draft->cells[basin->cells[i]] = CELL_AIR;
    return false;
}

static void line(Draft *draft, Cell lining, const Basin *basin) {
    for (int i = 0; i < basin->count; i++)
        for (int face = 0; face < FACE_COUNT; face++) {
            Cell *wall = &draft->cells[basin->cells[i] + STRIDES[face]];
            if (face != FACE_TOP && *wall == draft->recipe->materials.stone) *wall = lining;
        }
}

/* Returns the cell_index() of the lowest air on stone in a few columns, or 0. */
static int find_floor(const Draft *draft, Random *random) {
    int lowest = CHUNK_CELLS;
    for (int i = 0; i < COLUMNS_TRIED; i++)
        for (int at = STRIDES[FACE_TOP] + random_between(random, 0, STRIDES[FACE_TOP] - 1); at < lowest;
             at += STRIDES[FACE_TOP])
            if (draft->cells[at] == CELL_AIR &&
                draft->cells[at + STRIDES[FACE_BOTTOM]] == draft->recipe->materials.stone)
                lowest = at;
    return lowest % CHUNK_CELLS;
}

static void lay_pool(Draft *draft, const Pool *pool, Random *random) {
    int start = find_floor(draft, random), bottom = cell_local(start).y;
    Basin basin;
    for (int top = bottom + POOL_DEPTH_MAX - 1; start && top >= bottom; top--) {
        if (!limits_hold(pool->y, draft->origin.y + top) || !flood(draft, pool->liquid, start, top, &basin))
            continue;
        line(draft, pool->lining, &basin);
        return;
    }
}

void pools_fill(Draft *draft) {
    for (size_t i = 0; draft->has_caves && i < draft->recipe->pools.count; i++) {
        const Pool *pool = &draft->recipe->pools.items[i];
        if (draft->origin.y > pool->y.max || draft->origin.y + CHUNK_EDGE <= pool->y.min) continue;
        Random random = {
            random_at(random_mix(draft->seed + POOL_SALT + i), draft->pos.x, draft->pos.y, draft->pos.z)};
        for (int tries = (int)(pool->tries_per_chunk + random_unit(&random)); tries > 0; tries--)
            lay_pool(draft, pool, &random);
    }
}
