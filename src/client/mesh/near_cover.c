#include "client/mesh/near_cover.h"

typedef struct CoveredColumn {
    ARRAY(int32_t) ys; /* Of its chunks, the highest first. */
    int32_t lowest_sky;
} CoveredColumn;

static void free_column(CoveredColumn *column) {
    free(column->ys.items);
    free(column);
}

void near_cover_free(NearCover *cover) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&cover->columns, &cursor));) free_column(slot->value);
    chunk_map_free(&cover->columns);
}

static int32_t lowest_sky(const ClientWorld *world, ChunkPos column) {
    const HeldColumn *held = chunk_map_get(&world->columns, column);
    return held ? held->lowest_sky : INT32_MIN;
}

void near_cover_note(NearCover *cover, const ClientWorld *world, ChunkPos pos, bool is_ready) {
    CoveredColumn *column = chunk_map_get(&cover->columns, chunk_column(pos));
    if (!column) chunk_map_put(&cover->columns, chunk_column(pos), column = mem_alloc(sizeof *column));
    size_t at = 0;
    while (at < column->ys.count && column->ys.items[at] > pos.y) at++;
    if (at < column->ys.count && column->ys.items[at] == pos.y) ARRAY_REMOVE(column->ys, at, 1);
    if (is_ready) {
        ARRAY_PUSH(column->ys, pos.y);
        for (size_t i = column->ys.count - 1; i > at; i--) column->ys.items[i] = column->ys.items[i - 1];
        column->ys.items[at] = pos.y;
        column->lowest_sky = lowest_sky(world, chunk_column(pos));
    }
    if (!column->ys.count) free_column(chunk_map_remove(&cover->columns, chunk_column(pos)));
}

FarCut near_cover_of_column(const NearCover *cover, NearView view, ChunkPos column) {
    const CoveredColumn *covered = chunk_map_get(&cover->columns, column);
    double gap = far_tile_distance((FarPos){column.x, column.z, 0}, view.eyes);
    if (!covered || gap > view.distance) return (FarCut){0};
    double reach = sqrt(view.distance * view.distance - gap * gap);
    int32_t first = (int32_t)ceil((view.eyes.y - reach) / CHUNK_EDGE) - 1,
            last = (int32_t)floor((view.eyes.y + reach) / CHUNK_EDGE);
    const int32_t *y = covered->ys.items, *end = y + covered->ys.count;
    while (y<end && * y> last) y++;
    if (y == end || *y < first) return (FarCut){0};
    int32_t high = *y + 1;
    while (*y > first && y + 1 < end && y[1] == *y - 1) y++;
    int32_t low = *y * CHUNK_EDGE < covered->lowest_sky ? first : *y;
    return (FarCut){low * CHUNK_EDGE, high * CHUNK_EDGE};
}

/* What all the columns of a square share. */
static FarCut cut_of_square(const NearCover *cover, NearView view, ChunkPos corner, int edge) {
    FarCut shared = {INT32_MIN, INT32_MAX};
    for (int i = 0; i < edge * edge; i++) {
        FarCut cut =
            near_cover_of_column(cover, view, (ChunkPos){{corner.x + i % edge, 0, corner.z + i / edge}});
        shared = (FarCut){MAX(shared.low, cut.low), MIN(shared.high, cut.high)};
        if (shared.low >= shared.high) return (FarCut){0};
    }
    return shared;
}

bool near_cover_cuts(const NearCover *cover, NearView view, FarPos area, FarCuts *cuts) {
    if (far_tile_distance(area, view.eyes) > view.distance) return false;
    ChunkPos corner = block_chunk(far_origin(area));
    int chunks = 1 << area.level, squares = MIN(chunks, FAR_PATCH_EDGE);
    int square_chunks = chunks / squares, square_columns = FAR_PATCH_EDGE / squares;
    bool any = false;
    for (int z = 0; z < squares; z++)
        for (int x = 0; x < squares; x++) {
            ChunkPos square = {{corner.x + x * square_chunks, 0, corner.z + z * square_chunks}};
            FarCut cut = cut_of_square(cover, view, square, square_chunks);
            any |= cut.low < cut.high;
            for (int row = z * square_columns; row < (z + 1) * square_columns; row++)
                for (int i = 0; i < square_columns; i++)
                    cuts->columns[row * FAR_PATCH_EDGE + x * square_columns + i] = cut;
        }
    return any;
}
