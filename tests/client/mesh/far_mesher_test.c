#include "client/mesh/far_mesher.h"

#include "common/base/random.h"
#include "support/test.h"

enum { EDGE = FAR_PATCH_EDGE, LOW = -48, HIGH = 64 };
enum { ROCK = 1, SAND, WATER, LEAVES, LAMP };

static FarLook LOOKS[] = {[ROCK] = {0x808080, 0x606060},
                          [SAND] = {0xa0e0f0, 0xa0e0f0},
                          [WATER] = {0xc07020, 0xc07020, .is_water = true},
                          [LEAVES] = {0x208020, 0x208020, .is_foliage = true},
                          [LAMP] = {0x2020ff, 0x2020ff, .glows = true}};

static FarMesh mesh_of(const FarTile *tile, int quadrant, const FarCuts *cuts) {
    return far_mesh(tile, quadrant, cuts, (FarLooks){LOOKS, COUNT_OF(LOOKS)});
}

static FarSpan span_of(int32_t bottom, int32_t top, Cell cell) {
    return (FarSpan){.bottom = bottom, .top = top, .top_cell = cell, .side_cell = cell};
}

static FarColumn *plain_columns(int32_t top, Cell cell) {
    static FarColumn columns[FAR_COLUMNS];
    for (int i = 0; i < FAR_COLUMNS; i++) columns[i] = (FarColumn){1, {span_of(FAR_BOTTOMLESS, top, cell)}};
    return columns;
}

/* Few heights, so that much merges. One cell is not among the looks. */
static FarTile *random_tile(Random *random, FarPos pos) {
    FarColumn *columns = plain_columns(0, ROCK);
    for (FarColumn *column = columns; column < columns + FAR_COLUMNS; column++) {
        int32_t top = column->spans[0].top = random_between(random, -2, 0) * 9;
        for (int more = random_between(random, 0, FAR_SPANS_MAX - 1) - random_between(random, 0, 4); more > 0;
             more--) {
            int32_t bottom = top + random_between(random, 0, 1) * 3;
            top = bottom + random_between(random, 1, 2) * 2;
            column->spans[column->count++] =
                span_of(bottom, top, (Cell)random_between(random, ROCK, LAMP + 1));
        }
    }
    return far_tile_pack(pos, columns);
}

typedef struct Sample {
    const FarTile *tile;
    int quadrant;
    FarCuts cuts;
    FarMesh mesh;
    uint8_t faces[FACE_COUNT][EDGE][HIGH - LOW][EDGE]; /* How many quads show each face of each cell. */
} Sample;

static bool is_solid(const Sample *sample, BlockPos cell) {
    if (cell.x < 0 || cell.x >= EDGE) return cell.y < sample->mesh.layout.rims[FACE_WEST + (cell.x > 0)].top;
    if (cell.z < 0 || cell.z >= EDGE) return cell.y < sample->mesh.layout.rims[FACE_NORTH + (cell.z > 0)].top;
    FarCut cut = sample->cuts.columns[cell.z * EDGE + cell.x];
    if (cell.y >= cut.low && cell.y < cut.high) return false;
    int at = (sample->quadrant / 2 * EDGE + cell.z) * FAR_EDGE + sample->quadrant % 2 * EDGE + cell.x;
    for (int i = sample->tile->first[at]; i < sample->tile->first[at + 1]; i++)
        if (cell.y >= sample->tile->spans[i].bottom && cell.y < sample->tile->spans[i].top) return true;
    return false;
}

static void count_faces(Sample *sample, FarQuad quad) {
    int level = sample->tile->pos.level, face = (int)far_quad_face(quad);
    BlockPos origin = far_origin(far_child(sample->tile->pos, sample->quadrant));
    BlockPos least = {
        {(uint16_t)(quad.x - origin.x) >> level, quad.top, (uint16_t)(quad.z - origin.z) >> level}};
    BlockPos size = {{1, 1, 1}};
    size.axis[face / 2 ? 0 : 2] = far_quad_width(quad) >> level;
    if (face / 2 == 1) size.z = far_quad_length(quad) >> level;
    else least.y -= size.y = far_quad_length(quad);
    least.axis[face / 2] -= face % 2;
    BlockBox box = {least, {{least.x + size.x - 1, least.y + size.y - 1, least.z + size.z - 1}}};
    REQUIRE(box.min.x >= 0 && box.min.z >= 0 && box.max.x < EDGE && box.max.z < EDGE);
    REQUIRE(box.min.y >= LOW && box.max.y < HIGH);
    FOR_BOX (BlockPos, cell, box) sample->faces[face][cell.x][cell.y - LOW][cell.z]++;
}

static void check_sample(Sample *sample) {
    const FarLayout *layout = &sample->mesh.layout;
    for (int place = 0; place < FAR_GROUPS * FAR_BANDS; place++)
        for (uint32_t i = layout->starts[place]; i < layout->starts[place + 1]; i++) {
            FarQuad quad = sample->mesh.quads[i];
            int group = place / FAR_BANDS;
            REQUIRE((int)far_quad_face(quad) == (group == FAR_GROUP_WATER ? FACE_TOP : group));
            REQUIRE(far_layout_band(layout, quad.top) == place % FAR_BANDS && quad.top <= layout->highest);
            count_faces(sample, quad);
        }
    BlockBox all = {{{0, LOW, 0}}, {{EDGE - 1, HIGH - 1, EDGE - 1}}};
    FOR_BOX (BlockPos, cell, all) {
        bool solid = is_solid(sample, cell);
        int square = cell.z * FAR_SQUARES / EDGE * FAR_SQUARES + cell.x * FAR_SQUARES / EDGE;
        REQUIRE(solid || cell.y >= layout->solid_to[square]);
        for (int face = 0; face < FACE_COUNT; face++)
            REQUIRE(sample->faces[face][cell.x][cell.y - LOW][cell.z] ==
                    (solid && !is_solid(sample, block_beside(cell, face))));
    }
}

