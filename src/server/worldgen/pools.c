/* A pool is sunk into a level stretch of a cave's floor, short of any drop and of the chunk's border. So it
 * has walls all round, whatever the neighbours hold, and stays still until someone digs into it. */
#include "common/base/random.h"
#include "server/worldgen/draft.h"

enum {
    POOL_SALT = 400,
    RADIUS_MIN = 3,
    RADIUS_MAX = 7,
    CELLS_MIN = 8,
    COLUMNS_TRIED = 8,
    LAYER = CHUNK_EDGE * CHUNK_EDGE
};

/* From a cell_index() to the one beyond each Face. */
static const int STRIDES[FACE_COUNT] = {-1, 1, -LAYER, LAYER, -CHUNK_EDGE, CHUNK_EDGE};

static bool can_hold_liquid(const Draft *draft, int at) {
    if (draft->cells[at] != draft->recipe->materials.stone) return false;
    LocalPos pos = cell_local(at);
    for (int face = 0; face < FACE_COUNT; face++)
        if (pos.axis[face / 2] == (face % 2 ? CHUNK_EDGE - 1 : 0) ||
            (draft->cells[at + STRIDES[face]] == CELL_AIR) != (face == FACE_TOP))
            return false;
    return true;
}

/* Returns a cell_index(), or -1. */
static int find_floor(const Draft *draft, Limits heights, Random *random) {
    for (int i = 0; i < COLUMNS_TRIED; i++)
        for (int at = random_between(random, 0, LAYER - 1); at < CHUNK_CELLS - LAYER; at += LAYER)
            if (draft->cells[at + LAYER] == CELL_AIR && can_hold_liquid(draft, at) &&
                limits_hold(heights, draft->origin.y + cell_local(at).y))
                return at;
    return -1;
}

/* Floods the floor around `cells[0]`, and returns how many cells it has listed. */
static int flood(Draft *draft, Cell liquid, int radius, int cells[LAYER]) {
    LocalPos centre = cell_local(cells[0]);
    int count = 1;
    draft->cells[cells[0]] = liquid;
    for (int done = 0; done < count; done++)
        for (int facing = 0; facing < FACING_COUNT; facing++) {
            int next = cells[done] + STRIDES[facing_face(facing)];
            int x = cell_local(next).x - centre.x, z = cell_local(next).z - centre.z;
            if (x * x + z * z > radius * (radius + 1) || !can_hold_liquid(draft, next)) continue;
            draft->cells[next] = liquid;
            cells[count++] = next;
        }
    return count;
}

static void lay_pool(Draft *draft, const Pool *pool, Random *random) {
    Cell stone = draft->recipe->materials.stone;
    int cells[LAYER];
    if ((cells[0] = find_floor(draft, pool->y, random)) < 0) return;
    int count = flood(draft, pool->liquid, random_between(random, RADIUS_MIN, RADIUS_MAX), cells);
    for (int i = 0; i < count; i++) {
        if (count < CELLS_MIN) draft->cells[cells[i]] = stone;
        for (int face = 0; count >= CELLS_MIN && face < FACE_COUNT; face++)
            if (draft->cells[cells[i] + STRIDES[face]] == stone)
                draft->cells[cells[i] + STRIDES[face]] = pool->lining;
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
