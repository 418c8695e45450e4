#include "client/mesh/mesh_queue.h"
#include "common/base/random.h"
#include "support/shape_blocks.h"
#include "support/test.h"

enum { VIEW_DISTANCE = 64 };

typedef struct Rig {
    ClientWorld *world;
    MeshQueue *queue;
    MeshView view;
    /* Of the last mesh of chunk 0 0 0. */
    int layer_quads[LAYER_COUNT];
    Mesh mesh;
} Rig;

static Rig rig_open(void) {
    Rig rig = {.world = client_world_create(), .view = {POINT(16, 16, 16), VIEW_DISTANCE, false}};
    test_blocks_define(rig.world->registry);
    shape_blocks_define(rig.world->registry);
    rig.queue = mesh_queue_create(rig.world);
    return rig;
}

static void rig_close(Rig *rig) {
    free(rig->mesh.quads);
    mesh_queue_destroy(rig->queue);
    client_world_destroy(rig->world);
}

/* The newest mesh of chunk 0 0 0 after all work is done: its quad count, or -1 if none came. */
static int quads_at_origin(Rig *rig) {
    int quads = -1;
    mesh_queue_update(rig->queue, rig->view, INFINITY);
    for (MeshResult result; mesh_queue_take(rig->queue, &result); free(result.mesh.quads)) {
        if (!chunk_pos_equal(result.pos, CHUNK(0, 0, 0))) continue;
        const uint32_t *starts = result.mesh.layout.starts;
        quads = (int)starts[MESH_GROUPS];
        Mesh older = rig->mesh;
        rig->mesh = result.mesh;
        result.mesh.quads = older.quads;
        for (MeshLayer layer = 0; layer < LAYER_COUNT; layer++)
            rig->layer_quads[layer] =
                (int)(starts[mesh_group(layer, FACE_COUNT)] - starts[mesh_group(layer, 0)]);
    }
    return quads;
}

static void receive_filled(Rig *rig, ChunkPos pos, Cell cell) {
    REQUIRE_OK(client_world_receive_chunk(rig->world, pos, (Span){(const uint8_t[]){1, 1, (uint8_t)cell}, 3},
                                          &error));
}

static void set(Rig *rig, int x, int y, int z, const char *name) {
    client_world_receive_change(rig->world, change_of_block(AT(x, y, z), cell_named(name)));
}

TEST(a_chunk_waits_for_its_neighbours_and_an_edit_at_a_border_remeshes_it) {
    Rig rig = rig_open();
    for (int i = 0; i < AROUND_COUNT; i++) {
        ck_assert_int_eq(quads_at_origin(&rig), -1);
        ChunkPos pos = chunk_around(CHUNK(0, 0, 0), i);
        receive_filled(&rig, pos, pos.x < 0 || i == AROUND_CENTRE ? STONE : CELL_AIR);
    }
    REQUIRE(quads_at_origin(&rig) > 0);
    int whole = rig.layer_quads[LAYER_OPAQUE];
    set(&rig, -2, 5, 5, "air");
    ck_assert_int_eq(quads_at_origin(&rig), -1);
    for (int z = 2; z < 30; z += 2) {
        set(&rig, -1, 5, z, "air");
        mesh_queue_update(rig.queue, rig.view, 0);
    }
    ck_assert_int_eq(quads_at_origin(&rig), whole + 14);
    client_world_unload(rig.world, CHUNK(0, 0, 0));
    ck_assert_int_eq(quads_at_origin(&rig), 0);
    rig_close(&rig);
}

TEST(a_chunk_does_not_wait_for_neighbours_that_are_hidden) {
    Rig rig = rig_open();
    receive_filled(&rig, CHUNK(0, 0, 0), STONE);
    receive_filled(&rig, CHUNK(0, 1, 0), CELL_AIR);
    ck_assert_int_eq(quads_at_origin(&rig), -1);
    rig.world->settled_distance = VIEW_DISTANCE;
    ck_assert_int_eq(quads_at_origin(&rig), 1);
    rig_close(&rig);
}

