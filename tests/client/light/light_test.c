#include "client/light/lighting.h"
#include "common/base/random.h"
#include "common/base/simd.h"
#include "support/plain_light.h"
#include "support/shape_blocks.h"
#include "support/test.h"

/* Around the origin, so that every border is also a change of sign. */
static const ChunkBox LAND = {{{-1, -2, -1}}, {{0, 0, 0}}};

static Cell random_cell(Random *random) {
    static const char *const NAMES[] = {"air",        "air",       "air",          "stone",
                                        "stone",      "water",     "leaves",       "glass",
                                        "blue_glass", "red_lamp",  "blue_lamp",    "torch",
                                        "slab",       "slab[top]", "stairs[east]", "stairs[north,top]"};
    return cell_named(NAMES[random_next(random) % COUNT_OF(NAMES)]);
}

/* Large boxes of lamps would leave no dark. */
static bool is_lamp(const ClientWorld *world, Cell cell) {
    return block_shines(registry_block(world->registry, cell));
}

static LocalBox random_box(Random *random, int largest) {
    LocalBox box;
    for (int a = 0; a < 3; a++) {
        /* Half of them touch a border. */
        int low = random_between(random, -12, 43),
            high = low + random_between(random, 0, a == 1 ? largest / 3 : largest);
        box.min.axis[a] = (uint8_t)CLAMP(low, 0, 31);
        box.max.axis[a] = (uint8_t)CLAMP(high, 0, 31);
    }
    return box;
}

static ChunkPos random_pos(Random *random) {
    ChunkPos pos;
    for (int a = 0; a < 3; a++) pos.axis[a] = random_between(random, LAND.min.axis[a], LAND.max.axis[a]);
    return pos;
}

static void receive_random_chunk(ClientWorld *world, Random *random, ChunkPos pos) {
    static const Cell FILLS[] = {CELL_AIR, CELL_AIR, CELL_AIR, STONE, WATER};
    Chunk *chunk = chunk_create(FILLS[random_next(random) % COUNT_OF(FILLS)]);
    for (int boxes = random_between(random, -6, 14); boxes > 0; boxes--) {
        Cell cell = random_cell(random);
        chunk_fill(chunk, random_box(random, !is_lamp(world, cell) ? 40 : 2), cell);
    }
    Buffer encoded = {0};
    chunk_encode(&world->codec, chunk, &encoded);
    REQUIRE_OK(client_world_receive_chunk(world, pos, buffer_span(&encoded), &error));
    buffer_free(&encoded);
    chunk_destroy(chunk);
}

static void receive_random_sky(ClientWorld *world, Random *random, ChunkPos pos) {
    SkyHeights sky;
    int usual = random_between(random, -2, 1) * 32, odd = random_between(random, -40, 40);
    LocalBox patch = random_box(random, 20);
    for (uint8_t z = 0; z < 32; z++)
        for (uint8_t x = 0; x < 32; x++)
            sky.y[z * 32 + x] = local_box_contains(patch, (LocalPos){{x, patch.min.y, z}}) ? odd : usual;
    client_world_receive_sky(world, pos, &sky);
}

static void do_something(ClientWorld *world, Random *random) {
    ChunkPos pos = random_pos(random);
    int choice = random_between(random, 0, 19);
    if (choice < 4) receive_random_chunk(world, random, pos);
    else if (choice < 5) client_world_unload(world, pos);
    else if (choice < 7) receive_random_sky(world, random, pos);
    else {
        Cell cell = random_cell(random);
        int largest = choice < 11 && !is_lamp(world, cell) ? 45 : 0;
        client_world_receive_change(world, (Change){pos, random_box(random, largest), cell});
    }
}

static bool remember_field(void *context, const LightField *field, const FieldChanges *changes) {
    (void)changes;
    *(const LightField **)context = field;
    return false;
}

static ClientWorld *world_create(void) {
    ClientWorld *world = client_world_create();
    test_blocks_define(world->registry);
    shape_blocks_define(world->registry);
    return world;
}

static void require_light_from_scratch(uint64_t seed, int checks, int steps_a_check, double update_chance) {
    ClientWorld *world = world_create();
    const LightField *field = NULL;
    Lighting *lighting = lighting_create(world, (LightFollower){&field, remember_field});
    Random random = {seed};
    unsigned levels_seen = 0;
    for (int check = 0; check < checks; check++) {
        for (int step = 0; step < steps_a_check; step++) {
            do_something(world, &random);
            if (random_unit(&random) < update_chance) lighting_finish(lighting, INFINITY);
        }
        lighting_wake(lighting);
        lighting_finish(lighting, INFINITY);
        ChunkMap skies = {0};
        const ChunkMapSlot *slot;
        for (size_t cursor = 0; (slot = chunk_map_next(&world->columns, &cursor));)
            chunk_map_put(&skies, slot->pos, &((HeldColumn *)slot->value)->sky);
        levels_seen |= require_plain_light(field, world->registry, &world->chunks, &skies);
        chunk_map_free(&skies);
        /* The owner's copy is the field's. */
        for (size_t cursor = 0; (slot = chunk_map_next(&world->chunks, &cursor));) {
            LocalPos at = random_box(&random, 0).min;
            BlockPos origin = chunk_origin(slot->pos);
            REQUIRE(lighting_at(lighting, AT(origin.x + at.x, origin.y + at.y, origin.z + at.z)) ==
                    light_grid_at(light_field_chunk(field, slot->pos).light, cell_index(at.x, at.y, at.z)));
        }
    }
    ck_assert_uint_eq(levels_seen, 0xffff);
    lighting_destroy(lighting);
    client_world_destroy(world);
}

