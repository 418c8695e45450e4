#include "client/render/occlusion.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Nothing nearer than this hides anything. It lies beyond the camera's near plane. */
#define NEAR_DEPTH 0.125F
/* A quad is compared with its own depth, which a compiler may round differently the second time. */
#define OWN_DEPTH_SLACK 1.00001F
/* A pixel this near the cut between two triangles may go to either. */
#define DIAGONAL_DOUBT_PIXELS 0.06F

enum { LANES = 4 };

typedef float Lanes __attribute__((vector_size(4 * LANES)));
typedef int32_t IntLanes __attribute__((vector_size(4 * LANES)));

static const Lanes LANE_NUMBERS = {0, 1, 2, 3};

/* The pixels to try: strips of LANES columns, and rows. Both ends are included. */
typedef struct Reach {
    int32_t first_strip, last_strip, first_row, last_row;
} Reach;

/* A quad on the screen, as three functions of a pixel, each with factors for x, y and 1. `nearness` is one
 * over the depth of its plane, and the pixel is on the quad where neither of the others is greater in size.
 * So there are no edges to set up, and none to clip. */
typedef struct Footprint {
    Lanes nearness, wide, high;
    Reach reach;
} Footprint;

typedef struct Contender {
    Footprint footprint;
    uint32_t number;
} Contender;

/* Points, as the pixel's column and row, both times the depth; and the depth. */
typedef struct Projected {
    Lanes x, y, depth;
} Projected;

struct Occlusion {
    PixelSize size;
    mat3 projection; /* From a place to a Projected. */
    Lanes rays[3];   /* Each axis of the ray through a pixel, to a depth of 1, with factors for x, y and 1. */
    float safe_range; /* What is on the screen and farther than this is deeper than NEAR_DEPTH. */
    Lanes *nearness;  /* Strip by strip, so that a small quad lies in few cache lines. 0 is nothing. */
    ARRAY(Contender) contenders;
    ARRAY(Shown) shown;
};

static inline Lanes all(float value) { return (Lanes){value, value, value, value}; }

static inline Lanes where(IntLanes chosen, Lanes values) { return (Lanes)(chosen & (IntLanes)values); }

static inline Lanes size_of(Lanes values) { return (Lanes)((IntLanes)values & INT32_MAX); }

#ifdef __SSE2__
static inline Lanes least(Lanes a, Lanes b) { return _mm_min_ps(a, b); }
static inline Lanes most(Lanes a, Lanes b) { return _mm_max_ps(a, b); }
static inline unsigned bits_of(IntLanes chosen) { return (unsigned)_mm_movemask_ps((Lanes)chosen); }
#else
static inline Lanes least(Lanes a, Lanes b) { return where(a < b, a) + where(~(a < b), b); }
static inline Lanes most(Lanes a, Lanes b) { return where(a > b, a) + where(~(a > b), b); }
static inline unsigned bits_of(IntLanes chosen) {
    return (unsigned)((chosen[0] & 1) | (chosen[1] & 2) | (chosen[2] & 4) | (chosen[3] & 8));
}
#endif

static inline Lanes to_floats(IntLanes values) { return __builtin_convertvector(values, Lanes); }

Occlusion *occlusion_create(void) { return mem_alloc(sizeof(Occlusion)); }

void occlusion_destroy(Occlusion *occlusion) {
    if (!occlusion) return;
    free(occlusion->nearness);
    free(occlusion->contenders.items);
    free(occlusion->shown.items);
    free(occlusion);
}

static void clear(Occlusion *occlusion, PixelSize size) {
    size_t rows = (size_t)size.height, count = (size_t)(size.width + LANES - 1) / LANES * rows;
    if (size.width != occlusion->size.width || size.height != occlusion->size.height)
        occlusion->nearness = mem_resize(occlusion->nearness, count * sizeof(Lanes));
    occlusion->size = size;
    memset(occlusion->nearness, 0, count * sizeof(Lanes));
    Lanes beyond_edge = where(LANE_NUMBERS > (float)((size.width - 1) % LANES), all(INFINITY));
    for (size_t at = count - rows; at < count; at++) occlusion->nearness[at] = beyond_edge;
}

