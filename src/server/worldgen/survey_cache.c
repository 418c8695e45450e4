#include "server/worldgen/survey_cache.h"

#include "common/base/thread.h"
#include "server/worldgen/patch.h"

#include <string.h>

/* The columns in a square of this side all have slots of their own. */
enum { SIDE = 22 };

typedef struct Slot {
    int32_t x, z;
    const Recipe *shape;
    LandSample samples[PATCH_POINTS][PATCH_POINTS];
} Slot;

struct SurveyCache {
    Monitor *monitor; /* Guards the rest. */
    Slot *slots[SIDE][SIDE];
};

SurveyCache *survey_cache_create(void) {
    SurveyCache *cache = mem_alloc(sizeof *cache);
    cache->monitor = monitor_create();
    return cache;
}

void survey_cache_destroy(SurveyCache *cache) {
    if (!cache) return;
    for (int i = 0; i < SIDE * SIDE; i++) free(cache->slots[i / SIDE][i % SIDE]);
    monitor_destroy(cache->monitor);
    free(cache);
}

static Slot **slot_of(SurveyCache *cache, const LandPatch *patch) {
    ChunkPos column = block_chunk(patch->origin);
    return &cache->slots[column.z - floor_div(column.z, SIDE) * SIDE]
                        [column.x - floor_div(column.x, SIDE) * SIDE];
}

bool survey_cache_get(SurveyCache *cache, LandPatch *patch) {
    monitor_enter(cache->monitor);
    const Slot *slot = *slot_of(cache, patch);
    bool is_kept =
        slot && slot->x == patch->origin.x && slot->z == patch->origin.z && slot->shape == patch->shape;
    if (is_kept) memcpy(patch->samples, slot->samples, sizeof slot->samples);
    monitor_leave(cache->monitor);
    return is_kept;
}

void survey_cache_put(SurveyCache *cache, const LandPatch *patch) {
    monitor_enter(cache->monitor);
    Slot **slot = slot_of(cache, patch);
    if (!*slot) *slot = mem_resize(NULL, sizeof **slot);
    (*slot)->x = patch->origin.x;
    (*slot)->z = patch->origin.z;
    (*slot)->shape = patch->shape;
    memcpy((*slot)->samples, patch->samples, sizeof patch->samples);
    monitor_leave(cache->monitor);
}
