#include "common/base/random.h"
#include "server/worldgen/draft.h"

/* A vein is a random walk that stays in its chunk, so no neighbour needs to know of it. */
static void lay_vein(Draft *draft, const Ore *ore, Random *random) {
    int at[3];
    for (int a = 0; a < 3; a++) at[a] = random_between(random, 0, CHUNK_EDGE - 1);
    if (ore->biomes != EVERY_BIOME &&
        !(ore->biomes & biome_set_of(patch_column(&draft->patch, at[0], at[2]).biome)))
        return;
    for (int step = 0; step < ore->size; step++) {
        Cell *cell = &draft->cells[cell_index(at[0], at[1], at[2])];
        if (*cell == draft->recipe->materials.stone && limits_hold(ore->y, draft->origin.y + at[1]))
            *cell = ore->block;
        int face = random_between(random, 0, FACE_COUNT - 1);
        at[face / 2] = CLAMP(at[face / 2] + (face % 2 ? 1 : -1), 0, CHUNK_EDGE - 1);
    }
}

void ores_scatter(Draft *draft) {
    for (size_t i = 0; i < draft->recipe->ores.count; i++) {
        const Ore *ore = &draft->recipe->ores.items[i];
        if (draft->origin.y > ore->y.max || draft->origin.y + CHUNK_EDGE <= ore->y.min) continue;
        Random random = {
            random_at(random_mix(draft->seed + 100 + i), draft->pos.x, draft->pos.y, draft->pos.z)};
        int veins = (int)(ore->veins_per_chunk + random_unit(&random));
        for (int vein = 0; vein < veins; vein++) lay_vein(draft, ore, &random);
    }
}
