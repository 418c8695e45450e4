#include "common/base/random.h"
#include "server/worldgen/draft.h"

/* A vein is a random walk that stays in its chunk, so no neighbour needs to know of it. */
static void lay_vein(Draft *draft, const Ore *ore, Random *random) {
    int at[3];
    for (int a = 0; a < 3; a++) at[a] = random_between(random, 0, CHUNK_EDGE - 1);
    for (int step = 0; step < ore->size; step++) {
        Cell *cell = &draft->cells[cell_index(at[0], at[1], at[2])];
        int y = draft->origin.y + at[1];
        if (*cell == draft->recipe->materials.stone && y >= ore->y_min && y <= ore->y_max) *cell = ore->block;
        int face = random_between(random, 0, FACE_COUNT - 1);
        at[face / 2] = CLAMP(at[face / 2] + (face % 2 ? 1 : -1), 0, CHUNK_EDGE - 1);
    }
}

void ores_scatter(Draft *draft) {
    for (size_t i = 0; i < draft->recipe->ores.count; i++) {
        const Ore *ore = &draft->recipe->ores.items[i];
        if (draft->origin.y > ore->y_max || draft->origin.y + CHUNK_EDGE <= ore->y_min) continue;
        Random random = {
            random_at(random_mix(draft->seed + 100 + i), draft->pos.x, draft->pos.y, draft->pos.z)};
        int veins = (int)(ore->veins_per_chunk + random_unit(&random));
        for (int vein = 0; vein < veins; vein++) lay_vein(draft, ore, &random);
    }
}
