#include "client/mesh/far_column.h"

#include "common/base/random.h"

#include <string.h>

/* Shades are in 256ths, and come in few steps so that quads can merge. */
enum { SHADE_STEP = 12, HOLLOW_STEPS_MAX = 4, UNDER_COVER = 180, FOLIAGE_SHADE = 252 };
enum { COVER_DEPTH = 4 };

static const FarLook *look_of(FarLooks looks, Cell cell) {
    return &looks.items[cell < looks.count ? cell : 0];
}

static uint32_t shaded(uint32_t colour, int shade) {
    uint32_t factor = (uint32_t)shade;
    return ((colour & 0xff00ff) * factor >> 8 & 0xff00ff) | ((colour & 0xff00) * factor >> 8 & 0xff00);
}

static float channel(uint32_t colour, int index) { return (float)(colour >> 8 * index & 255) / 255; }

/* What shaders/terrain.frag makes of water over its bed, in the steps that the near mesher sounds it in. */
static uint32_t water_colour(uint32_t water, uint32_t bed, int64_t depth) {
    static const float SHALLOW[3] = {0.7F, 1.75F, 1.3F}, DEEP[3] = {0.42F, 0.8F, 0.9F};
    /* From afar the bed is seen at a slant, through more water than lies over it. */
    static const float BED[3] = {0.7F, 0.9F, 1.1F};
    static const struct {
        int least_depth;
        float deepness, bed_light;
    } STEPS[] = {
        {11, 1, 0.08F}, {7, 1, 0.15F}, {4, 0.8F, 0.3F}, {2, 0.53F, 0.55F}, {INT32_MIN, 0.27F, 0.75F}};
    size_t step = 0;
    while (depth < STEPS[step].least_depth) step++;
    float deep = STEPS[step].deepness, opacity = 0.36F + 0.52F * deep * (0.3F + 0.7F * deep);
    float watery = fminf(channel(water, 1) - channel(water, 0), channel(water, 2) - channel(water, 1)) * 10;
    watery = CLAMP(watery, 0, 1);
    opacity = fmaxf(opacity, 0.85F * (1 - watery));
    uint32_t colour = 0;
    for (int i = 0; i < 3; i++) {
        float tint =
            (1.15F - 0.35F * deep) * (1 - watery) + (SHALLOW[i] + (DEEP[i] - SHALLOW[i]) * deep) * watery;
        float value = channel(water, i) * tint * opacity +
                      channel(bed, i) * BED[i] * STEPS[step].bed_light * (1 - opacity);
        colour |= (uint32_t)(fminf(value, 1) * 255) << 8 * i;
    }
    return colour;
}

static int64_t ground_at(const FarTile *tile, int x, int z) {
    return tile->spans[tile->first[CLAMP(z, 0, FAR_EDGE - 1) * FAR_EDGE + CLAMP(x, 0, FAR_EDGE - 1)]].top;
}

static uint32_t slope_bits(int64_t rise, int at, int level) {
    int run = (at == 0 || at == FAR_EDGE - 1 ? 1 : 2) << level;
    return (uint32_t)(8 + CLAMP(rise * 4 / run, -7, 7));
}

/* Ground is darker in a hollow, and on a slope, whose steps shade each other. */
static void shade_ground(FarPart *part, const FarTile *tile, int x, int z, bool in_shade) {
    int level = tile->pos.level;
    int64_t beside[4] = {ground_at(tile, x - 1, z), ground_at(tile, x + 1, z), ground_at(tile, x, z - 1),
                         ground_at(tile, x, z + 1)};
    int64_t walls = 0;
    for (int i = 0; i < 4; i++) walls += MAX(beside[i] - part->top, 0);
    int shade = 256 - SHADE_STEP * (int)MIN(walls * 3 >> level, HOLLOW_STEPS_MAX);
    if (in_shade) shade = UNDER_COVER;
    uint32_t slope = slope_bits(beside[1] - beside[0], x, level) | slope_bits(beside[3] - beside[2], z, level)
                                                                       << 4;
    part->above = (FarPaint){shaded(part->above.bits, shade) | slope << 24, FAR_GROUND};
    part->beside = (FarPaint){shaded(part->beside.bits, in_shade ? shade : 256) | slope << 24, FAR_GROUND};
}

