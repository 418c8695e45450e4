#include "server/game/sky_column.h"

#include "common/base/random.h"
#include "common/protocol/sky_codec.h"

static bool stops_sun(const BlockType *type) {
    return block_closed_faces(type) & (1U << FACE_TOP | 1U << FACE_BOTTOM);
}

/* Deep water is dark, so a liquid counts too where it forms the generated surface, as the sea does. */
static bool stops_sun_at(const SkyColumn *column, const BlockType *type, int place, int32_t y) {
    return stops_sun(type) || (type->liquid && y + 1 == column->maps->surface.y[place]);
}

int64_t sky_column_rules(const Registry *registry) {
    uint64_t hash = GENERATOR_VERSION;
    for (size_t cell = 0; cell < registry->blocks.count; cell++) {
        const BlockType *type = &registry->blocks.items[cell];
        hash = random_at(hash, (int32_t)cell, stops_sun(type), type->liquid);
    }
    return (int64_t)hash;
}

static bool is_doubtful(const SkyColumn *column, int place) {
    return column->doubtful[place / CHUNK_EDGE] >> place % CHUNK_EDGE & 1;
}

static void set_height(SkyColumn *column, int place, int32_t height, bool doubtful) {
    uint8_t x = (uint8_t)(place % CHUNK_EDGE), z = (uint8_t)(place / CHUNK_EDGE);
    column->doubtful[z] = (column->doubtful[z] & ~(1U << x)) | (uint32_t)doubtful << x;
    if (column->maps->heights.y[place] == height) return;
    column->maps->heights.y[place] = height;
    LocalBox *area = &column->changed_area;
    if (!column->changed) *area = (LocalBox){{{x, 0, z}}, {{x, 0, z}}};
    *area = (LocalBox){{{MIN(area->min.x, x), 0, MIN(area->min.z, z)}},
                       {{MAX(area->max.x, x), 0, MAX(area->max.z, z)}}};
    column->changed = true;
}

static void find_highest_doubtful(SkyColumn *column) {
    column->in_doubt = false;
    column->highest_doubtful = INT32_MIN;
    for (int z = 0; z < CHUNK_EDGE; z++)
        for (int place = z * CHUNK_EDGE; column->doubtful[z] && place < (z + 1) * CHUNK_EDGE; place++) {
            if (!is_doubtful(column, place)) continue;
            column->in_doubt = true;
            column->highest_doubtful = MAX(column->highest_doubtful, column->maps->heights.y[place]);
        }
}

/* Above the generated surface only edited chunks can hold anything, so the scan under a roof a billion blocks
 * up is as short as any other. */
static void pass_through_open_air(SkyColumn *column) {
    find_highest_doubtful(column);
    if (!column->in_doubt) return;
    int32_t level = sky_column_next_chunk(column).y, bottom = column->highest_surface;
    for (size_t i = 0; i < column->edited.count && column->edited.items[i] <= level; i++)
        bottom = MAX(bottom, (column->edited.items[i] + 1) * CHUNK_EDGE);
    if (bottom >= column->highest_doubtful) return;
    for (int place = 0; place < CHUNK_EDGE * CHUNK_EDGE; place++)
        if (is_doubtful(column, place) && column->maps->heights.y[place] > bottom)
            set_height(column, place, bottom, true);
    column->highest_doubtful = bottom;
}

/* The index of the first level that is not below `level`. */
static size_t find_level(const ChunkLevels *levels, int32_t level) {
    size_t low = 0;
    for (size_t high = levels->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (levels->items[middle] < level) low = middle + 1;
        else high = middle;
    }
    return low;
}

static void add_level(ChunkLevels *levels, int32_t level) {
    size_t at = find_level(levels, level);
    if (at < levels->count && levels->items[at] == level) return;
    ARRAY_PUSH(*levels, level);
    for (size_t i = levels->count - 1; i > at; i--) levels->items[i] = levels->items[i - 1];
    levels->items[at] = level;
}

void sky_column_note_record(SkyColumn *column, int32_t level) {
    if (level >= column->empty_level) add_level(&column->recorded, level);
}

bool sky_column_is_empty(const SkyColumn *column, int32_t level) {
    if (level < column->empty_level) return false;
    size_t at = find_level(&column->recorded, level);
    return at == column->recorded.count || column->recorded.items[at] != level;
}

