#include "server/game/grid.h"

#include "common/base/expect.h"

#include <assert.h>

typedef struct Entry {
    Vec3 position;
    void *member;
    GridSpot *spot;
    uint32_t tag;
} Entry;

struct GridColumn {
    ChunkPos key;
    ARRAY(Entry) entries;
};

static ChunkPos key_at(const Grid *grid, double x, double z) {
    return (ChunkPos){{(int32_t)floor(x / grid->edge), 0, (int32_t)floor(z / grid->edge)}};
}

void grid_remove(Grid *grid, GridSpot *spot) {
    GridColumn *column = spot->column;
    if (!column) return;
    Entry last = column->entries.items[--column->entries.count];
    column->entries.items[last.spot->index = spot->index] = last;
    *spot = (GridSpot){0};
    if (column->entries.count) return;
    ARRAY_FREE(column->entries);
    free(chunk_map_remove(&grid->columns, column->key));
}

static void enter(Grid *grid, GridSpot *spot, ChunkPos key) {
    GridColumn *column = chunk_map_get(&grid->columns, key);
    if (!column) {
        column = mem_duplicate(&(GridColumn){.key = key}, sizeof *column);
        chunk_map_put(&grid->columns, key, column);
    }
    *spot = (GridSpot){column, column->entries.count};
    ARRAY_PUSH(column->entries, (Entry){.spot = spot});
}

void grid_put(Grid *grid, GridSpot *spot, Vec3 position, void *member, uint32_t tag) {
    ChunkPos key = key_at(grid, position.x, position.z);
    if (!spot->column || !chunk_pos_equal(spot->column->key, key)) {
        grid_remove(grid, spot);
        enter(grid, spot, key);
    }
    spot->column->entries.items[spot->index] = (Entry){position, member, spot, tag};
}

static void search(const GridColumn *column, Vec3 point, double radius, GridFinds *finds) {
    ARRAY_RESERVE(*finds, finds->count + column->entries.count);
    GridFind *next = finds->items + finds->count;
    for (size_t i = 0; i < column->entries.count; i++) {
        const Entry *entry = &column->entries.items[i];
        Vec3 gap = vec3_sub(entry->position, point);
        double squared = gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
        /* Writing each and keeping some is cheaper than a branch that cannot be foreseen. */
        *next = (GridFind){entry->member, (float)squared, entry->tag};
        next += squared <= radius * radius;
    }
    finds->count = (size_t)(next - finds->items);
}

/* Asked for together, the entries come from memory together. */
static void search_all(const GridColumn *const *columns, size_t count, Vec3 point, double radius,
                       GridFinds *finds) {
    enum { EXPECTED_MAX = 8 };
    for (size_t i = 0; i < count; i++)
        mem_expect(columns[i]->entries.items, MIN(columns[i]->entries.count, EXPECTED_MAX) * sizeof(Entry));
    for (size_t i = 0; i < count; i++) search(columns[i], point, radius, finds);
}

void grid_find(const Grid *grid, Vec3 point, double radius, GridFinds *finds) {
    finds->count = 0;
    ChunkBox keys = {key_at(grid, point.x - radius, point.z - radius),
                     key_at(grid, point.x + radius, point.z + radius)};
    if (chunk_box_count(keys) > (double)grid->columns.capacity) {
        const ChunkMapSlot *slot;
        for (size_t cursor = 0; (slot = chunk_map_next(&grid->columns, &cursor));)
            search(slot->value, point, radius, finds);
        return;
    }
    enum { TOGETHER = 16 };
    const GridColumn *columns[TOGETHER];
    size_t count = 0;
    for (int32_t z = keys.min.z; z <= keys.max.z; z++)
        for (int32_t x = keys.min.x; x <= keys.max.x; x++) {
            columns[count] = chunk_map_get(&grid->columns, (ChunkPos){{x, 0, z}});
            mem_expect_line(columns[count]);
            count += columns[count] != NULL;
            if (count < TOGETHER) continue;
            search_all(columns, count, point, radius, finds);
            count = 0;
        }
    search_all(columns, count, point, radius, finds);
}

void grid_free(Grid *grid) {
    assert(!grid->columns.count);
    chunk_map_free(&grid->columns);
}