void occlusion_begin(Occlusion *occlusion, mat4 view_projection, PixelSize size) {
    clear(occlusion, size);
    occlusion->contenders.count = occlusion->shown.count = 0;
    float half[2] = {(float)size.width / 2, (float)size.height / 2};
    for (int a = 0; a < 3; a++) {
        float depth = occlusion->projection[a][2] = view_projection[a][3];
        for (int i = 0; i < 2; i++)
            occlusion->projection[a][i] = view_projection[a][i] * half[i] + depth * (half[i] - 0.5F);
    }
    mat3 inverse;
    glm_mat3_inv(occlusion->projection, inverse);
    for (int a = 0; a < 3; a++) occlusion->rays[a] = (Lanes){inverse[0][a], inverse[1][a], inverse[2][a]};
    occlusion->safe_range = NEAR_DEPTH * glm_vec3_norm(inverse[2]);
}

static inline Projected moved(const Occlusion *occlusion, Projected from, int axis, Lanes blocks) {
    const float *step = occlusion->projection[axis];
    return (Projected){from.x + blocks * step[0], from.y + blocks * step[1], from.depth + blocks * step[2]};
}

/* Boxes on the screen, in pixels. */
typedef struct Extent {
    Lanes left, right, bottom, top;
} Extent;

static const Extent NO_EXTENT = {
    {1e9F, 1e9F, 1e9F, 1e9F}, {-1, -1, -1, -1}, {1e9F, 1e9F, 1e9F, 1e9F}, {-1, -1, -1, -1}};

static inline void extend(Extent *extent, Projected point) {
    Lanes nearness = 1 / most(point.depth, all(NEAR_DEPTH / 2)), x = point.x * nearness,
          y = point.y * nearness;
    *extent = (Extent){least(extent->left, x), most(extent->right, x), least(extent->bottom, y),
                       most(extent->top, y)};
}

/* The pixels whose centres lie from `low` to `high`. Conversion cuts toward zero, so both are made positive.
 */
static inline void pixels_between(Lanes low, Lanes high, int count, IntLanes *first, IntLanes *last) {
    Lanes end = all((float)count);
    *first = count - __builtin_convertvector(end - least(most(low, all(0)), end), IntLanes);
    *last = __builtin_convertvector(least(most(high + 1, all(0)), end), IntLanes) - 1;
}

typedef struct Reaches {
    IntLanes first_column, last_column, first_row, last_row;
} Reaches;

/* Returns a bit for each lane that holds the centre of a pixel. */
static inline unsigned find_reaches(const Occlusion *occlusion, Extent extent, Reaches *found) {
    pixels_between(extent.left, extent.right, occlusion->size.width, &found->first_column,
                   &found->last_column);
    pixels_between(extent.bottom, extent.top, occlusion->size.height, &found->first_row, &found->last_row);
    return bits_of((found->first_column <= found->last_column) & (found->first_row <= found->last_row));
}

static inline Reach reach_in(const Reaches *reaches, int lane) {
    return (Reach){(int32_t)((uint32_t)reaches->first_column[lane] / LANES),
                   (int32_t)((uint32_t)reaches->last_column[lane] / LANES), reaches->first_row[lane],
                   reaches->last_row[lane]};
}

static Lanes *strip_at(const Occlusion *occlusion, int strip) {
    return occlusion->nearness + (size_t)strip * (size_t)occlusion->size.height;
}

static float least_lane(Lanes lanes) { return MIN(MIN(lanes[0], lanes[1]), MIN(lanes[2], lanes[3])); }

bool occlusion_sees_box(const Occlusion *occlusion, const vec3 low, const vec3 high) {
    Projected side = moved(occlusion, (Projected){0}, 0, (Lanes){low[0], high[0], low[0], high[0]});
    side = moved(occlusion, side, 1, (Lanes){low[1], low[1], high[1], high[1]});
    Projected back = moved(occlusion, side, 2, all(low[2])), front = moved(occlusion, side, 2, all(high[2]));
    float depth = least_lane(least(back.depth, front.depth));
    if (depth < NEAR_DEPTH) return true;
    Extent extent = NO_EXTENT;
    extend(&extent, back);
    extend(&extent, front);
    extent = (Extent){all(least_lane(extent.left)), all(-least_lane(-extent.right)),
                      all(least_lane(extent.bottom)), all(-least_lane(-extent.top))};
    Reaches reaches;
    if (!find_reaches(occlusion, extent, &reaches)) return false;
    Reach reach = reach_in(&reaches, 0);
    for (int strip = reach.first_strip; strip <= reach.last_strip; strip++) {
        const Lanes *rows = strip_at(occlusion, strip);
        Lanes farthest = all(INFINITY);
        for (int row = reach.first_row; row <= reach.last_row; row++) farthest = least(farthest, rows[row]);
        if (bits_of(farthest * depth <= OWN_DEPTH_SLACK)) return true;
    }
    return false;
}

