#include "client/mesh/mesher.h"
#include "common/base/random.h"
#include "common/base/simd.h"
#include "support/shape_blocks.h"
#include "support/test.h"

/* How one face of one cell is drawn. All zero is not at all. */
typedef struct Drawn {
    Cell cell;
    uint8_t layer, lowered; /* 1 for a level surface, and 2 on a slope. */
    uint8_t depths[4];
    Light light[4];
} Drawn;

typedef Drawn Faces[FACE_COUNT][CHUNK_CELLS];

static Cell cell_at(const MeshInput *input, BlockPos block) {
    int at;
    const HeldChunk *held = mesh_input_find(input, block, &at)->held;
    return held ? chunk_cell(held->cells, at) : CELL_UNLOADED;
}

static const BlockType *type_at(const MeshInput *input, BlockPos block) {
    return mesh_input_block(input, block);
}

static Cell kind_at(const MeshInput *input, BlockPos block) {
    return type_at(input, block)->liquid ? type_at(input, block)->first_variant : cell_at(input, block);
}

static bool is_near_flow(const MeshInput *input, BlockPos block) {
    BlockBox around = {AT(block.x - 1, block.y, block.z - 1), AT(block.x + 1, block.y, block.z + 1)};
    FOR_BOX (BlockPos, at, around) {
        BlockPos above = block_beside(at, FACE_TOP);
        if (kind_at(input, at) == kind_at(input, block) &&
            (type_at(input, at)->variant ||
             (kind_at(input, above) == kind_at(input, at) && type_at(input, above)->variant)))
            return true;
    }
    return false;
}

static Light light_at(const MeshInput *input, BlockPos block) {
    int at;
    const LightGrid *grid = mesh_input_find(input, block, &at)->light;
    return light_grid_at(grid, at);
}

static bool is_wall(const MeshInput *input, BlockPos block) {
    return cell_at(input, block) != CELL_UNLOADED && block_is_opaque(type_at(input, block));
}

static void shade_corner(const MeshInput *input, BlockPos front, int face, int corner, Drawn *drawn) {
    BlockPos cells[4] = {front, front, front, front};
    bool walls[4], blocked[4];
    for (int i = 0; i < 4; i++) {
        cells[i].axis[quad_width_axis(face)] += i % 2 * (corner % 2 ? 1 : -1);
        cells[i].axis[quad_height_axis(face)] += i / 2 * (corner / 2 ? 1 : -1);
        walls[i] = is_wall(input, cells[i]);
        blocked[i] = i && block_closed_faces(type_at(input, cells[i]));
    }
    blocked[3] |= blocked[1] && blocked[2];
    drawn->depths[corner] = (uint8_t)(walls[1] && walls[2] ? 3 : walls[1] + walls[2] + walls[3]);
    drawn->light[corner] = 0;
    for (int channel = 0; channel < LIGHT_CHANNELS; channel++) {
        double sum = 0, count = 0;
        for (int i = 0; i < 4; i++)
            if (!blocked[i]) sum += light_level(light_at(input, cells[i]), channel), count++;
        drawn->light[corner] |= (Light)(lround(sum / count) << 4 * channel);
    }
}

static uint8_t liquid_depth(const MeshInput *input, BlockPos block, int corner) {
    int points = 0;
    for (int i = 0; i < 4; i++) {
        BlockPos below = AT(block.x + corner % 2 - i % 2, block.y, block.z + corner / 2 - i / 2);
        int depth = 0;
        for (; depth < 7 && !is_wall(input, below); below.y--) depth++;
        points += (depth >= 1) + (depth >= 2) + (depth >= 4) + (depth >= 7);
    }
    return (uint8_t)MIN(points, 15);
}

/* The plain twin of the mesher: one face at a time. */
static Drawn plain_face(const MeshInput *input, BlockPos block, int face) {
    static const MeshLayer LAYERS[DRAW_COUNT] = {LAYER_OPAQUE, LAYER_CUTOUT, LAYER_FOLIAGE,
                                                 LAYER_TRANSLUCENT};
    BlockPos front = block_beside(block, face);
    Cell cell = kind_at(input, block), beyond = kind_at(input, front);
    const BlockType *type = type_at(input, block);
    if (cell == CELL_AIR || beyond == CELL_UNLOADED || !block_is_cube(type)) return (Drawn){0};
    if (beyond == cell && (type->draw != DRAW_FOLIAGE || input->hollow)) return (Drawn){0};
    bool lowered =
        type->liquid && face != FACE_BOTTOM && kind_at(input, block_beside(block, FACE_TOP)) != cell;
    if (is_wall(input, front) && !(lowered && face == FACE_TOP)) return (Drawn){0};
    Drawn drawn = {.cell = cell,
                   .layer = (uint8_t)(beyond == cell ? LAYER_INNER : LAYERS[type->draw]),
                   .lowered = type->liquid && is_near_flow(input, block) ? 2 : lowered};
    if (type->liquid && type->draw == DRAW_OPAQUE) drawn.layer = LAYER_SHAPES;
    for (int corner = 0; corner < 4; corner++) {
        drawn.light[corner] = light_at(input, type->liquid ? block : front);
        if (input->smooth && drawn.layer != LAYER_INNER)
            shade_corner(input, type->liquid ? block : front, face, corner, &drawn);
        if (type->liquid)
            drawn.depths[corner] =
                input->smooth && face == FACE_TOP ? liquid_depth(input, block, corner) : 10;
    }
    return drawn;
}

