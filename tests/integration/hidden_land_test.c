#include "common/base/random.h"
#include "server/connection/view_grid.h"
#include "support/box_world.h"
#include "support/test_client.h"

#define CALM CREATIVE, "--set", "mobs=off"

enum { VIEW = 192 };

static Client *join_flying(const Host *server) {
    Client *client = test_client_join(server, "Ada");
    client->controls.flying = true;
    client_set_view_distance(client, VIEW);
    test_client_sync(client, true);
    return client;
}

static void move_to(Host *server, Client *client, BlockPos feet) {
    CONSOLE_OK(server, "tp Ada %.1f %d %.1f", feet.x + 0.5, feet.y, feet.z + 0.5);
    test_client_sync(client, true);
}

static bool holds(const Client *client, BlockPos block) {
    return view_cell(&client->world->view, block) != CELL_UNLOADED;
}

static bool is_clear(const Client *client, BlockPos block) {
    return holds(client, block) && !block_is_opaque(view_block(&client->world->view, block));
}

/* Follows a ray cell by cell. It must meet something opaque before any chunk that the client lacks. */
static void require_no_hole(const Client *client, Vec3 eyes, Vec3 target) {
    Vec3 toward = vec3_sub(target, eyes), next;
    toward = vec3_scale(toward, 1 / vec3_length(toward));
    BlockPos block = block_at(eyes);
    for (int a = 0; a < 3; a++)
        next.axis[a] = fabs((block.axis[a] + (toward.axis[a] > 0) - eyes.axis[a]) / toward.axis[a]);
    for (double distance = 0; distance < VIEW - 2;) {
        if (!holds(client, block))
            ck_abort_msg("from %.1f %.1f %.1f there is a hole at %d %d %d", eyes.x, eyes.y, eyes.z, block.x,
                         block.y, block.z);
        if (!is_clear(client, block)) return;
        int a = next.x < next.y && next.x < next.z ? 0 : next.y < next.z ? 1 : 2;
        distance = next.axis[a];
        next.axis[a] += fabs(1 / toward.axis[a]);
        block.axis[a] += toward.axis[a] > 0 ? 1 : -1;
    }
}

/* A hole can only be where a clear cell lies beside a missing chunk, so a ray is aimed at each such place. */
static int aim_at_face(const Client *client, Random *random, ChunkPos pos, int face) {
    Vec3 eyes = body_eyes(client->self.body.position);
    BlockBox side = {chunk_origin(pos), chunk_block(pos, WHOLE_CHUNK.max)};
    if (face % 2) side.min.axis[face / 2] = side.max.axis[face / 2];
    else side.max.axis[face / 2] = side.min.axis[face / 2];
    int rays = 0;
    FOR_BOX (BlockPos, block, side) {
        if (!is_clear(client, block) || vec3_distance(block_centre(block), eyes) > VIEW - 4) continue;
        Vec3 target = block_corner(block);
        for (int a = 0; a < 3; a++) target.axis[a] += a == face / 2 ? face % 2 : random_unit(random);
        require_no_hole(client, eyes, target);
        rays++;
    }
    return rays;
}

/* Returns how many rays it took. */
static int require_whole_picture(const Client *client, Random *random) {
    Vec3 feet = client->self.body.position;
    ChunkBox all = box_chunks(box_around(block_at(feet), VIEW));
    int rays = 0;
    FOR_BOX (ChunkPos, pos, all) {
        if (holds(client, chunk_origin(pos))) continue;
        REQUIRE(chunk_distance(pos, feet) > VIEW_DISTANCE_MIN);
        for (int face = 0; chunk_distance(pos, feet) < VIEW && face < FACE_COUNT; face++)
            if (holds(client, chunk_origin(chunk_beside(pos, face))))
                rays += aim_at_face(client, random, chunk_beside(pos, face), face ^ 1);
    }
    return rays;
}

static BlockPos random_cave_near(const Client *client, Random *random) {
    for (BlockPos feet = block_at(client->self.body.position);;) {
        BlockPos block = {{feet.x + random_between(random, -60, 60),
                           MIN(feet.y, -30) + random_between(random, -40, 10),
                           feet.z + random_between(random, -60, 60)}};
        if (view_cell(&client->world->view, block) == CELL_AIR &&
            view_cell(&client->world->view, block_beside(block, FACE_TOP)) == CELL_AIR)
            return block;
    }
}

TEST(no_ray_from_the_eyes_reaches_a_chunk_that_was_not_sent) {
    Host server = start_server(ARGS(CALM, "--seed", "1"));
    Client *ada = join_flying(&server);
    Random random = {11};
    int rays = require_whole_picture(ada, &random);
    for (int round = 0; round < 2; round++) {
        BlockPos place = {
            {random_between(&random, -3000, 3000), 50 + 80 * round, random_between(&random, -3000, 3000)}};
        move_to(&server, ada, place);
        rays += require_whole_picture(ada, &random);
        move_to(&server, ada, (BlockPos){{place.x, -40, place.z}});
        for (int cave = 0; cave < 2; cave++) {
            move_to(&server, ada, random_cave_near(ada, &random));
            rays += require_whole_picture(ada, &random);
        }
        /* Short moves go on from what was seen before. */
        move_to(&server, ada, place);
        for (int hop = 0; hop < 4; hop++) {
            place.axis[round ? 2 : 0] += 9;
            move_to(&server, ada, place);
            rays += require_whole_picture(ada, &random);
        }
    }
    ck_assert_int_gt(rays, 10000);
    client_destroy(ada);
    stop(&server.child);
}

