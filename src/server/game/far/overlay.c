/* Each column adds up the marks in it layer by layer, joins like layers into runs, and keeps the runs that
 * would cover a pixel or more at its distance. */
#include "server/game/far/overlay.h"

#include <string.h>

/* Within a column; the ends are one past the last block. */
typedef struct Extent {
    int x0, x1, z0, z1;
} Extent;

/* Changed cells, in one layer of a column or in each of several. */
typedef struct Run {
    int32_t bottom, top;
    int area;
    Extent extent;
    /* The largest of its marks, which gives the colour, and the place if the rest are scattered. */
    int main_area;
    Extent main_extent;
    Cell cell, top_cell;
} Run;

typedef ARRAY(Run) Runs;

/* Indexed by Mark.is_cleared. */
typedef struct Changes {
    Runs runs[2];
    Run layers[2][CHUNK_EDGE]; /* Of the chunks at one height. */
    bool has_layers;
} Changes;

typedef struct Overlay {
    FarPos pos;
    int width;
    const FarColumn *columns;
    Changes *changes[FAR_COLUMNS]; /* NULL for none. */
    ARRAY(Changes *) touched;      /* Those that have layers. */
} Overlay;

static Extent extent_joined(Extent a, Extent b) {
    return (Extent){MIN(a.x0, b.x0), MAX(a.x1, b.x1), MIN(a.z0, b.z0), MAX(a.z1, b.z1)};
}

/* A sample gives the ground in the middle of its column. Elsewhere in it, the ground may be this far off. */
static int slack_of(int width) { return width / 2 + 1; }

/* A pit goes on through a natural hollow, but never starts with one: near the surface that is just air. */
static int top_that_counts(const Overlay *overlay, int column, int32_t chunk_bottom, const Mark *mark) {
    if (mark->cell != CELL_AIR) return mark->top;
    int64_t buried_to = (int64_t)overlay->columns[column].spans[0].top - slack_of(overlay->width) - 1;
    return (int)CLAMP(buried_to - chunk_bottom, mark->bottom, mark->top);
}

static void add_to_layers(Overlay *overlay, int column, int32_t chunk_bottom, const Mark *mark, int area,
                          Extent extent) {
    int top = top_that_counts(overlay, column, chunk_bottom, mark);
    if (top == mark->bottom) return;
    if (!overlay->changes[column]) overlay->changes[column] = mem_alloc(sizeof(Changes));
    Changes *changes = overlay->changes[column];
    if (!changes->has_layers) ARRAY_PUSH(overlay->touched, changes);
    changes->has_layers = true;
    for (int y = mark->bottom; y < top; y++) {
        Run *layer = &changes->layers[mark->is_cleared][y];
        layer->extent = layer->area ? extent_joined(layer->extent, extent) : extent;
        layer->area += area;
        if (area <= layer->main_area || mark->cell == CELL_AIR) continue;
        layer->main_area = area;
        layer->main_extent = extent;
        layer->cell = layer->top_cell = mark->cell;
    }
}

/* At the finest level a mark lies in four columns. */
static void add_mark(Overlay *overlay, BlockPos chunk_corner, const Mark *mark) {
    int width = overlay->width, edge = MIN(width, MARK_EDGE);
    int left = chunk_corner.x - far_origin(overlay->pos).x + mark->x;
    int back = chunk_corner.z - far_origin(overlay->pos).z + mark->z;
    for (int z0 = 0; z0 < MARK_EDGE; z0 += edge)
        for (int x0 = 0; x0 < MARK_EDGE; x0 += edge) {
            Extent extent = {width, 0, width, 0};
            int area = 0;
            for (int z = z0; z < z0 + edge; z++)
                for (int x = x0; x < x0 + edge; x++) {
                    if (!(mark->cells >> (z * MARK_EDGE + x) & 1)) continue;
                    int in_x = (left + x) & (width - 1), in_z = (back + z) & (width - 1);
                    extent = extent_joined(extent, (Extent){in_x, in_x + 1, in_z, in_z + 1});
                    area++;
                }
            if (area)
                add_to_layers(overlay, (back + z0) / width * FAR_EDGE + (left + x0) / width, chunk_corner.y,
                              mark, area, extent);
        }
}

static bool covers_column(const Run *run, int width) { return run->area * 2 >= width * width; }

/* A change of colour or width starts a new run only once the last is tall enough to be told apart. */
static bool continues(const Run *run, const Run *layer, int width) {
    if (run->top != layer->bottom || covers_column(run, width) != covers_column(layer, width)) return false;
    Extent a = run->extent, b = layer->extent;
    int shift = MAX(MAX(abs(a.x0 - b.x0), abs(a.x1 - b.x1)), MAX(abs(a.z0 - b.z0), abs(a.z1 - b.z1)));
    bool is_tall = (int64_t)run->top - run->bottom >= width / 2;
    return shift * 4 <= width && !(is_tall && (shift || run->cell != layer->cell));
}

static void add_layer(Runs *runs, Run layer, int width) {
    Run *run = runs->count ? &runs->items[runs->count - 1] : NULL;
    if (!run || !continues(run, &layer, width)) {
        ARRAY_PUSH(*runs, layer);
        return;
    }
    run->top = layer.top;
    run->top_cell = layer.cell;
    if (run->cell == CELL_AIR) run->cell = layer.cell;
    run->area = MAX(run->area, layer.area);
    run->extent = extent_joined(run->extent, layer.extent);
}

