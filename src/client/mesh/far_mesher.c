#include "client/mesh/far_mesher.h"

#include "client/mesh/far_column.h"

#include <string.h>

enum {
    EDGE = FAR_PATCH_EDGE,
    COLUMNS = EDGE * EDGE,
    /* A wall that is higher than this many quads is beyond any view. */
    WALL_QUADS_MAX = 8,
};

typedef struct Patch {
    BlockPos origin;
    int level;
    PaintedColumn columns[COLUMNS];
    FarLayout layout;
    ARRAY(FarQuad) quads;
} Patch;

static FarPaint buried(FarPaint paint) { return (FarPaint){paint.bits & 0xffffff, FAR_BURIED}; }

static FarQuad quad_of(BlockPos corner, int width, int length, Face face, FarPaint paint) {
    return (FarQuad){(uint16_t)corner.x, (uint16_t)corner.z, corner.y,
                     far_quad_shape(width, length, face, paint.kind), paint.bits};
}

static BlockPos corner_of(const Patch *patch, int x, int32_t y, int z) {
    return (BlockPos){{patch->origin.x + (x << patch->level), y, patch->origin.z + (z << patch->level)}};
}

static FarPaint underside(const PaintedColumn *column, const FarPart *part) {
    if (part->bottom < column->ground) return buried(far_column_side(column, part, part->bottom));
    return (FarPaint){part->beside.bits & 0xffffff,
                      part->beside.kind == FAR_GLOWING ? FAR_GLOWING : FAR_PLAIN};
}

/* One top or bottom that shows, until it is merged. */
typedef struct Lid {
    int32_t y;
    FarPaint paint;
    bool shows;
} Lid;

static bool lids_match(const Lid *a, const Lid *b) {
    return b->shows && a->y == b->y && a->paint.bits == b->paint.bits && a->paint.kind == b->paint.kind;
}

static Lid lid_of(const PaintedColumn *column, int index, Face face) {
    const FarPart *part = &column->parts[index];
    if (index >= column->count || part->is_narrow) return (Lid){0};
    if (face == FACE_BOTTOM)
        return (Lid){part->bottom, underside(column, part),
                     index > 0 && (part[-1].top < part->bottom || part[-1].is_narrow)};
    return (Lid){part->top, part->above,
                 index + 1 == column->count || part[1].bottom > part->top || part[1].is_narrow};
}

static bool row_matches(const Lid *first, const Lid *row, int width) {
    for (int i = 0; i < width; i++)
        if (!lids_match(first, &row[i])) return false;
    return true;
}

static void add_lids(Patch *patch, int index, Face face) {
    Lid lids[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) lids[i] = lid_of(&patch->columns[i], index, face);
    for (int at = 0; at < COLUMNS; at++) {
        Lid first = lids[at];
        if (!first.shows) continue;
        int x = at % EDGE, z = at / EDGE, width = 1, length = 1;
        while (x + width < EDGE && lids_match(&first, &lids[at + width])) width++;
        while (z + length < EDGE && row_matches(&first, &lids[at + length * EDGE], width)) length++;
        for (int row = 0; row < length; row++)
            for (int i = 0; i < width; i++) lids[at + row * EDGE + i].shows = false;
        ARRAY_PUSH(patch->quads, quad_of(corner_of(patch, x, first.y, z), width << patch->level,
                                         length << patch->level, face, first.paint));
    }
}

/* A row of upright faces in one plane. The quads from `first` on are those that it has made. */
typedef struct Wall {
    Face face;
    BlockPos corner; /* Of the face that is next. */
    int width;
    size_t first;
} Wall;

static void widen_or_add(Patch *patch, const Wall *wall, FarQuad quad) {
    uint16_t start = wall->face / 2 ? quad.x : quad.z;
    for (FarQuad *old = patch->quads.items + patch->quads.count; old > patch->quads.items + wall->first;) {
        old--;
        if (old->top != quad.top || old->paint != quad.paint || (old->shape ^ quad.shape) >> 12) continue;
        if ((uint16_t)((wall->face / 2 ? old->x : old->z) + far_quad_width(*old)) != start) break;
        old->shape += (uint32_t)wall->width;
        return;
    }
    ARRAY_PUSH(patch->quads, quad);
}

