#include "client/mesh/mesh_queue.h"
#include "common/base/random.h"
#include "support/box_world.h"
#include "support/test.h"

enum { VIEW_DISTANCE = 64 };

/* For each face of each cell: 0, or the cell, layer and flag that it is drawn with. */
typedef uint32_t Faces[FACE_COUNT][CHUNK_CELLS];

static uint32_t describe(uint32_t cell, MeshLayer layer, bool lowered) {
    return cell | (uint32_t)layer << 16 | (uint32_t)lowered << 24;
}

static Cell cell_beyond(const MeshInput *input, BlockPos block, int face) {
    block = block_beside(block, face);
    const HeldChunk *chunk =
        chunk_pos_equal(block_chunk(block), CHUNK(0, 0, 0)) ? input->chunk : input->neighbours[face];
    return chunk ? chunk_get(chunk->cells, block_local(block)) : CELL_UNLOADED;
}

/* The plain twin of the mesher: one face at a time. */
static uint32_t plain_face(const MeshInput *input, BlockPos block, int face) {
    static const MeshLayer LAYERS[DRAW_COUNT] = {LAYER_OPAQUE, LAYER_CUTOUT, LAYER_FOLIAGE,
                                                 LAYER_TRANSLUCENT};
    Cell cell = chunk_get(input->chunk->cells, block_local(block)), beyond = cell_beyond(input, block, face);
    const BlockType *type = registry_block(input->registry, cell);
    if (cell == CELL_AIR || beyond == CELL_UNLOADED) return 0;
    if (beyond == cell) return type->draw == DRAW_FOLIAGE ? describe(cell, LAYER_INNER, false) : 0;
    bool lowered = type->liquid && face != FACE_BOTTOM && cell_beyond(input, block, FACE_TOP) != cell;
    if (registry_block(input->registry, beyond)->draw == DRAW_OPAQUE && !(lowered && face == FACE_TOP))
        return 0;
    return describe(cell, LAYERS[type->draw], lowered);
}

static void paint_quads(const Mesh *mesh, Faces faces) {
    memset(faces, 0, sizeof(Faces));
    for (int group = 0; group < MESH_GROUPS; group++)
        for (uint32_t i = mesh->layout.starts[group]; i < mesh->layout.starts[group + 1]; i++) {
            Quad quad = mesh->quads[i];
            int face = (int)quad_face(quad);
            LocalBox box = {quad_origin(quad), quad_origin(quad)};
            box.max.axis[face / 2 == 0 ? 2 : 0] += quad_width(quad) - 1;
            box.max.axis[face / 2 == 1 ? 2 : 1] += quad_height(quad) - 1;
            REQUIRE(face == group % FACE_COUNT && local_box_is_valid(box));
            FOR_BOX (LocalPos, pos, box) {
                uint32_t *painted = &faces[face][cell_index(pos.x, pos.y, pos.z)];
                REQUIRE(!*painted);
                *painted = describe(quad.cell, (MeshLayer)(group / FACE_COUNT), quad.shape & QUAD_LOWERED);
            }
        }
}

/* Boxes and specks of up to `kinds` values. Those past the test's own blocks are unknown, and so opaque. */
static HeldChunk *random_chunk(Random *random, const Registry *registry, int kinds) {
    int first = random_between(random, 0, 1) ? 0 : random_between(random, 0, TEST_CELLS - 1);
    Chunk *chunk = chunk_create((Cell)first);
    for (int i = 0, boxes = kinds == 1 ? 0 : kinds * 3 + 30; i < boxes; i++) {
        LocalBox box;
        for (int a = 0; a < 3; a++) {
            int low = random_between(random, -6, 31), high = low + random_between(random, 0, i < 30 ? 38 : 3);
            box.min.axis[a] = (uint8_t)CLAMP(low, 0, 31);
            box.max.axis[a] = (uint8_t)CLAMP(high, 0, 31);
        }
        chunk_fill(chunk, box, (Cell)(first + random_between(random, 0, kinds - 1)));
    }
    return held_chunk_create(chunk, registry);
}

