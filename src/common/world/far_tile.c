#include "common/world/far_tile.h"

#include <string.h>

double far_tile_distance(FarPos pos, Vec3 point) {
    double half = far_tile_blocks(pos.level) / 2.0;
    double x = fabs((pos.x * 2.0 + 1) * half - point.x) - half,
           z = fabs((pos.z * 2.0 + 1) * half - point.z) - half;
    x = MAX(x, 0);
    z = MAX(z, 0);
    return sqrt(x * x + z * z);
}

int32_t far_view_reach(FarView view, int level) {
    return MIN((int32_t)view.distance, (int32_t)view.detail * far_tile_blocks(level));
}

int far_view_coarsest(FarView view) {
    int level = FAR_LEVEL_MIN;
    while (level < FAR_LEVEL_MAX && far_view_reach(view, level) < (int32_t)view.distance) level++;
    return level;
}

int far_view_finest(FarView view, int view_distance) {
    int level = FAR_LEVEL_MIN, coarsest = far_view_coarsest(view);
    while (level < coarsest && far_view_reach(view, level) <= view_distance) level++;
    return level;
}

FarTile *far_tile_pack(FarPos pos, const FarColumn *columns) {
    size_t count = 0;
    for (int i = 0; i < FAR_COLUMNS; i++) count += (size_t)columns[i].count;
    FarTile *tile = mem_alloc(sizeof *tile + count * sizeof(FarSpan));
    tile->pos = pos;
    for (int i = 0; i < FAR_COLUMNS; i++) {
        memcpy(&tile->spans[tile->first[i]], columns[i].spans, (size_t)columns[i].count * sizeof(FarSpan));
        tile->first[i + 1] = (uint16_t)(tile->first[i] + columns[i].count);
    }
    return tile;
}

FarTile *far_tile_copy(const FarTile *tile) {
    return mem_duplicate(tile, sizeof *tile + tile->first[FAR_COLUMNS] * sizeof(FarSpan));
}

static int64_t height_of(FarSpan span) { return (int64_t)span.top - span.bottom; }

/* The taller part decides the sides. */
static void join_with_next(FarSpan *spans, size_t *count, size_t index) {
    FarSpan lower = spans[index], upper = spans[index + 1];
    Cell side = height_of(lower) > height_of(upper) ? lower.side_cell : upper.side_cell;
    spans[index] = (FarSpan){lower.bottom, upper.top, upper.top_cell, side, {0}};
    for (int i = 0; i < 4; i++) spans[index].inset[i] = MIN(lower.inset[i], upper.inset[i]);
    mem_remove(spans, count, index + 1, 1, sizeof *spans);
}

/* Over how many blocks of height the two would look different as one. */
static int64_t cost_of_joining(FarSpan lower, FarSpan upper) {
    bool same_width = !memcmp(lower.inset, upper.inset, sizeof lower.inset);
    if (!same_width && lower.bottom == FAR_BOTTOMLESS) return INT64_MAX;
    bool alike = same_width && lower.side_cell == upper.side_cell;
    return (int64_t)upper.bottom - lower.top + (alike ? 0 : MIN(height_of(lower), height_of(upper)));
}

void far_column_put(FarColumn *column, FarSpan span) {
    span.bottom = MAX(span.bottom, FAR_BOTTOMLESS + 1);
    if (span.top <= span.bottom) return;
    FarSpan spans[FAR_SPANS_MAX + 2];
    size_t count = 0;
    for (int i = 0; i < column->count && column->spans[i].bottom < span.bottom; i++) {
        FarSpan below = column->spans[i];
        if (below.top > span.bottom) below.top_cell = below.side_cell;
        below.top = MIN(below.top, span.bottom);
        spans[count++] = below;
    }
    if (span.top_cell != CELL_AIR) spans[count++] = span;
    for (int i = 0; i < column->count; i++) {
        FarSpan above = column->spans[i];
        above.bottom = MAX(above.bottom, span.top);
        if (above.top > above.bottom) spans[count++] = above;
    }
    while (count > 1) {
        size_t cheapest = 0;
        for (size_t i = 1; i + 1 < count; i++)
            if (cost_of_joining(spans[i], spans[i + 1]) <
                cost_of_joining(spans[cheapest], spans[cheapest + 1]))
                cheapest = i;
        if (count <= FAR_SPANS_MAX && cost_of_joining(spans[cheapest], spans[cheapest + 1])) break;
        join_with_next(spans, &count, cheapest);
    }
    column->count = (int)count;
    memcpy(column->spans, spans, count * sizeof *spans);
}
