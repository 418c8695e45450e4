#include "map_layout.h"

#include <assert.h>

/* In blocks: an empty strip wider than the first is drawn as wide as the second. */
enum { STRIP_MIN = 1024, STRIP_DRAWN = 64 };

static int by_value(const void *left, const void *right) {
    int32_t a = *(const int32_t *)left, b = *(const int32_t *)right;
    return (a > b) - (a < b);
}

static int64_t length_of(const MapAxis *axis) {
    assert(axis->count);
    const Stretch *last = &axis->items[axis->count - 1];
    return last->offset + last->last - last->first + 1;
}

static MapAxis without_strips(const ChunkList *chunks, int coordinate) {
    int32_t *starts = mem_alloc(chunks->count * sizeof *starts);
    for (size_t i = 0; i < chunks->count; i++) starts[i] = chunk_origin(chunks->items[i]).axis[coordinate];
    qsort(starts, chunks->count, sizeof *starts, by_value);
    MapAxis axis = {0};
    Stretch open = {.first = starts[0]};
    for (size_t i = 1; i <= chunks->count; i++) {
        if (i < chunks->count && (int64_t)starts[i] - starts[i - 1] <= STRIP_MIN + CHUNK_EDGE) continue;
        open.last = starts[i - 1] + CHUNK_EDGE - 1;
        ARRAY_PUSH(axis, open);
        if (i < chunks->count) open = (Stretch){.first = starts[i], .offset = length_of(&axis) + STRIP_DRAWN};
    }
    free(starts);
    return axis;
}

static int64_t whole_length(const MapAxis *axis) {
    assert(axis->count);
    return (int64_t)axis->items[axis->count - 1].last - axis->items[0].first + 1;
}

static void put_strips_back(MapAxis *axis) {
    axis->items[0].last = axis->items[axis->count - 1].last;
    axis->count = 1;
}

static int64_t divide_up(int64_t value, int64_t divisor) { return (value + divisor - 1) / divisor; }

bool map_layout_plan(MapLayout *layout, const ChunkList *chunks, const BlockBox *box, int scale,
                     Error *error) {
    *layout = (MapLayout){0};
    if (box) {
        ARRAY_PUSH(layout->x, (Stretch){box->min.x, box->max.x, 0});
        ARRAY_PUSH(layout->z, (Stretch){box->min.z, box->max.z, 0});
    } else {
        layout->x = without_strips(chunks, 0);
        layout->z = without_strips(chunks, 2);
    }
    int64_t whole = MAX(whole_length(&layout->x), whole_length(&layout->z));
    int64_t side = MAX(length_of(&layout->x), length_of(&layout->z));
    if (scale || divide_up(whole, MAP_SIDE_USUAL) == divide_up(side, MAP_SIDE_USUAL)) {
        put_strips_back(&layout->x);
        put_strips_back(&layout->z);
        side = whole;
    }
    layout->scale = scale ? scale : (int)divide_up(side, MAP_SIDE_USUAL);
    if (divide_up(side, layout->scale) > MAP_SIDE_MAX)
        return FAIL(
            error,
            "the land is %lld blocks across, and a map may have %d pixels; give a --scale of %d or more, or "
            "none, or a smaller --box",
            (long long)side, MAP_SIDE_MAX, (int)divide_up(side, MAP_SIDE_MAX));
    layout->width = (int)divide_up(length_of(&layout->x), layout->scale);
    layout->height = (int)divide_up(length_of(&layout->z), layout->scale);
    return true;
}

void map_layout_free(MapLayout *layout) {
    ARRAY_FREE(layout->x);
    ARRAY_FREE(layout->z);
}

static int against_stretch(const void *key, const void *item) {
    int32_t block = *(const int32_t *)key;
    const Stretch *stretch = item;
    return (block > stretch->last) - (block < stretch->first);
}

int map_layout_pixel(const MapLayout *layout, const MapAxis *axis, int32_t block) {
    const Stretch *stretch = bsearch(&block, axis->items, axis->count, sizeof(Stretch), against_stretch);
    return stretch ? (int)((stretch->offset + block - stretch->first) / layout->scale) : -1;
}