static void add_upright(Patch *patch, const Wall *wall, int64_t bottom, int64_t top, FarPaint paint) {
    for (int i = 0; top > bottom && i < WALL_QUADS_MAX; i++, top -= FAR_QUAD_LENGTH_MAX) {
        BlockPos corner = {{wall->corner.x, (int32_t)top, wall->corner.z}};
        widen_or_add(
            patch, wall,
            quad_of(corner, wall->width, (int)MIN(top - bottom, FAR_QUAD_LENGTH_MAX), wall->face, paint));
    }
}

/* Adds a stretch of a part's side, in as many pieces as it has paints. */
static void add_strata(Patch *patch, const Wall *wall, const PaintedColumn *column, const FarPart *part,
                       int64_t bottom, int64_t top, int64_t buried_to) {
    while (top > bottom) {
        int64_t next = bottom;
        if (top > buried_to) next = MAX(next, buried_to);
        if (top > column->rock_top) next = MAX(next, column->rock_top);
        FarPaint paint = far_column_side(column, part, top);
        add_upright(patch, wall, next, top, top > buried_to ? paint : buried(paint));
        top = next;
    }
}

/* Adds what `other` does not hide of a column's side. */
static void add_side(Patch *patch, const Wall *wall, const PaintedColumn *column,
                     const PaintedColumn *other) {
    int64_t buried_to = (int64_t)MIN(column->ground, other->ground) - FAR_BURIED_DEPTH;
    for (const FarPart *part = column->parts; part < column->parts + column->count; part++) {
        int64_t bottom = MAX(part->bottom, other->parts[0].top);
        for (int i = 1; !part->is_narrow && bottom < part->top && i <= other->count; i++) {
            if (i < other->count && other->parts[i].is_narrow) continue;
            int64_t top = i < other->count ? MIN(part->top, other->parts[i].bottom) : part->top;
            add_strata(patch, wall, column, part, bottom, top, buried_to);
            if (i < other->count) bottom = MAX(bottom, other->parts[i].top);
        }
    }
}

/* Notes the rim, and returns a column that stands in for all that is beyond it. */
static PaintedColumn find_rim(Patch *patch, Face face, int start, int stride) {
    PaintedColumn beyond = {.count = 1, .ground = INT32_MAX, .parts[0].top = INT32_MAX};
    for (int i = 0; i < EDGE; i++) {
        const PaintedColumn *column = &patch->columns[start + i * stride];
        beyond.ground = MIN(beyond.ground, column->ground);
        if (column->parts[0].top > beyond.parts[0].top) continue;
        beyond.parts[0].top = column->parts[0].top;
        patch->layout.rims[face] = (FarRim){column->parts[0].top, column->parts[0].beside.bits & 0xffffff,
                                            MIN(column->rock_top, column->parts[0].top)};
    }
    return beyond;
}

static void add_sides(Patch *patch, Face face) {
    int positive = (int)face % 2, across = face / 2 ? EDGE : 1, along = face / 2 ? 1 : EDGE;
    int rim = positive * (EDGE - 1), step = positive ? across : -across;
    PaintedColumn beyond = find_rim(patch, face, rim * across, along);
    for (int row = 0; row < EDGE; row++) {
        Wall wall = {face, .width = 1 << patch->level, .first = patch->quads.count};
        for (int i = 0; i < EDGE; i++) {
            const PaintedColumn *column = &patch->columns[row * across + i * along];
            wall.corner =
                face / 2 ? corner_of(patch, i, 0, row + positive) : corner_of(patch, row + positive, 0, i);
            add_side(patch, &wall, column, row == rim ? &beyond : column + step);
        }
    }
}