static void paint_quad(Quad quad, int group, Faces faces) {
    int face = (int)quad_face(quad);
    LocalBox box = {quad_origin(quad), quad_origin(quad)};
    box.max.axis[quad_width_axis(face)] += quad_width(quad) - 1;
    box.max.axis[quad_height_axis(face)] += quad_height(quad) - 1;
    REQUIRE(face == group % FACE_COUNT && local_box_is_valid(box));
    Drawn drawn = {.cell = quad.cell,
                   .layer = (uint8_t)(group / FACE_COUNT),
                   .lowered = quad.shape & QUAD_SHAPED ? 2 : !!(quad.shape & QUAD_LOWERED)};
    for (int corner = 0; corner < 4; corner++) {
        drawn.light[corner] = quad.light[corner];
        drawn.depths[corner] = quad.depths >> 4 * corner & 15;
    }
    /* Stretching a quad must not stretch a gradient. */
    for (int corner = 0; corner < 4; corner++)
        for (int step = 1; step <= 2; step++)
            if ((step == 1 ? quad_width(quad) : quad_height(quad)) > 1)
                REQUIRE(drawn.light[corner] == drawn.light[corner ^ step] &&
                        drawn.depths[corner] == drawn.depths[corner ^ step]);
    FOR_BOX (LocalPos, pos, box) {
        Drawn *painted = &faces[face][cell_index(pos.x, pos.y, pos.z)];
        REQUIRE(!painted->cell);
        *painted = drawn;
    }
}

static LocalBox random_box(Random *random, int largest) {
    LocalBox box;
    for (int a = 0; a < 3; a++) {
        int low = random_between(random, -6, 31), high = low + random_between(random, 0, largest);
        box.min.axis[a] = (uint8_t)CLAMP(low, 0, 31);
        box.max.axis[a] = (uint8_t)CLAMP(high, 0, 31);
    }
    return box;
}

/* Boxes and specks of up to `kinds` values. Those past the registry's own are unknown, and so opaque. */
static FieldChunk random_chunk(Random *random, const Registry *registry, int kinds) {
    int first = random_between(random, 0, 1) ? 0 : random_between(random, 0, TEST_CELLS - 1);
    Chunk *chunk = chunk_create((Cell)first);
    for (int i = 0, boxes = kinds == 1 ? 0 : kinds * 3 + 30; i < boxes; i++)
        chunk_fill(chunk, random_box(random, i < 30 ? 38 : 3),
                   (Cell)(first + random_between(random, 0, kinds - 1)));
    static Light cells[CHUNK_CELLS];
    /* Some have no sky light, no lamps, or all of either. */
    static const Light KEPT[] = {0xffff, 0xffff, 0x000f, 0xfff0, 0x0f00}, ADDED[] = {0, 0, 0, 0x000f, 0xf000};
    Light kept = KEPT[random_next(random) % COUNT_OF(KEPT)],
          added = ADDED[random_next(random) % COUNT_OF(ADDED)];
    if (!random_between(random, 0, 2))
        return (FieldChunk){held_chunk_create(chunk, registry),
                            light_grid_create((random_next(random) & kept) | added)};
    for (int i = 0; i <= 20; i++) {
        LocalBox box = i ? random_box(random, 24) : WHOLE_CHUNK;
        Light value = i || random_between(random, 0, 1) ? (Light)((random_next(random) & kept) | added) : 0;
        FOR_BOX (LocalPos, pos, box) cells[cell_index(pos.x, pos.y, pos.z)] = value;
    }
    return (FieldChunk){held_chunk_create(chunk, registry), light_grid_pack(cells)};
}

static void release(FieldChunk chunk) {
    held_chunk_release((HeldChunk *)chunk.held);
    light_grid_release(chunk.light);
}