TEST(far_quads_show_each_open_face_once_whatever_is_cut_away) {
    Random random = {7};
    for (int round = 0; round < 24; round++) {
        int level = random_between(&random, FAR_LEVEL_MIN, FAR_LEVEL_MAX);
        BlockPos somewhere = {{random_between(&random, -1000000000, 1000000000), 0, -round * 1000}};
        FarTile *tile = random_tile(&random, far_tile_at(somewhere, level));
        Sample *sample = mem_alloc(sizeof *sample);
        sample->tile = tile;
        sample->quadrant = round % 4;
        for (int i = 0; round % 3 && i < EDGE * EDGE; i++) {
            int32_t low = random_between(&random, -5, 3) * 8;
            sample->cuts.columns[i] =
                i % 4 ? sample->cuts.columns[i - 1] : (FarCut){low, low + random_between(&random, 0, 2) * 13};
        }
        sample->mesh = mesh_of(tile, sample->quadrant, round % 3 ? &sample->cuts : NULL);
        check_sample(sample);
        free(sample->mesh.quads);
        free(sample);
        free(tile);
    }
}

static FarMesh mesh_columns(const FarColumn *columns, int level) {
    FarTile *tile = far_tile_pack((FarPos){.level = level}, columns);
    FarMesh mesh = mesh_of(tile, 0, NULL);
    free(tile);
    return mesh;
}

TEST(a_deep_sea_is_one_far_quad_whatever_its_bed_and_shallows_show_theirs) {
    FarColumn *columns = plain_columns(0, SAND);
    for (int i = 0; i < FAR_COLUMNS; i++) {
        columns[i].spans[0].top = -20 - i % 7;
        columns[i].spans[columns[i].count++] = span_of(columns[i].spans[0].top, 0, WATER);
    }
    FarMesh deep = mesh_columns(columns, FAR_LEVEL_MAX);
    REQUIRE(far_layout_count(&deep.layout) == 1 && far_quad_kind(deep.quads[0]) == FAR_WATER);
    for (int i = 0; i < FAR_COLUMNS; i++) columns[i].spans[0].top = columns[i].spans[1].bottom = -1;
    FarMesh shallow = mesh_columns(columns, 2);
    REQUIRE((shallow.quads[0].paint & 255) > (deep.quads[0].paint & 255) + 40);
    free(deep.quads);
    free(shallow.quads);
}

TEST(a_narrow_far_tower_keeps_its_width_its_height_and_its_glow) {
    FarColumn *columns = plain_columns(0, ROCK), *column = &columns[FAR_EDGE + 1];
    column->spans[column->count++] = (FarSpan){0, 20000, LAMP, LAMP, {3, 25, 10, 20}};
    FarMesh mesh = mesh_columns(columns, 5);
    int areas[FACE_COUNT] = {0};
    for (const FarQuad *quad = mesh.quads; quad < mesh.quads + far_layout_count(&mesh.layout); quad++) {
        if (far_quad_kind(*quad) != FAR_GLOWING) continue;
        Face face = far_quad_face(*quad);
        REQUIRE(quad->x == (face == FACE_EAST ? 39 : 35) && quad->z == (face == FACE_SOUTH ? 44 : 42));
        areas[face] += far_quad_width(*quad) * far_quad_length(*quad);
    }
    REQUIRE(!memcmp(areas, (int[]){40000, 40000, 0, 8, 80000, 80000}, sizeof areas));
    free(mesh.quads);
}

TEST(far_land_at_the_ends_of_the_world_makes_a_bounded_mesh) {
    FarColumn *columns = plain_columns(0, ROCK);
    for (int i = 0; i < FAR_COLUMNS; i++)
        columns[i].spans[0].top = (i + i / FAR_EDGE) % 2 ? WORLD_LIMIT : 1 - WORLD_LIMIT;
    FarMesh mesh = mesh_columns(columns, 3);
    REQUIRE(far_layout_count(&mesh.layout) < 10000);
    free(mesh.quads);
}

TEST(the_far_wall_of_a_deep_pit_is_rock_under_sand_or_sea_but_a_cliff_keeps_its_own) {
    FarColumn *columns = plain_columns(0, SAND), *pit = &columns[5 * FAR_EDGE + 5];
    pit->spans[0] = span_of(FAR_BOTTOMLESS, -100, ROCK);
    pit[1] = (FarColumn){2, {span_of(FAR_BOTTOMLESS, -30, SAND), span_of(-30, 0, WATER)}};
    pit[FAR_EDGE].spans[0].side_cell = LEAVES;
    FarMesh mesh = mesh_columns(columns, 1);
    int bare[FACE_COUNT] = {0};
    for (const FarQuad *quad = mesh.quads; quad < mesh.quads + far_layout_count(&mesh.layout); quad++)
        if ((quad->paint & 0xffffff) == FAR_ROCK_COLOUR) bare[far_quad_face(*quad)] += far_quad_length(*quad);
    ck_assert_int_eq(bare[FACE_EAST], 92);
    ck_assert_int_eq(bare[FACE_WEST], 62);
    ck_assert_int_eq(bare[FACE_NORTH], 0);
    free(mesh.quads);
}