TEST(a_chunk_of_air_is_reported_once_when_it_comes_and_once_when_it_goes) {
    Rig rig = rig_open();
    for (int is_held = 1; is_held >= 0; is_held--) {
        if (is_held) receive_filled(&rig, CHUNK(0, 0, 0), CELL_AIR);
        else client_world_unload(rig.world, CHUNK(0, 0, 0));
        mesh_queue_update(rig.queue, rig.view, INFINITY);
        MeshResult result;
        REQUIRE(mesh_queue_take(rig.queue, &result) && result.is_held == is_held && !result.mesh.quads);
        REQUIRE(!mesh_queue_take(rig.queue, &result));
    }
    rig_close(&rig);
}

static Rig rig_with_floor(void) {
    Rig rig = rig_open();
    for (int i = 0; i < AROUND_COUNT; i++) receive_filled(&rig, chunk_around(CHUNK(0, 0, 0), i), CELL_AIR);
    client_world_receive_change(rig.world, (Change){CHUNK(0, 0, 0), {{{0, 0, 0}}, {{31, 0, 31}}}, STONE});
    return rig;
}

TEST(light_from_next_door_and_the_smooth_setting_remesh_a_chunk) {
    Rig rig = rig_with_floor();
    int unlit = quads_at_origin(&rig);
    set(&rig, 36, 1, 36, "red_lamp");
    int lit = quads_at_origin(&rig);
    REQUIRE(unlit > 0 && lit > unlit + 10);
    rig.view.smooth = true;
    REQUIRE(quads_at_origin(&rig) > lit);
    rig_close(&rig);
}

TEST(a_distant_crown_is_hollow_until_the_viewer_comes_near) {
    Rig rig = rig_with_floor();
    rig.view.viewer.x = 200;
    quads_at_origin(&rig);
    set(&rig, 5, 1, 5, "leaves");
    set(&rig, 6, 1, 5, "leaves");
    quads_at_origin(&rig);
    REQUIRE(rig.layer_quads[LAYER_FOLIAGE] > 0 && rig.layer_quads[LAYER_INNER] == 0);
    rig.view.viewer.x = 90;
    quads_at_origin(&rig);
    ck_assert_int_eq(rig.layer_quads[LAYER_INNER], 2);
    rig.view.viewer.x = 60;
    ck_assert_int_eq(quads_at_origin(&rig), -1);
    rig_close(&rig);
}

TEST(shapes_leave_out_the_faces_that_nothing_can_see) {
    Rig rig = rig_with_floor();
    set(&rig, 5, 1, 5, "slab");
    set(&rig, 6, 1, 5, "slab");
    set(&rig, 9, 1, 9, "plant");
    set(&rig, 20, 1, 20, "blue_pane");
    quads_at_origin(&rig);
    ck_assert_int_eq(rig.layer_quads[LAYER_SHAPES], 8);
    ck_assert_int_eq(rig.layer_quads[LAYER_PLANTS], 2);
    REQUIRE(rig.layer_quads[LAYER_TRANSLUCENT] > 0);

    /* A fence reaches across a border to its neighbour. */
    set(&rig, 31, 1, 9, "fence");
    quads_at_origin(&rig);
    ck_assert_int_eq(rig.layer_quads[LAYER_SHAPES], 8 + 5);
    set(&rig, 32, 1, 9, "fence");
    quads_at_origin(&rig);
    ck_assert_int_eq(rig.layer_quads[LAYER_SHAPES], 8 + 5 + 2 * 4);
    rig_close(&rig);
}

