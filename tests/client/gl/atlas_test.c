#include "client/gl/atlas.h"
#include "common/base/memory.h"
#include "common/base/random.h"
#include "support/test.h"

enum { LAYERS = 256 };

static AtlasSpot spots[ATLAS_TILES_MAX];

static void want(size_t count, int edge, int frames) {
    for (size_t i = 0; i < count; i++) spots[i] = (AtlasSpot){.edge = edge, .frames = frames};
}

static size_t texels_of(Atlas atlas) {
    return (size_t)atlas.edge * (size_t)atlas.edge * (size_t)atlas.layers;
}

/* Requires what keeps mipmaps apart, within all that OpenGL 3.3 promises. */
static Atlas plan(size_t count) {
    Atlas atlas = atlas_plan(spots, count, LAYERS);
    REQUIRE(atlas.layers <= LAYERS && atlas.edge <= 1024 && texels_of(atlas) <= ATLAS_TEXELS_MAX);
    int across = atlas.edge / TILE_EDGE_MIN;
    bool *taken = mem_alloc(texels_of(atlas) / TILE_EDGE_MIN / TILE_EDGE_MIN);
    size_t texels = 0;
    for (const AtlasSpot *spot = spots; spot < spots + count; spot++) {
        REQUIRE(spot->x % spot->edge == 0 && spot->y % spot->edge == 0 && spot->layer < atlas.layers);
        REQUIRE(MAX(spot->x, spot->y) + spot->edge <= atlas.edge && spot->frames > 0);
        texels += (size_t)spot->edge * (size_t)spot->edge * (size_t)spot->frames;
        for (int y = spot->y; y < spot->y + spot->edge; y += TILE_EDGE_MIN)
            for (int x = spot->x; x < spot->x + spot->edge; x += TILE_EDGE_MIN) {
                int at = (spot->layer * across + y / TILE_EDGE_MIN) * across + x / TILE_EDGE_MIN;
                REQUIRE(!taken[at]);
                taken[at] = true;
            }
    }
    free(taken);
    REQUIRE(texels <= ATLAS_TEXELS_MAX);
    return atlas;
}

TEST(tiles_are_packed_only_when_the_layers_run_out) {
    want(LAYERS, 16, 1);
    REQUIRE(!plan(LAYERS).packed && spots[LAYERS - 1].layer == LAYERS - 1);
    want(LAYERS + 1, 16, 1);
    REQUIRE(plan(LAYERS + 1).packed);
    want(ATLAS_TILES_MAX, 16, 1);
    REQUIRE(plan(ATLAS_TILES_MAX).packed);
}

TEST(one_large_tile_does_not_enlarge_the_others) {
    want(200, 16, 1);
    spots[77].edge = 256;
    ck_assert_uint_eq(texels_of(plan(200)), (size_t)2 * 256 * 256);
    REQUIRE(spots[77].edge == 256 && spots[78].edge == 16);
}

TEST(tiles_of_any_sizes_never_overlap_and_never_outgrow_the_memory) {
    for (size_t count = 1; count <= ATLAS_TILES_MAX; count *= 4) {
        for (size_t i = 0; i < count; i++)
            spots[i] =
                (AtlasSpot){.edge = TILE_EDGE_MIN << random_mix(count + i) % 5, .frames = i % 7 ? 1 : 30};
        plan(count);
    }
    want(5000, 64, 1);
    plan(5000);
    ck_assert_int_eq(spots[4999].edge, 64);
    want(5000, 256, 256);
    plan(5000);
    REQUIRE(spots[0].frames == 256 && spots[4999].frames == 1);
}

TEST(each_mipmap_is_the_mean_of_the_last) {
    Rgba chain[21] = {[0].r = 160, [5].r = 160, [15].a = 240};
    ck_assert_uint_eq(atlas_chain_size(4), COUNT_OF(chain));
    atlas_finish_chain(chain, 4);
    REQUIRE(chain[16].r == 80 && !chain[17].r && chain[19].a == 60 && chain[20].r == 20 && chain[20].a == 15);
}