static void require_portable_equal(Mesher *mesher, const MeshInput *input, Mesh mesh) {
    SimdPath usual = simd_path();
    REQUIRE(simd_choose(SIMD_PORTABLE));
    Mesh other = mesher_run(mesher, input);
    REQUIRE(!memcmp(mesh.layout.starts, other.layout.starts, sizeof mesh.layout.starts));
    REQUIRE(!mesh.quads || !memcmp(mesh.quads, other.quads, mesh.layout.starts[MESH_GROUPS] * sizeof(Quad)));
    free(other.quads);
    REQUIRE(simd_choose(usual));
}

static void require_plain_meshes(uint64_t seed, bool smooth, int see_through_kinds) {
    static const int KINDS[] = {1, 2, 4, TEST_CELLS, TEST_CELLS, 40, 400};
    static Faces faces;
    Registry *registry = (Registry *)shape_world_start(0)->registry;
    for (int i = 0; i < see_through_kinds; i++) {
        BlockType type = {.draw = (BlockDraw)(DRAW_CUTOUT + i % 3)};
        text_format(type.name, sizeof type.name, "test:kind_%d", i);
        REQUIRE_OK(registry_define(registry, &type, &error));
    }
    Random random = {seed};
    FieldChunk neighbours[24];
    for (size_t i = 0; i < COUNT_OF(neighbours); i++)
        neighbours[i] = random_chunk(&random, registry, KINDS[i % 6]);
    Mesher mesher = {0};
    unsigned widths_seen = 0;
    for (int round = 0; round < 49; round++) {
        MeshInput input = {.registry = registry, .smooth = smooth, .hollow = round % 3 == 2};
        for (int i = 0; i < AROUND_COUNT; i++)
            if (random_unit(&random) > 0.15)
                input.around[i] = neighbours[random_next(&random) % COUNT_OF(neighbours)];
        input.around[AROUND_CENTRE] = random_chunk(&random, registry, KINDS[round % COUNT_OF(KINDS)]);
        widths_seen |= 1U << mesh_input_centre(&input)->cells->bits;
        Mesh mesh = mesher_run(&mesher, &input);
        memset(faces, 0, sizeof faces);
        for (int group = 0; group < mesh_group(LAYER_PLUGS, 0); group++)
            for (uint32_t i = mesh.layout.starts[group]; i < mesh.layout.starts[group + 1]; i++)
                if (block_is_cube(registry_block(registry, mesh.quads[i].cell)))
                    paint_quad(mesh.quads[i], group, faces);
        const BlockBox all = {.max = {{31, 31, 31}}};
        FOR_BOX (BlockPos, block, all)
            for (int face = 0; face < FACE_COUNT; face++) {
                Drawn plain = plain_face(&input, block, face);
                REQUIRE(!memcmp(&faces[face][cell_index(block.x, block.y, block.z)], &plain, sizeof plain));
            }
        require_portable_equal(&mesher, &input, mesh);
        free(mesh.quads);
        release(input.around[AROUND_CENTRE]);
    }
    ck_assert_uint_eq(widths_seen, 1 << 0 | 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8 | 1 << 16);
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) release(neighbours[i]);
    mesher_free(&mesher);
}

TEST(the_mesher_equals_a_plain_one_on_random_chunks) { require_plain_meshes(10, false, 0); }

TEST(smooth_light_and_occlusion_equal_a_plain_mesher_too) { require_plain_meshes(11, true, 200); }

/* Two steps of a stream, on a pond that is two deep, across the corner of four chunks. */
static FieldChunk stream_chunk(const Registry *registry, ChunkPos pos) {
    Chunk *chunk = chunk_create(CELL_AIR);
    for (int at = 0; !pos.y && at < 4 * CHUNK_EDGE * CHUNK_EDGE; at++) {
        LocalPos local = cell_local(at);
        BlockPos block = chunk_block(pos, local);
        int run = abs(block.x) + abs(block.z), variant = block.y < 2    ? 0
                                                         : block.y == 3 ? run
                                                         : run > 3      ? run - 4
                                                                        : LIQUID_FALLING;
        if (block.y < 2 || (block.y == 3 ? run <= 3 : run <= 11))
            chunk_fill(chunk, (LocalBox){local, local}, registry_variant(registry, WATER, variant));
    }
    return (FieldChunk){held_chunk_create(chunk, registry), light_grid_create(LIGHT_MAX)};
}