TEST(light_after_random_edits_and_arrivals_equals_light_from_scratch) {
    require_light_from_scratch(1, 30, 14, 1);
}

TEST(light_equals_light_from_scratch_when_changes_come_in_bursts) {
    require_light_from_scratch(2, 14, 40, 0.1);
}

TEST(portable_light_equals_light_from_scratch_too) {
    REQUIRE(simd_choose(SIMD_PORTABLE));
    require_light_from_scratch(3, 10, 20, 1);
}

typedef struct Room {
    ClientWorld *world;
    Lighting *lighting;
} Room;

/* Air, under the open sky or deep in the dark. */
static Room room_open(bool dark) {
    Room room = {.world = world_create()};
    SkyHeights sky;
    for (int i = 0; i < 32 * 32; i++) sky.y[i] = dark ? 999 : -999;
    FOR_BOX (ChunkPos, pos, LAND) {
        client_world_receive_sky(room.world, pos, &sky);
        REQUIRE_OK(client_world_receive_chunk(room.world, pos, (Span){(const uint8_t[]){1, 1, CELL_AIR}, 3},
                                              &error));
    }
    room.lighting = lighting_create(room.world, (LightFollower){0});
    return room;
}

static void room_close(Room room) {
    lighting_destroy(room.lighting);
    client_world_destroy(room.world);
}

static void fill(Room room, BlockPos a, BlockPos b, const char *name) {
    BlockBox box = box_between(a, b);
    ChunkBox chunks = box_chunks(box);
    FOR_BOX (ChunkPos, pos, chunks)
        client_world_receive_change(room.world, (Change){pos, box_within(box, pos), cell_named(name)});
}

/* As hexadecimal digits: blue, green, red, sky. */
static unsigned light_at(Room room, int x, int y, int z) {
    lighting_finish(room.lighting, INFINITY);
    return lighting_at(room.lighting, AT(x, y, z));
}

TEST(lamps_mix_across_a_border_and_go_out_again) {
    Room room = room_open(true);
    fill(room, AT(-1, 0, 0), AT(-1, 0, 0), "red_lamp");
    fill(room, AT(4, 0, 0), AT(4, 0, 0), "blue_lamp");
    ck_assert_uint_eq(light_at(room, 0, 0, 0), 0xb0e0);
    ck_assert_uint_eq(light_at(room, 1, -1, -1), 0xa0b0);
    fill(room, AT(-1, 0, 0), AT(-1, 0, 0), "air");
    ck_assert_uint_eq(light_at(room, 0, 0, 0), 0xb000);
    room_close(room);
}

TEST(light_that_was_handed_over_stays_as_it_is_until_the_next_update) {
    Room room = room_open(true);
    LightField *field = light_field_create(room.world->registry);
    LightGrid *handed[2];
    for (int i = 0; i < 2; i++) {
        fill(room, AT(5, 5, 5), AT(5, 5, 5), i ? "blue_lamp" : "red_lamp");
        light_field_put(field, CHUNK(0, 0, 0), chunk_map_get(&room.world->chunks, CHUNK(0, 0, 0)),
                        change_of_block(AT(5, 5, 5), 0).box);
        handed[i] = light_grid_retain(light_field_chunk(field, CHUNK(0, 0, 0)).light);
    }
    ck_assert_uint_eq(light_grid_at(handed[0], cell_index(6, 5, 5)) >> 4, 0x00e);
    ck_assert_uint_eq(light_grid_at(handed[1], cell_index(6, 5, 5)) >> 4, 0xe00);
    for (int i = 0; i < 2; i++) light_grid_release(handed[i]);
    light_field_destroy(field);
    room_close(room);
}

TEST(stained_glass_tints_lamp_light_and_lets_the_sky_through) {
    Room room = room_open(false);
    fill(room, AT(0, -32, -32), AT(0, 31, 31), "blue_glass");
    fill(room, AT(-2, 0, 0), AT(-2, 0, 0), "torch");
    ck_assert_uint_eq(light_at(room, -5, 0, 0), 0x48bf);
    ck_assert_uint_eq(light_at(room, 1, 0, 0), 0x440f);
    room_close(room);
}

TEST(a_roof_of_blocks_or_slabs_at_a_border_shades_all_below_it) {
    static const char *const ROOFS[] = {"stone", "slab", "slab[top]", "stairs"};
    for (size_t i = 0; i < COUNT_OF(ROOFS); i++) {
        Room room = room_open(false);
        ck_assert_uint_eq(light_at(room, 0, -60, 0), 15);
        fill(room, AT(-20, 0, -20), AT(20, 0, 20), ROOFS[i]);
        ck_assert_uint_eq(light_at(room, 0, -60, 0), 0);
        ck_assert_uint_eq(light_at(room, 18, -1, 0), 12);
        fill(room, AT(0, 0, 0), AT(0, 0, 0), "air");
        ck_assert_uint_eq(light_at(room, 0, -60, 0), 15);
        room_close(room);
    }
}

TEST(water_darkens_with_depth_and_leaves_give_open_shade) {
    Room room = room_open(false);
    fill(room, AT(-32, 10, -32), AT(31, 17, 31), "leaves");
    ck_assert_uint_eq(light_at(room, 0, -50, 0), 12);
    fill(room, AT(-32, -64, -32), AT(31, 17, 31), "air");
    fill(room, AT(-32, -64, -32), AT(31, -1, 31), "water");
    ck_assert_uint_eq(light_at(room, 0, -1, 0), 14);
    ck_assert_uint_eq(light_at(room, 0, -11, 0), 9);
    ck_assert_uint_eq(light_at(room, 0, -40, 0), 0);
    room_close(room);
}