void sky_column_follow(SkyColumn *column, const JournalEntry *entry) {
    Change change = entry->change;
    const BlockType *type = registry_block(column->registry, change.cell);
    bool stops = stops_sun(type);
    /* The box fills the heights over `bottom`, up to and including `top`. */
    int32_t base = chunk_origin(change.chunk).y, bottom = base + change.box.min.y,
            top = base + change.box.max.y + 1;
    for (int z = change.box.min.z; z <= change.box.max.z; z++)
        for (int x = change.box.min.x; x <= change.box.max.x; x++) {
            int place = z * CHUNK_EDGE + x;
            int32_t height = column->maps->heights.y[place], surface = column->maps->surface.y[place];
            if (height > top) continue;
            if (stops) set_height(column, place, top, false);
            else if (type->liquid && surface > bottom && surface <= top)
                set_height(column, place, surface, false);
            else if (height > bottom) set_height(column, place, bottom, true);
        }
    column->journal_id = entry->id;
    add_level(&column->edited, change.chunk.y);
    sky_column_note_record(column, change.chunk.y);
    pass_through_open_air(column);
}

void sky_column_doubt(SkyColumn *column) {
    if (!column->edited.count) return;
    int32_t top = (column->edited.items[column->edited.count - 1] + 1) * CHUNK_EDGE;
    for (int place = 0; place < CHUNK_EDGE * CHUNK_EDGE; place++)
        if (column->maps->heights.y[place] <= top) set_height(column, place, top, true);
    pass_through_open_air(column);
}

ChunkPos sky_column_next_chunk(const SkyColumn *column) {
    return (ChunkPos){{column->pos.x, floor_div(column->highest_doubtful - 1, CHUNK_EDGE), column->pos.z}};
}

static bool is_clear(const Registry *registry, const Chunk *chunk) {
    for (int i = 0; i < chunk->palette_count; i++) {
        const BlockType *type = registry_block(registry, chunk->palette[i]);
        if (stops_sun(type) || type->liquid) return false;
    }
    return true;
}

void sky_column_scan(SkyColumn *column, const Chunk *chunk) {
    int32_t base = chunk_origin(sky_column_next_chunk(column)).y;
    bool clear = is_clear(column->registry, chunk);
    for (int place = 0; place < CHUNK_EDGE * CHUNK_EDGE; place++) {
        if (!is_doubtful(column, place) || column->maps->heights.y[place] <= base) continue;
        int32_t height = clear ? base : column->maps->heights.y[place];
        for (; height > base; height--) {
            Cell cell =
                chunk_cell(chunk, cell_index(place % CHUNK_EDGE, height - 1 - base, place / CHUNK_EDGE));
            if (cell != CELL_AIR &&
                stops_sun_at(column, registry_block(column->registry, cell), place, height - 1))
                break;
        }
        set_height(column, place, height, height == base && base > -WORLD_LIMIT);
    }
    pass_through_open_air(column);
}

void sky_column_load(SkyColumn *column, ChunkPos pos, const Registry *registry, const Generator *generator,
                     ChunkCodec *codec, const StoredColumn *stored) {
    *column = (SkyColumn){
        .pos = pos, .registry = registry, .maps = mem_alloc(sizeof(SkyMaps)), .highest_surface = INT32_MIN};
    int32_t empty_from = generator_surface_patch(generator, pos, column->maps->surface.y), lowest = INT32_MAX;
    for (size_t i = 0; i < COUNT_OF(column->maps->surface.y); i++) {
        column->highest_surface = MAX(column->highest_surface, column->maps->surface.y[i]);
        lowest = MIN(lowest, column->maps->surface.y[i]);
    }
    column->ground_level = floor_div(lowest - 1, CHUNK_EDGE);
    column->empty_level =
        stored && !stored->may_have_more ? floor_div(empty_from - 1, CHUNK_EDGE) + 1 : INT32_MAX;
    if (!stored || !sky_decode(codec, buffer_span(&stored->sky.encoded), WHOLE_CHUNK, &column->maps->heights))
        column->maps->heights = column->maps->surface;
    if (!stored) return;
    column->journal_id = stored->sky.journal_id;
    for (size_t i = 0; i < stored->recorded.count; i++)
        sky_column_note_record(column, stored->recorded.items[i]);
    for (size_t i = 0; i < stored->edited.count; i++) {
        ARRAY_PUSH(column->edited, stored->edited.items[i]);
        sky_column_note_record(column, stored->edited.items[i]);
    }
    for (size_t i = 0; i < stored->journal.count; i++) sky_column_follow(column, &stored->journal.items[i]);
}

void sky_column_free(SkyColumn *column) {
    free(column->maps);
    ARRAY_FREE(column->edited);
    ARRAY_FREE(column->recorded);
}
