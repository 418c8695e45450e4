#include "server/worldgen/noise.h"

#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/base/simd.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* One octave's map from blocks to fixed-point noise space: a turn about y, a scale and an offset. */
typedef struct Octave {
    uint32_t along, across, upward;
    uint32_t offset[3];
    uint32_t seed;
    float strength;
} Octave;

/* The lattice lines on both sides of a coordinate, ready to hash, and the place between them. */
typedef struct Axis {
    uint32_t low, high;
    float within, eased;
} Axis;

static Octave octave_of(uint64_t seed, const NoiseField *field, int number) {
    /* Each octave is turned differently, which hides the lattice. */
    static const double TURNS[][2] = {{0.96, 0.28}, {0.6, 0.8}, {0.882, -0.471}, {0.385, 0.923}, {0.8, 0.6}};
    const double *turn = TURNS[(field->salt + (uint32_t)number) % COUNT_OF(TURNS)];
    double frequency = 65536 / field->wavelength;
    float strength = 1, total = 0, own = 0;
    for (int i = 0; i < field->octaves; i++) {
        if (i == number) own = strength;
        if (i < number) frequency *= 2.07;
        total += strength;
        strength *= field->gain;
    }
    Random random = {random_at(seed, (int32_t)field->salt, number, 0)};
    Octave octave = {.along = (uint32_t)lround(turn[0] * frequency),
                     .across = (uint32_t)lround(turn[1] * frequency),
                     .upward = (uint32_t)lround(field->squash * frequency),
                     .strength = own / total};
    for (int a = 0; a < 3; a++) octave.offset[a] = (uint32_t)random_next(&random);
    octave.seed = (uint32_t)random_next(&random);
    return octave;
}

SIMD_INLINE Axis axis_of(uint32_t fixed, uint32_t prime) {
    float t = (float)(int32_t)(fixed & 0xffff) * (1.0F / 65536);
    return (Axis){(fixed >> 16) * prime, ((fixed + 0x10000) >> 16) * prime, t,
                  t * t * t * (t * (t * 6 - 15) + 10)};
}

SIMD_INLINE Axis axis_u(Octave o, int32_t x, int32_t z) {
    return axis_of(o.along * (uint32_t)x + o.across * (uint32_t)z + o.offset[0], 0x9e3779b1);
}

SIMD_INLINE Axis axis_v(Octave o, int32_t y) {
    return axis_of(o.upward * (uint32_t)y + o.offset[1], 0xc2b2ae3d);
}

SIMD_INLINE Axis axis_w(Octave o, int32_t x, int32_t z) {
    return axis_of(o.along * (uint32_t)z - o.across * (uint32_t)x + o.offset[2], 0x85ebca77);
}

SIMD_INLINE uint32_t scramble(uint32_t hash) {
    hash = (hash ^ hash >> 15) * 0x2c1b3c6d;
    return (hash ^ hash >> 13) * 0x297a2d39;
}

SIMD_INLINE float component(uint32_t hash, int byte) {
    return (float)(int32_t)(hash >> (8 * byte) & 255) - 127.5F;
}

SIMD_INLINE float corner_flat(uint32_t corner, float u, float w) {
    uint32_t hash = scramble(corner);
    return component(hash, 3) * u + component(hash, 2) * w;
}

SIMD_INLINE float corner_solid(uint32_t corner, float u, float v, float w) {
    return corner_flat(corner, u, w) + component(scramble(corner), 1) * v;
}

#define SCALE (3.0F / 128)

SIMD_FUNCTION(add_flat_octave, (Octave o, bool ridged, NoisePoints points, float *restrict out),
              (o, ridged, points, out)) {
    float ridge = ridged ? 1 : 0;
    for (int i = 0; i < points.count; i++) {
        Axis u = axis_u(o, points.x[i], points.z[i]), w = axis_w(o, points.x[i], points.z[i]);
        float near = noise_lerp(corner_flat(o.seed ^ u.low ^ w.low, u.within, w.within),
                                corner_flat(o.seed ^ u.high ^ w.low, u.within - 1, w.within), u.eased);
        float far = noise_lerp(corner_flat(o.seed ^ u.low ^ w.high, u.within, w.within - 1),
                               corner_flat(o.seed ^ u.high ^ w.high, u.within - 1, w.within - 1), u.eased);
        float value = noise_lerp(near, far, w.eased) * SCALE;
        float crest = 1 - fabsf(value) * 0.7F;
        out[i] += noise_lerp(value, crest * crest, ridge) * o.strength;
    }
}