/* No two crowns are quite alike, without which a forest would be a green plain. */
static void shade_foliage(FarPart *part, FarPos pos, int x, int z) {
    uint64_t chance = random_at(0, pos.x * FAR_EDGE + x, pos.level, pos.z * FAR_EDGE + z);
    int shade = FOLIAGE_SHADE - SHADE_STEP * (int)(chance % 3);
    part->above.bits = shaded(part->above.bits, shade);
    part->beside = (FarPaint){shaded(part->beside.bits, shade), FAR_FOLIAGE};
}

/* Light comes in from the sides under what is narrow or high. */
static bool is_covered(const FarSpan *spans, int count) {
    for (int i = 1; i < count; i++)
        if (!far_span_is_narrow(spans[i])) return (int64_t)spans[i].bottom - spans[0].top < CHUNK_EDGE;
    return false;
}

static FarPart plain_part(FarSpan span, FarLooks looks) {
    const FarLook *top = look_of(looks, span.top_cell), *side = look_of(looks, span.side_cell);
    FarPart part = {.bottom = span.bottom,
                    .top = span.top,
                    .above = {top->top, top->glows ? FAR_GLOWING : FAR_PLAIN},
                    .beside = {side->side, side->glows ? FAR_GLOWING : FAR_PLAIN},
                    .is_narrow = far_span_is_narrow(span)};
    memcpy(part.inset, span.inset, sizeof part.inset);
    return part;
}

void far_column_paint(PaintedColumn *column, const FarTile *tile, int x, int z, FarLooks looks) {
    const FarSpan *spans = &tile->spans[tile->first[z * FAR_EDGE + x]];
    int count = tile->first[z * FAR_EDGE + x + 1] - tile->first[z * FAR_EDGE + x];
    column->count = 0;
    for (int i = 0; i < count; i++) {
        FarPart part = plain_part(spans[i], looks);
        const FarLook *look = look_of(looks, spans[i].top_cell);
        if (look->is_water) {
            uint32_t bed = i ? look_of(looks, spans[i - 1].top_cell)->top : 0;
            part.above = (FarPaint){water_colour(look->top, bed, (int64_t)part.top - part.bottom), FAR_WATER};
            part.beside = part.above;
            if (i == 1 && part.bottom == spans[0].top && !part.is_narrow) {
                part.bottom = spans[0].bottom;
                column->count = 0;
            }
        } else if (i == 0 && part.above.kind == FAR_PLAIN && part.beside.kind == FAR_PLAIN) {
            shade_ground(&part, tile, x, z, is_covered(spans, count));
        } else if (look->is_foliage && !look->glows) {
            shade_foliage(&part, tile->pos, x, z);
        }
        column->parts[column->count++] = part;
    }
    column->ground = column->parts[0].top;
    /* No turf or sand holds on a slope as steep as this. A side that differs from the top is a cliff's. */
    bool is_cover = spans[0].top_cell == spans[0].side_cell && column->parts[0].beside.kind != FAR_GLOWING;
    column->rock_top = is_cover ? spans[0].top - COVER_DEPTH - (2 << tile->pos.level) : INT32_MIN;
}

void far_column_cut(PaintedColumn *column, FarCut cut) {
    cut.low = MAX(cut.low, FAR_BOTTOMLESS + 1);
    if (cut.low >= cut.high) return;
    PaintedColumn whole = *column;
    column->count = 0;
    for (const FarPart *part = whole.parts; part < whole.parts + whole.count; part++) {
        if (part->bottom < cut.low) {
            FarPart *below = &column->parts[column->count++];
            *below = *part;
            below->top = MIN(part->top, cut.low);
            if (below->top < (int64_t)whole.ground - FAR_BURIED_DEPTH)
                below->above =
                    (FarPaint){far_column_side(&whole, part, below->top).bits & 0xffffff, FAR_BURIED};
        }
        if (part->top > cut.high) {
            FarPart *above = &column->parts[column->count++];
            *above = *part;
            above->bottom = MAX(part->bottom, cut.high);
        }
    }
}
