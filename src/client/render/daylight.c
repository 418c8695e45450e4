#include "client/render/daylight.h"

#include "common/base/memory.h"

/* The sun's path leans to the south, so that at noon the two sides of a house differ. */
#define PATH_TILT 0.45F
/* It is up a little longer than half the day: this many radians at 06:00 and 18:00. */
#define EXTRA_HEIGHT 0.1
/* Between these heights of the sun, neither it nor the moon casts light, so the key can change sides. */
#define KEY_CHANGE (-0.1F)

enum { DAYS_A_MOON = 8 };

typedef struct Keyframe {
    float sun_height;
    Palette palette;
} Keyframe;

/* clang-format off */
static const Keyframe KEYFRAMES[] = {
    {-0.36F, {{0.012F, 0.022F, 0.075F}, {0.050F, 0.075F, 0.160F}, {0.05F, 0.075F, 0.16F}, 0.0F,
              {0.085F, 0.115F, 0.190F}, {0.150F, 0.190F, 0.370F}, {0.15F, 0.18F, 0.27F}, {0.05F, 0.07F, 0.13F}}},
    {KEY_CHANGE, {{0.070F, 0.100F, 0.280F}, {0.290F, 0.240F, 0.420F}, {0.90F, 0.36F, 0.26F}, 0.85F,
              {0.000F, 0.000F, 0.000F}, {0.300F, 0.270F, 0.420F}, {0.62F, 0.32F, 0.40F}, {0.17F, 0.15F, 0.30F}}},
    {0.02F,  {{0.170F, 0.250F, 0.540F}, {0.700F, 0.520F, 0.580F}, {1.00F, 0.50F, 0.18F}, 1.0F,
              {0.720F, 0.300F, 0.080F}, {0.470F, 0.410F, 0.540F}, {1.00F, 0.58F, 0.42F}, {0.42F, 0.32F, 0.50F}}},
    {0.17F,  {{0.220F, 0.380F, 0.730F}, {0.840F, 0.740F, 0.700F}, {1.00F, 0.70F, 0.32F}, 0.95F,
              {0.800F, 0.480F, 0.170F}, {0.530F, 0.520F, 0.630F}, {1.00F, 0.83F, 0.64F}, {0.60F, 0.54F, 0.66F}}},
    {0.52F,  {{0.220F, 0.470F, 0.900F}, {0.740F, 0.860F, 0.970F}, {0.98F, 0.95F, 0.86F}, 0.45F,
              {0.520F, 0.440F, 0.270F}, {0.630F, 0.690F, 0.810F}, {1.00F, 1.00F, 1.00F}, {0.72F, 0.79F, 0.91F}}},
    {0.90F,  {{0.200F, 0.460F, 0.920F}, {0.720F, 0.860F, 0.980F}, {0.90F, 0.95F, 0.98F}, 0.3F,
              {0.440F, 0.380F, 0.240F}, {0.660F, 0.720F, 0.840F}, {1.00F, 1.00F, 1.00F}, {0.74F, 0.81F, 0.93F}}},
};
/* clang-format on */

static Palette palette_at(float sun_height) {
    size_t next = 1;
    while (next + 1 < COUNT_OF(KEYFRAMES) && KEYFRAMES[next].sun_height < sun_height) next++;
    Keyframe from = KEYFRAMES[next - 1], to = KEYFRAMES[next];
    float t = glm_percentc(from.sun_height, to.sun_height, sun_height);
    Palette palette = {.glow_strength = glm_lerp(from.palette.glow_strength, to.palette.glow_strength, t)};
    glm_vec3_lerp(from.palette.zenith, to.palette.zenith, t, palette.zenith);
    glm_vec3_lerp(from.palette.horizon, to.palette.horizon, t, palette.horizon);
    glm_vec3_lerp(from.palette.glow, to.palette.glow, t, palette.glow);
    glm_vec3_lerp(from.palette.key, to.palette.key, t, palette.key);
    glm_vec3_lerp(from.palette.ambient, to.palette.ambient, t, palette.ambient);
    glm_vec3_lerp(from.palette.cloud_lit, to.palette.cloud_lit, t, palette.cloud_lit);
    glm_vec3_lerp(from.palette.cloud_shaded, to.palette.cloud_shaded, t, palette.cloud_shaded);
    return palette;
}

Daylight daylight_at(double days) {
    double angle = (days - floor(days) - 0.25) * 2 * GLM_PI;
    angle += EXTRA_HEIGHT * cos(angle);
    mat4 turning;
    glm_rotate_make(turning, PATH_TILT, (vec3){1, 0, 0});
    glm_rotate_z(turning, (float)angle, turning);

    Daylight daylight = {.moon_phase =
                             (float)(fmod(floor(days + 0.5) - 1, DAYS_A_MOON) * 2 * GLM_PI / DAYS_A_MOON)};
    glm_vec3_copy(turning[0], daylight.sun);
    glm_mat4_pick3t(turning, daylight.heavens);
    float height = daylight.sun[1];
    glm_vec3_scale(daylight.sun, height > KEY_CHANGE ? 1 : -1, daylight.key);
    daylight.night = 1 - glm_smoothstep(-0.26F, 0.02F, height);
    daylight.palette = palette_at(height);
    return daylight;
}
