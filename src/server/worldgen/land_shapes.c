#include "server/worldgen/land_shapes.h"

#include "server/worldgen/generator.h"

#include <math.h>
#include <string.h>

/* Views reach somewhat past the edge of the world. */
enum { COLUMN_LIMIT = WORLD_LIMIT / CHUNK_EDGE + 1024 };

void land_shapes_free(LandShapes *land) {
    for (size_t i = 0; i < land->shapes.count; i++) recipe_free(&land->shapes.items[i].recipe);
    ARRAY_FREE(land->shapes);
    ARRAY_FREE(land->runs);
}

/* Searches the first `count` runs. */
static const ShapeRun *run_at(const LandShapes *land, size_t count, ChunkPos pos) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        const ShapeRun *run = &land->runs.items[middle];
        if (run->x < pos.x || (run->x == pos.x && run->last_z < pos.z)) low = middle + 1;
        else if (run->x > pos.x || run->first_z > pos.z) high = middle;
        else return run;
    }
    return NULL;
}

const LandShape *land_shapes_find(const LandShapes *land, ChunkPos pos) {
    const ShapeRun *run = run_at(land, land->runs.count, pos);
    return run ? &land->shapes.items[run->shape] : NULL;
}

static bool limits_meet(Limits a, Limits b) { return a.min <= b.max && b.min <= a.max; }

/* Plain hills count only where they cover the relief of an earlier biome. */
static bool has_effect(const Recipe *earlier, const Biome *biome) {
    bool covers = false;
    for (size_t i = 0; i < earlier->biomes.count; i++) {
        const Biome *other = &earlier->biomes.items[i];
        covers |= other->relief != RELIEF_HILLS && limits_meet(other->zone.heat, biome->zone.heat) &&
                  limits_meet(other->zone.humidity, biome->zone.humidity) &&
                  limits_meet(other->zone.y, biome->zone.y);
    }
    return covers || biome->relief != RELIEF_HILLS;
}

static LandShape shape_of(const Recipe *recipe) {
    LandShape shape = {.generator_version = GENERATOR_VERSION};
    for (size_t i = 0; i < recipe->biomes.count; i++) {
        const Biome *biome = &recipe->biomes.items[i];
        if (has_effect(&shape.recipe, biome))
            ARRAY_PUSH(shape.recipe.biomes, (Biome){.zone = biome->zone, .relief = biome->relief});
    }
    return shape;
}

static bool limits_equal(Limits a, Limits b) { return a.min == b.min && a.max == b.max; }

static bool shape_equal(const LandShape *a, const LandShape *b) {
    bool equal =
        a->generator_version == b->generator_version && a->recipe.biomes.count == b->recipe.biomes.count;
    for (size_t i = 0; equal && i < a->recipe.biomes.count; i++) {
        const Biome *one = &a->recipe.biomes.items[i], *other = &b->recipe.biomes.items[i];
        equal = one->relief == other->relief && limits_equal(one->zone.heat, other->zone.heat) &&
                limits_equal(one->zone.humidity, other->zone.humidity) &&
                limits_equal(one->zone.y, other->zone.y);
    }
    return equal;
}

bool land_shapes_match(const LandShapes *land, const Recipe *recipe) {
    LandShape shape = shape_of(recipe);
    bool matches = land->shapes.count && shape_equal(&land->shapes.items[land->shapes.count - 1], &shape);
    recipe_free(&shape.recipe);
    return matches;
}

static int compare_runs(const void *left, const void *right) {
    const ShapeRun *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x)
                        : (a->first_z > b->first_z) - (a->first_z < b->first_z);
}

/* Sorts and joins the runs, and drops those whose shape is the present one again. */
static void tidy_runs(LandShapes *land) {
    if (!land->runs.count) return;
    qsort(land->runs.items, land->runs.count, ARRAY_ITEM_SIZE(land->runs), compare_runs);
    const LandShape *present = &land->shapes.items[land->shapes.count - 1];
    size_t count = 0;
    for (size_t i = 0; i < land->runs.count; i++) {
        ShapeRun run = land->runs.items[i], *last = count ? &land->runs.items[count - 1] : NULL;
        if (last && last->x == run.x && last->shape == run.shape && last->last_z + 1 >= run.first_z)
            last->last_z = run.last_z;
        else if (!shape_equal(&land->shapes.items[run.shape], present)) land->runs.items[count++] = run;
    }
    land->runs.count = count;
    land->runs.capacity = MAX(count, 1);
    land->runs.items = mem_resize(land->runs.items, land->runs.capacity * ARRAY_ITEM_SIZE(land->runs));
}

static void drop_unused_shapes(LandShapes *land) {
    uint32_t *numbers = mem_alloc(land->shapes.count * sizeof *numbers), count = 0;
    for (size_t i = 0; i < land->runs.count; i++) numbers[land->runs.items[i].shape] = 1;
    for (size_t i = 0; i < land->shapes.count; i++) {
        if (numbers[i] || i + 1 == land->shapes.count)
            land->shapes.items[numbers[i] = count++] = land->shapes.items[i];
        else recipe_free(&land->shapes.items[i].recipe);
    }
    land->shapes.count = count;
    for (size_t i = 0; i < land->runs.count; i++)
        land->runs.items[i].shape = numbers[land->runs.items[i].shape];
    free(numbers);
}