static void close_layers(Overlay *overlay, int32_t bottom) {
    for (size_t i = 0; i < overlay->touched.count; i++) {
        Changes *changes = overlay->touched.items[i];
        for (int kind = 0; kind < 2; kind++)
            for (int y = 0; y < CHUNK_EDGE; y++) {
                Run layer = changes->layers[kind][y];
                layer.bottom = bottom + y;
                layer.top = layer.bottom + 1;
                if (layer.area) add_layer(&changes->runs[kind], layer, overlay->width);
            }
        memset(changes->layers, 0, sizeof changes->layers);
        changes->has_layers = false;
    }
    overlay->touched.count = 0;
}

static bool has_water(const Registry *registry, const FarColumn *column) {
    return column->count > 1 && registry_block(registry, column->spans[1].side_cell)->liquid;
}

static int32_t surface_of(const Registry *registry, const FarColumn *column) {
    return column->spans[has_water(registry, column)].top;
}

/* Only what is open to the sky shows: felled woods, pits and levelled hills, but no mines. */
static void apply_cleared(const Registry *registry, FarColumn *column, const Runs *runs, int width) {
    int32_t surface = surface_of(registry, column);
    int64_t felled = 0;
    for (size_t i = 0; i < runs->count; i++) {
        const Run *run = &runs->items[i];
        if (run->top > surface) felled += ((int64_t)run->top - MAX(run->bottom, surface)) * run->area;
    }
    if (felled > (int64_t)width * width) column->count = 1 + has_water(registry, column);
    for (size_t i = runs->count; i-- > 0;) {
        const Run *run = &runs->items[i];
        if (!covers_column(run, width) || run->bottom >= surface || run->top < surface - slack_of(width))
            continue;
        surface = run->bottom;
        Cell wall = column->spans[0].side_cell;
        bool reaches_ground = surface < column->spans[0].top;
        far_column_put(column, (FarSpan){.bottom = surface, .top = WORLD_LIMIT});
        if (!reaches_ground) continue;
        bool was_ground = block_is_opaque(registry_block(registry, run->cell));
        column->spans[0].top_cell = column->spans[0].side_cell = was_ground ? run->cell : wall;
    }
}

/* The box around a path, or around a few posts, would be mostly air. */
static Extent outline_of(const Run *run) {
    int across = run->extent.x1 - run->extent.x0, along = run->extent.z1 - run->extent.z0;
    bool is_flat = ((int64_t)run->top - run->bottom) * 4 < MIN(across, along);
    bool is_scattered = is_flat ? run->area * 3 < across * along : run->area * 2 < MAX(across, along);
    return is_scattered ? run->main_extent : run->extent;
}

static void apply_built(const Registry *registry, FarColumn *column, const Run *run, int32_t surface,
                        int width) {
    Extent outline = outline_of(run);
    FarSpan span = {run->bottom,
                    run->top,
                    run->top_cell,
                    run->cell,
                    {(uint8_t)outline.x0, (uint8_t)(width - outline.x1), (uint8_t)outline.z0,
                     (uint8_t)(width - outline.z1)}};
    /* Paving and the like take the place of the ground, which has no gaps. */
    if (covers_column(run, width) && run->top <= surface) memset(span.inset, 0, sizeof span.inset);
    if (far_span_is_narrow(span)) span.bottom = MAX(span.bottom, surface);
    if (span.top < surface || span.top <= span.bottom) return;
    int64_t across = outline.x1 - outline.x0, along = outline.z1 - outline.z0;
    int64_t face = MAX(across * along, ((int64_t)span.top - span.bottom) * MAX(across, along));
    if (face * 32 < (int64_t)width * width) return;
    bool is_first = column->spans[column->count - 1].bottom <= surface;
    if (is_first && span.bottom > surface && span.bottom <= surface + slack_of(width) &&
        !has_water(registry, column))
        span.bottom = surface;
    /* A shed does not fell the wood that hides it. */
    const FarSpan *highest = &column->spans[column->count - 1];
    if (far_span_is_narrow(span) && span.top <= highest->top && across * along * 4 < (int64_t)width * width)
        return;
    far_column_put(column, span);
}

static int lower_first(const void *left, const void *right) {
    ChunkPos a = (*(Imprint *const *)left)->pos, b = (*(Imprint *const *)right)->pos;
    return a.y != b.y ? a.y - b.y : a.z != b.z ? a.z - b.z : a.x - b.x;
}

void overlay_imprints(const Registry *registry, FarPos pos, ImprintList *imprints, FarColumn *columns) {
    if (!imprints->count) return;
    qsort(imprints->items, imprints->count, ARRAY_ITEM_SIZE(*imprints), lower_first);
    Overlay overlay = {.pos = pos, .width = 1 << pos.level, .columns = columns};
    for (size_t i = 0; i < imprints->count; i++) {
        const Imprint *imprint = imprints->items[i];
        BlockPos corner = chunk_origin(imprint->pos);
        for (size_t at = 0; at < imprint->count; at++) add_mark(&overlay, corner, &imprint->marks[at]);
        if (i + 1 == imprints->count || imprints->items[i + 1]->pos.y != imprint->pos.y)
            close_layers(&overlay, corner.y);
    }
    for (int i = 0; i < FAR_COLUMNS; i++) {
        Changes *changes = overlay.changes[i];
        if (!changes) continue;
        apply_cleared(registry, &columns[i], &changes->runs[true], overlay.width);
        int32_t surface = surface_of(registry, &columns[i]);
        const Runs *built = &changes->runs[false];
        for (size_t at = 0; at < built->count; at++)
            apply_built(registry, &columns[i], &built->items[at], surface, overlay.width);
        for (int kind = 0; kind < 2; kind++) ARRAY_FREE(changes->runs[kind]);
        free(changes);
    }
    ARRAY_FREE(overlay.touched);
}