static inline Lanes value_at(Lanes function, Lanes columns, float row) {
    return columns * function[0] + (row * function[1] + function[2]);
}

/* A Footprint's functions at the pixels of one row of a strip. */
typedef struct Probe {
    Lanes nearness, wide, high;
} Probe;

static inline Probe probe_at(const Footprint *quad, int strip) {
    Lanes columns = LANE_NUMBERS + (float)(strip * LANES);
    float row = (float)quad->reach.first_row;
    return (Probe){value_at(quad->nearness, columns, row), value_at(quad->wide, columns, row),
                   value_at(quad->high, columns, row)};
}

static inline Probe next_row(const Footprint *quad, Probe probe) {
    return (Probe){probe.nearness + quad->nearness[1], probe.wide + quad->wide[1],
                   probe.high + quad->high[1]};
}

/* 0 beside the quad. */
static inline Lanes nearness_on_quad(Probe probe) {
    return where(most(size_of(probe.wide), size_of(probe.high)) <= probe.nearness, probe.nearness);
}

/* Returns true if it is the nearest anywhere. */
static inline bool draw(Occlusion *occlusion, const Footprint *quad) {
    Reach reach = quad->reach;
    IntLanes shows = {0};
    for (int strip = reach.first_strip; strip <= reach.last_strip; strip++) {
        Lanes *rows = strip_at(occlusion, strip);
        Probe probe = probe_at(quad, strip);
        for (int row = reach.first_row; row <= reach.last_row; row++, probe = next_row(quad, probe)) {
            Lanes own = nearness_on_quad(probe);
            shows |= own > rows[row];
            rows[row] = most(rows[row], own);
        }
    }
    return bits_of(shows);
}

/* Of a quad that has been drawn: the triangles in which it is still the nearest. */
static unsigned find_halves(const Occlusion *occlusion, const Footprint *quad) {
    Reach reach = quad->reach;
    Lanes slopes = size_of(quad->wide + quad->high),
          doubt = all((slopes[0] + slopes[1]) * DIAGONAL_DOUBT_PIXELS);
    unsigned halves = 0;
    for (int strip = reach.first_strip; strip <= reach.last_strip && halves != BOTH_HALVES; strip++) {
        const Lanes *rows = strip_at(occlusion, strip);
        Probe probe = probe_at(quad, strip);
        IntLanes first = {0}, second = {0};
        for (int row = reach.first_row; row <= reach.last_row; row++, probe = next_row(quad, probe)) {
            IntLanes shows = nearness_on_quad(probe) * OWN_DEPTH_SLACK > rows[row];
            first |= shows & (probe.wide + probe.high <= doubt);
            second |= shows & (probe.wide + probe.high >= -doubt);
        }
        halves |= (bits_of(first) ? 1U : 0) | (bits_of(second) ? 2U : 0);
    }
    return halves;
}

/* The extent of what is beyond NEAR_DEPTH, in every lane, of the quad in one lane. Its corners go round. */
static Extent extent_of_clipped(const Projected corners[4], int lane) {
    Extent extent = NO_EXTENT;
    for (int i = 0; i < 4; i++) {
        const Projected *from = &corners[i], *to = &corners[(i + 1) % 4];
        Projected point = {all(from->x[lane]), all(from->y[lane]), all(from->depth[lane])};
        bool is_beyond = from->depth[lane] >= NEAR_DEPTH;
        if (is_beyond) extend(&extent, point);
        if (is_beyond == (to->depth[lane] >= NEAR_DEPTH)) continue;
        float share = (NEAR_DEPTH - from->depth[lane]) / (to->depth[lane] - from->depth[lane]);
        extend(&extent, (Projected){point.x + (to->x[lane] - point.x) * share,
                                    point.y + (to->y[lane] - point.y) * share, all(NEAR_DEPTH)});
    }
    return extent;
}