static bool is_column(int64_t x, int64_t z) { return llabs(x) <= COLUMN_LIMIT && llabs(z) <= COLUMN_LIMIT; }

void land_shapes_move_on(LandShapes *land, const Recipe *recipe, const ChunkPos *explored, size_t count) {
    size_t sorted = land->runs.count;
    for (const ChunkPos *pos = explored; land->shapes.count && count--; pos++) {
        if (is_column(pos->x, pos->z) && !run_at(land, sorted, *pos))
            ARRAY_PUSH(land->runs, (ShapeRun){pos->x, pos->z, pos->z, (uint32_t)land->shapes.count - 1});
    }
    ARRAY_PUSH(land->shapes, shape_of(recipe));
    tidy_runs(land);
    drop_unused_shapes(land);
}

void land_shapes_keep_only(LandShapes *land, const ChunkPos *explored, size_t count) {
    if (!land->runs.count) return;
    size_t old = land->runs.count;
    for (const ChunkPos *pos = explored; count--; pos++) {
        const ShapeRun *run = run_at(land, old, *pos);
        if (!run) continue;
        ShapeRun kept = {pos->x, pos->z, pos->z, run->shape};
        ARRAY_PUSH(land->runs, kept);
    }
    ARRAY_REMOVE(land->runs, 0, old);
    tidy_runs(land);
    drop_unused_shapes(land);
}

static void put_limits(Buffer *out, Limits limits) {
    uint64_t bits[2];
    memcpy(bits, (double[]){limits.min, limits.max}, sizeof bits);
    for (int i = 0; i < 2; i++) buffer_put(out, bits[i], sizeof bits[i]);
}

static void put_shape(Buffer *out, const LandShape *shape) {
    buffer_put_varint(out, shape->generator_version);
    buffer_put_varint(out, shape->recipe.biomes.count);
    for (size_t i = 0; i < shape->recipe.biomes.count; i++) {
        const Biome *biome = &shape->recipe.biomes.items[i];
        buffer_put_varint(out, biome->relief);
        put_limits(out, biome->zone.heat);
        put_limits(out, biome->zone.humidity);
        put_limits(out, biome->zone.y);
    }
}

void land_shapes_encode(const LandShapes *land, Buffer *out) {
    buffer_put_varint(out, land->shapes.count);
    for (size_t i = 0; i < land->shapes.count; i++) put_shape(out, &land->shapes.items[i]);
    ShapeRun last = {0};
    for (size_t i = 0; i < land->runs.count; last = land->runs.items[i++]) {
        ShapeRun run = land->runs.items[i];
        buffer_put_varint(out, zigzag_encode((uint32_t)(run.x - last.x)));
        buffer_put_varint(out, zigzag_encode((uint32_t)(run.first_z - last.last_z)));
        buffer_put_varint(out, (uint64_t)(run.last_z - run.first_z));
        buffer_put_varint(out, run.shape);
    }
}

static Limits read_limits(Reader *reader) {
    uint64_t bits[2];
    double ends[2];
    for (int i = 0; i < 2; i++) bits[i] = reader_get(reader, sizeof bits[i]);
    memcpy(ends, bits, sizeof ends);
    reader->failed |= isnan(ends[0]) || isnan(ends[1]);
    return (Limits){ends[0], ends[1]};
}

static LandShape read_shape(Reader *reader) {
    LandShape shape = {.generator_version = (uint32_t)reader_varint(reader, INT32_MAX)};
    for (uint64_t left = reader_varint(reader, BIOMES_MAX); left && !reader->failed; left--) {
        Biome biome = {.relief = (Relief)reader_varint(reader, RELIEF_COUNT - 1)};
        biome.zone.heat = read_limits(reader);
        biome.zone.humidity = read_limits(reader);
        biome.zone.y = read_limits(reader);
        ARRAY_PUSH(shape.recipe.biomes, biome);
    }
    return shape;
}

static int64_t read_step(Reader *reader) {
    return (int32_t)zigzag_decode((uint32_t)reader_varint(reader, UINT32_MAX));
}

static bool read_run(Reader *reader, LandShapes *land) {
    ShapeRun last = land->runs.count ? land->runs.items[land->runs.count - 1] : (ShapeRun){0};
    int64_t x = last.x + read_step(reader), first_z = last.last_z + read_step(reader);
    int64_t last_z = first_z + (int64_t)reader_varint(reader, UINT32_MAX);
    uint64_t shape = reader_varint(reader, UINT32_MAX);
    bool follows = !land->runs.count || x > last.x || (x == last.x && first_z > last.last_z);
    if (!follows || !is_column(x, first_z) || !is_column(x, last_z) || shape + 1 >= land->shapes.count)
        return false;
    ARRAY_PUSH(land->runs, (ShapeRun){(int32_t)x, (int32_t)first_z, (int32_t)last_z, (uint32_t)shape});
    return true;
}

bool land_shapes_decode(Span bytes, LandShapes *land) {
    *land = (LandShapes){0};
    Reader reader = {.rest = bytes};
    for (uint64_t left = reader_varint(&reader, UINT32_MAX); left && !reader.failed; left--)
        ARRAY_PUSH(land->shapes, read_shape(&reader));
    bool ok = land->shapes.count;
    while (ok && !reader.failed && reader.rest.size) ok = read_run(&reader, land);
    if (!ok || reader.failed) land_shapes_free(land);
    return land->shapes.count;
}
