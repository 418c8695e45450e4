#include "client/mesh/near_cover.h"

#include "common/base/random.h"
#include "support/test.h"

static bool cut_is(FarCut cut, int32_t low, int32_t high) { return cut.low == low && cut.high == high; }

TEST(far_land_is_cut_away_just_where_chunks_are_within_the_view) {
    ClientWorld *world = client_world_create();
    NearCover cover = {0};
    Random random = {11};
    ChunkPos home = {{31250000, -3, -1}};
    ChunkBox held = {{{home.x - 5, home.y - 5, home.z - 5}}, {{home.x + 5, home.y + 5, home.z + 5}}};
    FOR_BOX (ChunkPos, pos, held) near_cover_note(&cover, world, pos, true);
    for (int round = 0; round < 30; round++) {
        NearView view = {block_corner(chunk_origin(home)), 100};
        for (int a = 0; a < 3; a++) view.eyes.axis[a] += random_unit(&random) * CHUNK_EDGE;
        int level = round % 5;
        FOR_BOX (ChunkPos, pos, held) {
            BlockPos block = chunk_origin(pos);
            FarPos area = far_tile_at(block, level);
            FarCuts cuts;
            int x = (block.x - far_origin(area).x) >> (level + 1),
                z = (block.z - far_origin(area).z) >> (level + 1);
            FarCut cut = near_cover_cuts(&cover, view, area, &cuts) ? cuts.columns[z * FAR_PATCH_EDGE + x]
                                                                    : (FarCut){0};
            REQUIRE((block.y >= cut.low && block.y < cut.high) ==
                    (chunk_distance(pos, view.eyes) <= view.distance));
        }
    }
    near_cover_free(&cover);
    client_world_destroy(world);
}

TEST(far_land_stays_until_the_chunks_with_the_ground_are_ready_and_returns_when_they_go) {
    ClientWorld *world = client_world_create();
    NearCover cover = {0};
    NearView view = {{{16, 16, 16}}, 128};
    ChunkPos column = {{0, 0, 0}}, ground = {{0, -1, 0}};
    client_world_receive_sky(world, column, &(SkyHeights){{0}});
    near_cover_note(&cover, world, column, true);
    near_cover_note(&cover, world, (ChunkPos){{0, -3, 0}}, true);
    REQUIRE(cut_is(near_cover_of_column(&cover, view, column), 0, 32));
    /* What is under the ground may never be sent. */
    near_cover_note(&cover, world, ground, true);
    near_cover_note(&cover, world, ground, true);
    REQUIRE(cut_is(near_cover_of_column(&cover, view, column), -128, 32));
    near_cover_note(&cover, world, ground, false);
    REQUIRE(cut_is(near_cover_of_column(&cover, view, column), 0, 32));
    near_cover_note(&cover, world, column, false);
    near_cover_note(&cover, world, (ChunkPos){{0, -3, 0}}, false);
    REQUIRE(cut_is(near_cover_of_column(&cover, view, column), 0, 0) && !cover.columns.count);
    near_cover_free(&cover);
    client_world_destroy(world);
}