TEST(land_that_is_buried_or_empty_is_not_made) {
    Host server = start_server(ARGS(CALM, "--seed", "1"));
    Client *ada = join_flying(&server);
    Vec3 feet = ada->self.body.position;
    ChunkBox all = box_chunks(box_around(block_at(feet), VIEW));
    int deep = 0, deep_held = 0;
    FOR_BOX (ChunkPos, pos, all) {
        double distance = chunk_distance(pos, feet);
        if (distance > VIEW) continue;
        if (pos.y >= 4) REQUIRE(holds(ada, chunk_origin(pos)));
        if (pos.y >= -2 || distance < 96) continue;
        deep++;
        deep_held += holds(ada, chunk_origin(pos));
    }
    REQUIRE(deep > 100 && deep_held < deep / 10);
    size_t held = ada->world->chunks.count;
    client_destroy(ada);
    stop(&server.child);
    ck_assert_uint_lt(strtoul(world_sql("world", "SELECT count(*) FROM chunks"), NULL, 10), held * 2 / 3);
}

TEST(what_is_opened_later_appears_to_one_who_watches_from_afar) {
    Host server = start_server(ARGS(CALM, FLAT));
    Client *ada = join_flying(&server);
    Random random = {3};
    move_to(&server, ada, AT(0, 60, 0));
    REQUIRE(holds(ada, AT(100, -1, 0)) && !holds(ada, AT(100, -33, 0)) && !holds(ada, AT(0, -100, 0)));
    /* Sight passes through glass, and through water. */
    CONSOLE_OK(&server, "fill 60 -50 0 110 -1 20 base:glass");
    CONSOLE_OK(&server, "fill -3 -110 -3 3 -2 3 base:water");
    test_client_sync(ada, true);
    REQUIRE(holds(ada, AT(100, -33, 0)) && !holds(ada, AT(0, -100, 0)));
    CONSOLE_OK(&server, "setblock 0 -1 0 air");
    test_client_sync(ada, true);
    REQUIRE(holds(ada, AT(0, -100, 0)));
    require_whole_picture(ada, &random);
    client_destroy(ada);
    stop(&server.child);
}

TEST(a_long_tunnel_is_sent_to_its_end_but_not_around_a_bend_that_turns_back) {
    Host server = start_server(ARGS(CALM, FLAT));
    CONSOLE_OK(&server, "fill -170 -300 5 170 -299 5 air");
    CONSOLE_OK(&server, "fill 150 -300 5 150 -299 110 air");
    CONSOLE_OK(&server, "fill 150 -300 110 40 -299 110 air");
    Client *ada = join_flying(&server);
    /* From within the rock, and then by a hop that is too short to move the view. */
    move_to(&server, ada, AT(5, -300, 10));
    REQUIRE(!holds(ada, AT(170, -300, 5)));
    move_to(&server, ada, AT(5, -300, 5));
    REQUIRE(holds(ada, AT(170, -300, 5)) && holds(ada, AT(-170, -300, 5)));
    REQUIRE(!holds(ada, AT(70, -300, 110)) && !holds(ada, AT(5, -200, 5)));
    client_destroy(ada);
    stop(&server.child);
}

TEST(a_tunnel_grows_ahead_of_one_who_goes_along_it) {
    Host server = start_server(ARGS(CALM, FLAT));
    CONSOLE_OK(&server, "fill 0 -304 16 400 -303 16 air");
    Client *ada = join_flying(&server);
    for (int x = 0; x < 100; x += 9) {
        move_to(&server, ada, AT(x, -304, 16));
        REQUIRE(holds(ada, AT(x + VIEW + VIEW_SLACK, -304, 16)));
    }
    client_destroy(ada);
    stop(&server.child);
}

TEST(what_is_stored_in_the_sky_is_sent_even_without_a_journal) {
    Host server = start_server(ARGS(CALM, FLAT));
    CONSOLE_OK(&server, "fill 96 96 0 127 127 31 base:stone");
    stop(&server.child);
    /* As land of a generator that made mountains here. */
    world_sql("world", "DELETE FROM journal; DELETE FROM sky");
    server = start_server(ARGS(CALM, FLAT));
    Client *ada = join_flying(&server);
    REQUIRE(holds(ada, AT(100, 100, 5)) && !is_clear(ada, AT(100, 100, 5)) && is_clear(ada, AT(100, 70, 5)));
    CONSOLE_OK(&server, "setblock 100 70 5 base:stone");
    test_client_sync(ada, true);
    REQUIRE(holds(ada, AT(100, 70, 5)) && !is_clear(ada, AT(100, 70, 5)));
    client_destroy(ada);
    stop(&server.child);
}