TEST(the_surfaces_of_a_stream_and_a_pond_meet_without_a_crack) {
    static int heights[4][2 * CHUNK_EDGE + 1][2 * CHUNK_EDGE + 1];
    const Registry *registry = box_world_start(0)->registry;
    Mesher mesher = {0};
    unsigned seen = 0;
    for (int corner = 0; corner < 4; corner++) {
        ChunkPos pos = CHUNK(corner % 2 - 1, 0, corner / 2 - 1);
        MeshInput input = {.registry = registry, .smooth = true};
        for (int i = 0; i < AROUND_COUNT; i++) input.around[i] = stream_chunk(registry, chunk_around(pos, i));
        Mesh mesh = mesher_run(&mesher, &input);
        for (const Quad *quad = mesh.quads; quad < mesh.quads + mesh.layout.starts[MESH_GROUPS]; quad++) {
            BlockPos origin = chunk_block(pos, quad_origin(*quad));
            for (int z = 0; quad_face(*quad) == FACE_TOP && z <= quad_height(*quad); z++)
                for (int x = 0; x <= quad_width(*quad); x++) {
                    int height =
                        quad->shape & QUAD_SHAPED ? quad_slope_height(*quad, z * 2 + x) : SLOPE_SOURCE;
                    int *known = &heights[origin.y][origin.z + z + CHUNK_EDGE][origin.x + x + CHUNK_EDGE];
                    REQUIRE(!*known || *known == height + 1);
                    *known = height + 1;
                    seen |= 1U << height;
                }
        }
        free(mesh.quads);
        for (int i = 0; i < AROUND_COUNT; i++) release(input.around[i]);
    }
    ck_assert_uint_eq(seen, 0xff);
    /* The pond rises to the underside of the stream's last cell. */
    ck_assert_int_eq(heights[1][CHUNK_EDGE][CHUNK_EDGE + 12] - 1, SLOPE_FULL);
    mesher_free(&mesher);
}

TEST(each_face_of_a_shape_is_counter_clockwise_and_lies_on_its_boxes) {
    ShapeModels table;
    shape_models_build(&table);
    for (BlockShape shape = SHAPE_SLAB; shape < SHAPE_BOXES; shape++) {
        bool linked = shape == SHAPE_FENCE || shape == SHAPE_PANE;
        for (int i = 0; i < (linked ? 16 : shape_variant_count(shape)); i++) {
            ShapeModel model = table.models[shape][i];
            ShapeBoxes boxes = shape_boxes(shape, linked ? 0 : i, linked ? i : 0, BOXES_AIMED);
            ShapeBox bounds = shape_bounds(&boxes);
            REQUIRE(model.count > 0);
            for (int j = 0; shape != SHAPE_PLANT && j < model.count; j++) {
                const ShapeFace *side = &table.faces.items[table.numbers.items[model.first + j]];
                int a = (int)side->face / 2, b = (a + 1) % 3, c = (a + 2) % 3;
                const float *p = side->corners[0].place, *q = side->corners[1].place,
                            *r = side->corners[2].place;
                REQUIRE(((q[b] - p[b]) * (r[c] - p[c]) - (q[c] - p[c]) * (r[b] - p[b]) > 0) ==
                        side->face % 2);
                for (int k = 0; k < 12; k++) {
                    float place = side->corners[k / 3].place[k % 3] * SHAPE_UNITS;
                    REQUIRE(place > bounds.min[k % 3] - 1.0 && place < bounds.max[k % 3] + 1.0);
                }
            }
        }
    }
    shape_models_free(&table);
}

TEST(a_blocks_own_boxes_show_only_the_sides_that_can_be_seen) {
    const Registry *registry = shape_world_start(0)->registry;
    Chunk *chunk = chunk_create(CELL_AIR);
    chunk_fill(chunk, (LocalBox){{{5, 5, 5}}, {{5, 5, 5}}}, cell_named("chair"));
    chunk_fill(chunk, (LocalBox){{{5, 5, 4}}, {{5, 5, 4}}}, STONE);
    MeshInput input = {.registry = registry, .smooth = true};
    FieldChunk only = {held_chunk_create(chunk, registry), light_grid_create(LIGHT_MAX)};
    for (int i = 0; i < AROUND_COUNT; i++) input.around[i] = only;
    Mesher mesher = {0};
    Mesh mesh = mesher_run(&mesher, &input);
    /* The back stands on the seat, and the stone hides the north of both. */
    static const uint32_t SIDES[FACE_COUNT] = {2, 2, 1, 2, 0, 2};
    for (int face = 0; face < FACE_COUNT; face++) {
        const uint32_t *starts = &mesh.layout.starts[mesh_group(LAYER_SHAPES, face)];
        ck_assert_uint_eq(starts[1] - starts[0], SIDES[face]);
        for (const Quad *quad = mesh.quads + starts[0]; quad < mesh.quads + starts[1]; quad++)
            REQUIRE((int)quad_face(*quad) == face && quad_width(*quad) == 1 && quad_height(*quad) == 1 &&
                    quad_origin(*quad).z == 5);
    }
    free(mesh.quads);
    mesher_free(&mesher);
    release(only);
}