TEST(a_mesh_that_is_kept_up_through_edits_next_door_equals_a_fresh_one) {
    static const char *const NAMES[] = {"air", "stone", "red_lamp", "torch", "slab", "fence", "leaves"};
    Rig rig = rig_with_floor();
    rig.view.smooth = true;
    Random random = {5};
    quads_at_origin(&rig);
    for (int edit = 0; edit < 60; edit++) {
        /* Around one corner of the floor, so that most fall in the chunks beside it and across from it. */
        int reach = edit % 2 ? 1 : 14, x = random_between(&random, -reach, 0),
            z = random_between(&random, -reach, 0);
        int y = random_between(&random, -1, 2);
        set(&rig, x, y, z, NAMES[random_next(&random) % COUNT_OF(NAMES)]);
        quads_at_origin(&rig);

        LightField *field = light_field_create(rig.world->registry);
        for (int i = AROUND_COUNT; i-- > 0;) {
            ChunkPos pos = chunk_around(CHUNK(0, 0, 0), i);
            light_field_put(field, pos, chunk_map_get(&rig.world->chunks, pos), WHOLE_CHUNK);
        }
        Mesher mesher = {0};
        MeshInput input = mesh_input_of(field, CHUNK(0, 0, 0), rig.world->registry, true);
        Mesh fresh = mesher_run(&mesher, &input);
        size_t count = fresh.layout.starts[MESH_GROUPS];
        REQUIRE(count == rig.mesh.layout.starts[MESH_GROUPS] &&
                !memcmp(fresh.quads, rig.mesh.quads, count * sizeof(Quad)));
        free(fresh.quads);
        mesher_free(&mesher);
        light_field_destroy(field);
    }
    rig_close(&rig);
}

TEST(a_cave_is_plugged_only_if_no_sky_light_is_in_it_or_on_it) {
    Rig rig = rig_open();
    for (int i = 0; i < AROUND_COUNT; i++) receive_filled(&rig, chunk_around(CHUNK(0, 0, 0), i), STONE);
    set(&rig, 31, 5, 5, "air");
    set(&rig, 32, 5, 5, "air");
    quads_at_origin(&rig);
    REQUIRE(rig.mesh.layout.gloom == GLOOM_DARK && rig.layer_quads[LAYER_PLUGS] == 1);
    Quad plug = rig.mesh.quads[rig.mesh.layout.starts[mesh_group(LAYER_PLUGS, FACE_EAST)]];
    REQUIRE(plug.cell == STONE && quad_origin(plug).x == 31 && quad_width(plug) == 1);
    /* Its rock is a wall of the cave next door, too. */
    set(&rig, 32, 9, 5, "air");
    quads_at_origin(&rig);
    ck_assert_int_eq(rig.layer_quads[LAYER_PLUGS], 2);
    set(&rig, 33, 5, 5, "torch");
    quads_at_origin(&rig);
    REQUIRE(rig.mesh.layout.gloom == GLOOM_LAMPLIT);
    /* Its top becomes the ground, though the light lies in the chunk above. */
    receive_filled(&rig, CHUNK(0, 1, 0), CELL_AIR);
    quads_at_origin(&rig);
    REQUIRE(rig.mesh.layout.gloom == GLOOM_NONE && !rig.layer_quads[LAYER_PLUGS]);
    rig_close(&rig);
}

TEST(a_roof_of_slabs_is_lit_evenly_above_and_dark_below) {
    Rig rig = rig_with_floor();
    rig.view.smooth = true;
    client_world_receive_change(rig.world,
                                (Change){CHUNK(0, 0, 0), {{{0, 3, 0}}, {{31, 3, 31}}}, cell_named("slab")});
    set(&rig, 16, 3, 15, "torch");
    set(&rig, 16, 2, 15, "stone");
    quads_at_origin(&rig);
    int seen = 0;
    for (uint32_t i = 0; i < rig.mesh.layout.starts[MESH_GROUPS]; i++) {
        Quad quad = rig.mesh.quads[i];
        if (quad.cell != cell_named("slab") || quad_origin(quad).x != 16 || quad_origin(quad).z != 18)
            continue;
        seen++;
        if (quad_face(quad) == FACE_BOTTOM)
            REQUIRE(light_level(quad.light[0], LIGHT_SKY) < 3 && quad.light[0] >> 4 == 0);
        else
            REQUIRE(light_level(quad.light[0], LIGHT_SKY) == 15 &&
                    light_level(quad.light[0], LIGHT_RED) > light_level(quad.light[2], LIGHT_RED));
    }
    ck_assert_int_eq(seen, 2);
    rig_close(&rig);
}