SIMD_INLINE float solid_layer(uint32_t layer, Axis u, float v, Axis w) {
    float near = noise_lerp(corner_solid(layer ^ u.low ^ w.low, u.within, v, w.within),
                            corner_solid(layer ^ u.high ^ w.low, u.within - 1, v, w.within), u.eased);
    float far = noise_lerp(corner_solid(layer ^ u.low ^ w.high, u.within, v, w.within - 1),
                           corner_solid(layer ^ u.high ^ w.high, u.within - 1, v, w.within - 1), u.eased);
    return noise_lerp(near, far, w.eased);
}

SIMD_FUNCTION(add_solid_octave, (Octave o, NoisePoints points, float *restrict out), (o, points, out)) {
    for (int i = 0; i < points.count; i++) {
        Axis u = axis_u(o, points.x[i], points.z[i]), w = axis_w(o, points.x[i], points.z[i]);
        Axis v = axis_v(o, points.y[i]);
        float below = solid_layer(o.seed ^ v.low, u, v.within, w);
        float above = solid_layer(o.seed ^ v.high, u, v.within - 1, w);
        out[i] += noise_lerp(below, above, v.eased) * SCALE * o.strength;
    }
}

/* For each column, the four corners around it in one layer of the lattice, as lines in v. */
typedef struct Sheet {
    float levels[4][NOISE_COLUMNS_MAX], slopes[4][NOISE_COLUMNS_MAX];
    float eased_u[NOISE_COLUMNS_MAX], eased_w[NOISE_COLUMNS_MAX];
} Sheet;

SIMD_FUNCTION(fill_sheet, (Sheet *restrict sheet, Octave o, uint32_t layer, NoisePoints points),
              (sheet, o, layer, points)) {
    for (int i = 0; i < points.count; i++) {
        Axis u = axis_u(o, points.x[i], points.z[i]), w = axis_w(o, points.x[i], points.z[i]);
#pragma GCC unroll 4
        for (int n = 0; n < 4; n++) {
            uint32_t corner = o.seed ^ layer ^ (n % 2 ? u.high : u.low) ^ (n / 2 ? w.high : w.low);
            sheet->levels[n][i] =
                corner_flat(corner, n % 2 ? u.within - 1 : u.within, n / 2 ? w.within - 1 : w.within);
            sheet->slopes[n][i] = component(scramble(corner), 1);
        }
        sheet->eased_u[i] = u.eased;
        sheet->eased_w[i] = w.eased;
    }
}

SIMD_INLINE float sheet_at(const Sheet *sheet, int i, float v) {
#define CORNER(n) (sheet->levels[n][i] + sheet->slopes[n][i] * v)
    return noise_lerp(noise_lerp(CORNER(0), CORNER(1), sheet->eased_u[i]),
                      noise_lerp(CORNER(2), CORNER(3), sheet->eased_u[i]), sheet->eased_w[i]);
#undef CORNER
}

SIMD_FUNCTION(add_column_octave, (Octave o, NoisePoints points, int layers, float *restrict out),
              (o, points, layers, out)) {
    Sheet sheets[2];
    Axis last = {0};
    for (int layer = 0, lower = 0; layer < layers; layer++, out += points.count) {
        Axis v = axis_v(o, points.y[layer]);
        if (!layer || v.low != last.low) {
            if (layer && v.low == last.high) lower = !lower;
            else fill_sheet(&sheets[lower], o, v.low, points);
            fill_sheet(&sheets[!lower], o, v.high, points);
        }
        last = v;
        const Sheet *below = &sheets[lower], *above = &sheets[!lower];
        for (int i = 0; i < points.count; i++)
            out[i] += noise_lerp(sheet_at(below, i, v.within), sheet_at(above, i, v.within - 1), v.eased) *
                      SCALE * o.strength;
    }
}

void noise_flat(uint64_t seed, const NoiseField *field, NoisePoints points, float *out) {
    memset(out, 0, (size_t)points.count * sizeof *out);
    for (int i = 0; i < field->octaves; i++)
        add_flat_octave(octave_of(seed, field, i), field->ridged, points, out);
}

void noise_solid(uint64_t seed, const NoiseField *field, NoisePoints points, float *out) {
    memset(out, 0, (size_t)points.count * sizeof *out);
    for (int i = 0; i < field->octaves; i++) add_solid_octave(octave_of(seed, field, i), points, out);
}

void noise_solid_columns(uint64_t seed, const NoiseField *field, NoisePoints points, int layers, float *out) {
    assert(points.count <= NOISE_COLUMNS_MAX);
    memset(out, 0, (size_t)points.count * (size_t)layers * sizeof *out);
    for (int i = 0; i < field->octaves; i++)
        add_column_octave(octave_of(seed, field, i), points, layers, out);
}