static inline IntLanes field_of(IntLanes shapes, int axis) {
    return shapes >> (axis == 0 ? 0 : axis == 1 ? 10 : 5) & (CHUNK_EDGE - 1);
}

static void add_lanes(Occlusion *occlusion, const vec3 corner, Face face, IntLanes shapes, unsigned used,
                      uint32_t first_number) {
    int across = (int)face / 2, along = quad_width_axis((int)face), up = quad_height_axis((int)face);
    Lanes plane = to_floats(field_of(shapes, across) + (int)face % 2) + corner[across],
          left = to_floats(field_of(shapes, along)) + corner[along],
          bottom = to_floats(field_of(shapes, up)) + corner[up], width = to_floats((shapes >> 15 & 31) + 1),
          height = to_floats((shapes >> 20 & 31) + 1);
    used &= bits_of(face % 2 ? plane < 0 : plane > 0);

    Projected corners[4];
    corners[0] =
        moved(occlusion, moved(occlusion, moved(occlusion, (Projected){0}, across, plane), along, left), up,
              bottom);
    corners[1] = moved(occlusion, corners[0], along, width);
    corners[2] = moved(occlusion, corners[1], up, height);
    corners[3] = moved(occlusion, corners[0], up, height);
    Extent extent = NO_EXTENT;
    unsigned too_near = 0;
    for (int i = 0; i < 4; i++) {
        extend(&extent, corners[i]);
        too_near |= bits_of(corners[i].depth < NEAR_DEPTH);
    }
    Reaches reaches;
    used &= find_reaches(occlusion, extent, &reaches) | too_near;
    if (!used) return;

    bool runs_backward = (across == 2) != (face % 2 == 1);
    Lanes per_plane = 1 / plane, per_width = (runs_backward ? -2.0F : 2.0F) / width, per_height = 2 / height;
    Lanes middle = left + width * 0.5F, waist = bottom + height * 0.5F;
    for (; used; used &= used - 1) {
        int lane = __builtin_ctz(used);
        uint32_t number = first_number + (uint32_t)lane;
        Footprint quad = {occlusion->rays[across] * per_plane[lane], .reach = reach_in(&reaches, lane)};
        if (too_near >> lane & 1) {
            if (fabsf(plane[lane]) < occlusion->safe_range) {
                ARRAY_PUSH(occlusion->shown, (Shown){number, BOTH_HALVES});
                continue;
            }
            Reaches clipped;
            if (!find_reaches(occlusion, extent_of_clipped(corners, lane), &clipped)) continue;
            quad.reach = reach_in(&clipped, 0);
        }
        quad.wide = (occlusion->rays[along] - quad.nearness * middle[lane]) * per_width[lane];
        quad.high = (occlusion->rays[up] - quad.nearness * waist[lane]) * per_height[lane];
        Contender *next = &occlusion->contenders.items[occlusion->contenders.count];
        *next = (Contender){quad, number};
        occlusion->contenders.count += draw(occlusion, &quad);
    }
}

void occlusion_add(Occlusion *occlusion, const vec3 corner, Face face, const uint32_t *shapes, uint32_t count,
                   uint32_t first_number) {
    ARRAY_RESERVE(occlusion->contenders, occlusion->contenders.count + count);
    for (uint32_t done = 0; done < count; done += LANES) {
        /* The mesher's slices rise, so faces that look up an axis are nearest at the end. */
        uint32_t taken = MIN(count - done, LANES), first = face % 2 ? count - done - taken : done;
        IntLanes lanes = {0};
        if (taken == LANES) memcpy(&lanes, shapes + first, sizeof lanes);
        else memcpy(&lanes, shapes + first, taken * sizeof *shapes);
        add_lanes(occlusion, corner, face, lanes, (1U << taken) - 1, first_number + first);
    }
}

const Shown *occlusion_collect(Occlusion *occlusion, size_t *count) {
    ARRAY_RESERVE(occlusion->shown, occlusion->shown.count + occlusion->contenders.count + 1);
    Shown *shown = occlusion->shown.items;
    *count = occlusion->shown.count;
    for (size_t i = 0; i < occlusion->contenders.count; i++) {
        const Contender *contender = &occlusion->contenders.items[i];
        shown[*count] = (Shown){contender->number, find_halves(occlusion, &contender->footprint)};
        *count += shown[*count].halves != 0;
    }
    occlusion->contenders.count = occlusion->shown.count = 0;
    return shown;
}