TEST(the_mesher_equals_a_plain_one_on_random_chunks) {
    static const int KINDS[] = {1, 2, 4, TEST_CELLS, TEST_CELLS, 40, 400};
    static Faces faces;
    const Registry *registry = box_world_start(0)->registry;
    Random random = {10};
    Mesher mesher = {0};
    unsigned widths_seen = 0;
    for (int round = 0; round < 140; round++) {
        MeshInput input = {random_chunk(&random, registry, KINDS[round % COUNT_OF(KINDS)]),
                           .registry = registry};
        for (int face = 0; face < FACE_COUNT; face++)
            if (random_unit(&random) > 0.15)
                input.neighbours[face] =
                    random_chunk(&random, registry, KINDS[random_between(&random, 0, 4)]);
        widths_seen |= 1U << input.chunk->cells->bits;
        Mesh mesh = mesher_run(&mesher, &input);
        paint_quads(&mesh, faces);
        const BlockBox all = {.max = {{31, 31, 31}}};
        FOR_BOX (BlockPos, block, all)
            for (int face = 0; face < FACE_COUNT; face++)
                REQUIRE(faces[face][cell_index(block.x, block.y, block.z)] ==
                        plain_face(&input, block, face));
        free(mesh.quads);
        held_chunk_release(input.chunk);
        for (int face = 0; face < FACE_COUNT; face++) held_chunk_release(input.neighbours[face]);
    }
    ck_assert_uint_eq(widths_seen, 1 << 0 | 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8 | 1 << 16);
    mesher_free(&mesher);
}

/* The newest mesh of chunk 0 0 0 after all work is done: its quad count, or -1 if none came. */
static int quads_at_origin(MeshQueue *queue) {
    int quads = -1;
    mesh_queue_finish(queue, POINT(16, 16, 16), VIEW_DISTANCE);
    for (MeshResult result; mesh_queue_take(queue, &result); free(result.mesh.quads))
        if (chunk_pos_equal(result.pos, CHUNK(0, 0, 0))) quads = (int)result.mesh.layout.starts[MESH_GROUPS];
    return quads;
}

static void receive_filled(ClientWorld *world, ChunkPos pos, Cell cell) {
    REQUIRE_OK(
        client_world_receive_chunk(world, pos, (Span){(const uint8_t[]){1, 1, (uint8_t)cell}, 3}, &error));
}

TEST(a_chunk_waits_for_its_neighbours_and_an_edit_at_a_border_remeshes_it) {
    ClientWorld *world = client_world_create();
    test_blocks_define(world->registry);
    MeshQueue *queue = mesh_queue_create(world);
    receive_filled(world, CHUNK(0, 0, 0), STONE);
    for (int face = 0; face < FACE_COUNT; face++) {
        ck_assert_int_eq(quads_at_origin(queue), -1);
        receive_filled(world, chunk_beside(CHUNK(0, 0, 0), face), face == FACE_WEST ? STONE : CELL_AIR);
    }
    ck_assert_int_eq(quads_at_origin(queue), 5);
    client_world_receive_change(world, change_of_block(AT(-2, 5, 5), CELL_AIR));
    ck_assert_int_eq(quads_at_origin(queue), -1);
    /* Each of these overtakes the mesh before it. */
    for (int z = 0; z < 32; z += 2) {
        client_world_receive_change(world, change_of_block(AT(-1, 5, z), CELL_AIR));
        mesh_queue_update(queue, POINT(16, 16, 16), VIEW_DISTANCE);
    }
    ck_assert_int_eq(quads_at_origin(queue), 5 + 16);
    client_world_unload(world, CHUNK(0, 0, 0));
    ck_assert_int_eq(quads_at_origin(queue), 0);
    mesh_queue_destroy(queue);
    client_world_destroy(world);
}
