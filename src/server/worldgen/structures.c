/* Each column of chunks is a plot, and a hash of it decides its one structure, which lies wholly within it.
 * The chunks above each other work it out alike and draw their own parts, and those beside them work it out
 * to keep their trees back. */
#include "common/base/random.h"
#include "common/base/text.h"
#include "server/worldgen/draft.h"

#include <assert.h>

enum { STRUCTURE_SALT = 400, TRIES_A_PLOT = 4 };

static_assert((int)STRUCTURE_EDGE_MAX <= (int)CHUNK_EDGE, "a structure must fit its plot");

typedef struct Ground {
    int lowest, highest, mean;
} Ground;

static Ground measure_ground(const LandPatch *plot, const Site *site) {
    const int *size = site->blueprint->size;
    Ground ground = {INT32_MAX, INT32_MIN, 0};
    for (int z = site->z; z < site->z + size[2]; z++)
        for (int x = site->x; x < site->x + size[0]; x++) {
            int height = patch_height(plot, x, z);
            ground.lowest = MIN(ground.lowest, height);
            ground.highest = MAX(ground.highest, height);
            ground.mean += height;
        }
    int area = size[0] * size[2];
    ground.mean = floor_div(ground.mean + area / 2, area);
    return ground;
}

/* Looks at the corners, the middles of the sides and the centre. */
static bool has_footing(const Draft *draft, const LandPatch *plot, const Site *site, const Habitat *habitat) {
    enum { PLACES = 9, CENTRE = 4 };
    const int *size = site->blueprint->size;
    for (int i = 0; i < PLACES; i++) {
        int x = site->x + (size[0] - 1) * (i % 3) / 2, z = site->z + (size[2] - 1) * (i / 3) / 2;
        Column column = patch_column(plot, x, z);
        if (i == CENTRE && !(habitat->biomes & biome_set_of(column.biome) && column_suits(&column, habitat)))
            return false;
        if (caves_break_surface(draft, &column, plot->origin.x + x - draft->origin.x,
                                plot->origin.z + z - draft->origin.z))
            return false;
    }
    return true;
}

/* The place counts from the corner of the plot, and the height from the sea. */
static bool try_site(const Draft *draft, const LandPatch *plot, const Structure *kind, Random *random,
                     Site *site) {
    site->blueprint = &kind->turned[random_between(random, 0, kind->turn_count - 1)];
    site->x = random_between(random, 0, CHUNK_EDGE - site->blueprint->size[0]);
    site->z = random_between(random, 0, CHUNK_EDGE - site->blueprint->size[2]);
    Ground ground = measure_ground(plot, site);
    site->y = ground.mean - kind->sink;
    site->is_buried = site->y + site->blueprint->size[1] < ground.lowest;
    return ground.highest - ground.lowest <= kind->slope &&
           (kind->habitat.footing != ON_LAND || ground.lowest >= 0) &&
           has_footing(draft, plot, site, &kind->habitat);
}

static void survey_plot(Draft *draft, int east, int south) {
    ChunkPos pos = {{draft->pos.x + east, 0, draft->pos.z + south}};
    LandPatch neighbour;
    const LandPatch *plot = east || south ? NULL : &draft->patch;
    for (size_t i = 0; i < draft->recipe->structures.count; i++) {
        const Structure *kind = &draft->recipe->structures.items[i];
        /* By its name, so that it keeps its places when other kinds come and go. */
        Random random = {random_at(draft->seed + STRUCTURE_SALT + text_hash(kind->name), pos.x, 0, pos.z)};
        if (random_unit(&random) * kind->rarity >= 1) continue;
        if (!plot) {
            /* What shape the neighbour has by now must not move the trees of this column. */
            patch_survey_as(&neighbour, draft->generator, pos, draft->patch.shape);
            plot = &neighbour;
        }
        for (int tries = 0; tries < TRIES_A_PLOT; tries++) {
            Site site;
            if (!try_site(draft, plot, kind, &random, &site)) continue;
            site.x += east * CHUNK_EDGE;
            site.y -= draft->origin.y;
            site.z += south * CHUNK_EDGE;
            draft->sites[draft->site_count++] = site;
            return;
        }
    }
}

void structures_plan(Draft *draft) {
    draft->site_count = 0;
    for (int south = -1; south <= 1; south++)
        for (int east = -1; east <= 1; east++) survey_plot(draft, east, south);
}

bool structures_stand_near(const Draft *draft, int x, int z, int distance) {
    for (const Site *site = draft->sites; site < draft->sites + draft->site_count; site++)
        if (!site->is_buried && x >= site->x - distance &&
            x < site->x + site->blueprint->size[0] + distance && z >= site->z - distance &&
            z < site->z + site->blueprint->size[2] + distance)
            return true;
    return false;
}

static void build_column(Draft *draft, const Site *site, int x, int z) {
    const Blueprint *blueprint = site->blueprint;
    int ground = patch_height(&draft->patch, site->x + x, site->z + z) - draft->origin.y - site->y;
    for (int y = MIN(ground, 0); y < blueprint->size[1]; y++) {
        Cell *cell = draft_cell(draft, site->x + x, site->y + y, site->z + z);
        Cell wanted = blueprint->cells[blueprint_index(blueprint, x, MAX(y, -1), z)];
        if (cell && wanted != BLUEPRINT_GAP) *cell = wanted;
    }
}

void structures_build(Draft *draft) {
    for (const Site *site = draft->sites; site < draft->sites + draft->site_count; site++) {
        if (!draft_cell(draft, site->x, 0, site->z)) continue;
        for (int z = 0; z < site->blueprint->size[2]; z++)
            for (int x = 0; x < site->blueprint->size[0]; x++) build_column(draft, site, x, z);
    }
}
