#include "client/mesh/mesh_queue.h"
#include "client/render/camera.h"
#include "client/render/occlusion.h"
#include "common/base/random.h"
#include "support/test.h"

enum { QUADS = 6 * 25, PER_FACE = QUADS / FACE_COUNT };

typedef struct Still {
    Camera camera;
    vec3 corner;
    uint32_t shapes[QUADS];
} Still;

static uint32_t shape_of(int x, int y, int z, int width, int height, Face face) {
    return (uint32_t)(cell_index(x, y, z) | (width - 1) << 15 | (height - 1) << 20 | (int)face << 25);
}

static void make_still(Still *still, Random *random) {
    still->camera = (Camera){.yaw = random_unit(random) * 360,
                             .pitch = random_unit(random) * 180 - 90,
                             .roll = random_unit(random) * 20,
                             .field_of_view = random_between(random, 30, 110),
                             .size = {random_between(random, 30, 61), random_between(random, 20, 40)},
                             .view_distance = 256};
    camera_prepare(&still->camera);
    Vec3 ahead = view_direction(still->camera.yaw, still->camera.pitch);
    double range = random_unit(random) * 40;
    for (int a = 0; a < 3; a++) still->corner[a] = (float)(ahead.axis[a] * range - 16 + random_unit(random));
    for (int i = 0; i < QUADS; i++)
        still->shapes[i] = shape_of(random_between(random, 0, 20), random_between(random, 0, 20),
                                    random_between(random, 0, 20), random_between(random, 1, 12),
                                    random_between(random, 1, 12), (Face)(i / PER_FACE));
}

/* Returns the depth at which a ray meets a quad's front, grown by `margin`, and writes in which triangle. */
static double meet(const Still *still, int number, const vec4 ray, double margin, unsigned *half) {
    Quad quad = {.shape = still->shapes[number]};
    int face = (int)quad_face(quad), across = face / 2,
        axes[2] = {quad_width_axis(face), quad_height_axis(face)};
    LocalBox cells = quad_cells(quad);
    double plane = (double)still->corner[across] + cells.min.axis[across] + face % 2,
           depth = plane / ray[across];
    if ((face % 2 ? plane >= 0 : plane <= 0) || depth <= 0) return INFINITY;
    double shares[2];
    vec3 sides[2] = {{0}}, normal;
    for (int i = 0; i < 2; i++) {
        int a = axes[i], size = cells.max.axis[a] - cells.min.axis[a] + 1;
        double within = ray[a] * depth - still->corner[a] - cells.min.axis[a];
        if (within < -margin || within > size + margin) return INFINITY;
        shares[i] = within / size;
        sides[i][a] = 1;
    }
    /* As shaders/terrain.vert turns it. */
    glm_vec3_cross(sides[0], sides[1], normal);
    if ((normal[across] > 0) != face % 2) shares[0] = 1 - shares[0];
    *half = shares[0] + shares[1] < 1 ? 1 : 2;
    return depth;
}

/* The plain twin casts a ray through each pixel. It marks the triangles that are surely the nearest on one,
 * and the quads that may be. */
static void cast_rays(Still *still, unsigned surely[QUADS], bool maybe[QUADS]) {
    const double MARGIN = 0.002;
    mat4 inverse;
    glm_mat4_inv(still->camera.view_projection, inverse);
    PixelSize size = still->camera.size;
    for (int pixel = 0; pixel < size.width * size.height; pixel++) {
        int column = pixel % size.width, row = pixel / size.width;
        vec4 ray = {(float)(2 * column + 1) / (float)size.width - 1,
                    (float)(2 * row + 1) / (float)size.height - 1, 0, 1};
        glm_mat4_mulv(inverse, ray, ray);
        double grown[QUADS], shrunk[QUADS], nearest_shrunk = INFINITY;
        unsigned halves[QUADS] = {0};
        for (int i = 0; i < QUADS; i++) {
            grown[i] = meet(still, i, ray, MARGIN, &halves[i]);
            shrunk[i] = meet(still, i, ray, -MARGIN, &halves[i]);
            nearest_shrunk = MIN(nearest_shrunk, shrunk[i]);
        }
        int rivals = 0, last = 0;
        for (int i = 0; i < QUADS; i++)
            if (isfinite(grown[i]) && grown[i] < nearest_shrunk + MARGIN) maybe[last = i] = ++rivals;
        if (rivals == 1 && isfinite(shrunk[last])) surely[last] |= halves[last];
    }
}

TEST(the_quads_that_show_are_those_that_rays_meet_first) {
    Occlusion *occlusion = occlusion_create();
    Random random = {7};
    int kept = 0, halved = 0, dropped = 0;
    for (int round = 0; round < 30; round++) {
        Still still;
        make_still(&still, &random);
        occlusion_begin(occlusion, still.camera.view_projection, still.camera.size);
        for (uint32_t first = 0; first < QUADS; first += PER_FACE)
            occlusion_add(occlusion, still.corner, (Face)(first / PER_FACE), still.shapes + first, PER_FACE,
                          first);
        size_t count;
        const Shown *shown = occlusion_collect(occlusion, &count);
        unsigned found[QUADS] = {0}, surely[QUADS] = {0};
        bool maybe[QUADS] = {0};
        for (size_t i = 0; i < count; i++) found[shown[i].number] = shown[i].halves;
        cast_rays(&still, surely, maybe);

        /* What the near plane might cut is kept unseen, and hides nothing. */
        bool is_grazed = false;
        for (int i = 0; i < QUADS; i++) {
            int face = i / PER_FACE, cell = quad_origin((Quad){.shape = still.shapes[i]}).axis[face / 2];
            is_grazed |= found[i] && fabsf(still.corner[face / 2] + (float)(cell + face % 2)) < 0.6F;
        }
        for (int i = 0; i < QUADS; i++) {
            ck_assert_msg(!(surely[i] & ~found[i]), "round %d: quad %d is missing", round, i);
            ck_assert_msg(is_grazed || maybe[i] || !found[i], "round %d: quad %d is hidden", round, i);
            kept += found[i] != 0;
            halved += found[i] == 1 || found[i] == 2;
            dropped += !found[i];
        }
    }
    REQUIRE(kept > 300 && halved > 60 && dropped > 1500);
    occlusion_destroy(occlusion);
}

TEST(a_box_is_seen_unless_all_of_it_is_behind_a_wall) {
    Camera camera = {.field_of_view = 70, .size = {101, 60}, .view_distance = 256};
    camera_prepare(&camera);
    Occlusion *occlusion = occlusion_create();
    occlusion_begin(occlusion, camera.view_projection, camera.size);
    uint32_t wall = shape_of(0, 0, 0, 10, 10, FACE_SOUTH);
    occlusion_add(occlusion, (vec3){-5, -5, -11}, FACE_SOUTH, &wall, 1, 0);
    REQUIRE(!occlusion_sees_box(occlusion, (vec3){-8, -8, -30}, (vec3){8, 8, -20}));
    REQUIRE(occlusion_sees_box(occlusion, (vec3){-8, -8, -30}, (vec3){11, 8, -20}));
    REQUIRE(occlusion_sees_box(occlusion, (vec3){-1, -1, -30}, (vec3){1, 1, -9.9F}));
    REQUIRE(occlusion_sees_box(occlusion, (vec3){-1, -1, -1}, (vec3){1, 1, 1}));
    REQUIRE(!occlusion_sees_box(occlusion, (vec3){90, 0, -30}, (vec3){99, 8, -20}));
    occlusion_destroy(occlusion);
}