static void add_box(Patch *patch, int at, const FarPart *part) {
    BlockPos least = corner_of(patch, at % EDGE, part->top, at / EDGE);
    least.x += part->inset[0];
    least.z += part->inset[2];
    int sizes[3] = {(1 << patch->level) - part->inset[0] - part->inset[1], 0,
                    (1 << patch->level) - part->inset[2] - part->inset[3]};
    const PaintedColumn *column = &patch->columns[at];
    if (part + 1 == column->parts + column->count || part[1].bottom > part->top || part[1].is_narrow)
        ARRAY_PUSH(patch->quads, quad_of(least, sizes[0], sizes[2], FACE_TOP, part->above));
    least.y = part->bottom;
    if (part[-1].top < part->bottom || part[-1].is_narrow)
        ARRAY_PUSH(patch->quads, quad_of(least, sizes[0], sizes[2], FACE_BOTTOM, underside(column, part)));
    for (int axis = 0; axis < 3; axis += 2)
        for (int positive = 0; positive < 2; positive++) {
            Wall wall = {(Face)(2 * axis + positive), least, sizes[2 - axis], patch->quads.count};
            wall.corner.axis[axis] += positive * sizes[axis];
            add_upright(patch, &wall, part->bottom, part->top, part->beside);
        }
}

static int32_t solid_height(const PaintedColumn *column) {
    const FarPart *part = column->parts;
    while (part + 1 < column->parts + column->count && part[1].bottom == part->top && !part[1].is_narrow)
        part++;
    return part->top;
}

/* Returns the most parts in a column. */
static int survey(Patch *patch) {
    enum { SQUARE = EDGE / FAR_SQUARES };
    FarLayout *layout = &patch->layout;
    layout->lowest = INT32_MAX;
    layout->highest = INT32_MIN;
    for (size_t i = 0; i < COUNT_OF(layout->solid_to); i++) layout->solid_to[i] = INT32_MAX;
    int most = 0;
    for (int at = 0; at < COLUMNS; at++) {
        const PaintedColumn *column = &patch->columns[at];
        int32_t *solid_to = &layout->solid_to[at / EDGE / SQUARE * FAR_SQUARES + at % EDGE / SQUARE];
        int32_t height = solid_height(column);
        *solid_to = MIN(*solid_to, height);
        layout->lowest = MIN(layout->lowest, column->parts[0].top);
        layout->highest = MAX(layout->highest, column->parts[column->count - 1].top);
        most = MAX(most, column->count);
    }
    return most;
}

static int place_of(const FarLayout *layout, FarQuad quad) {
    Face face = far_quad_face(quad);
    int group = face == FACE_TOP && far_quad_kind(quad) == FAR_WATER ? FAR_GROUP_WATER : (int)face;
    return group * FAR_BANDS + far_layout_band(layout, quad.top);
}

static FarMesh sorted(const Patch *patch) {
    FarMesh mesh = {patch->layout, mem_resize(NULL, patch->quads.count * sizeof(FarQuad))};
    uint32_t *starts = mesh.layout.starts, next[COUNT_OF(mesh.layout.starts)];
    for (size_t i = 0; i < patch->quads.count; i++)
        starts[place_of(&mesh.layout, patch->quads.items[i]) + 1]++;
    for (size_t i = 1; i < COUNT_OF(next); i++) starts[i] += starts[i - 1];
    memcpy(next, starts, sizeof next);
    for (size_t i = 0; i < patch->quads.count; i++)
        mesh.quads[next[place_of(&mesh.layout, patch->quads.items[i])]++] = patch->quads.items[i];
    return mesh;
}

FarMesh far_mesh(const FarTile *tile, int quadrant, const FarCuts *cuts, FarLooks looks) {
    Patch *patch = mem_alloc(sizeof *patch);
    patch->origin = far_origin(far_child(tile->pos, quadrant));
    patch->level = tile->pos.level;
    for (int at = 0; at < COLUMNS; at++) {
        far_column_paint(&patch->columns[at], tile, quadrant % 2 * EDGE + at % EDGE,
                         quadrant / 2 * EDGE + at / EDGE, looks);
        if (cuts) far_column_cut(&patch->columns[at], cuts->columns[at]);
    }
    for (int index = survey(patch); index-- > 0;) {
        add_lids(patch, index, FACE_TOP);
        if (index) add_lids(patch, index, FACE_BOTTOM);
    }
    for (Face face = 0; face < FACE_COUNT; face++)
        if (face / 2 != 1) add_sides(patch, face);
    for (int at = 0; at < COLUMNS; at++)
        for (int i = 1; i < patch->columns[at].count; i++)
            if (patch->columns[at].parts[i].is_narrow) add_box(patch, at, &patch->columns[at].parts[i]);
    FarMesh mesh = sorted(patch);
    free(patch->quads.items);
    free(patch);
    return mesh;
}
