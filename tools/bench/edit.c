#include "benchmarks.h"

#include "client/mesh/mesh_queue.h"
#include "common/base/clock.h"
#include "common/base/json.h"
#include "common/base/random.h"
#include "common/base/samples.h"
#include "volume.h"

enum { PLACES = 250, LAMP = UINT8_MAX + 1, STONE = 1, ROOF_HEIGHT = 12 };

/* Returns once the meshes for all changes so far have been handed to this thread. */
static void take_meshes(MeshQueue *queue, BlockPos viewer) {
    mesh_queue_update(queue, (MeshView){.viewer = block_centre(viewer), .smooth = true}, INFINITY);
    for (MeshResult result; mesh_queue_take(queue, &result);) free(result.mesh.quads);
}

static ClientWorld *world_of(const Volume *volume) {
    ClientWorld *world = client_world_create();
    volume_define_blocks(world->registry);
    ARRAY_PUSH(world->registry->blocks, (BlockType){.light = {LIGHT_MAX, LIGHT_MAX, LIGHT_MAX}});
    FOR_BOX (ChunkPos, pos, VOLUME_WITH_AIR) {
        Buffer encoded = {0};
        Error error;
        chunk_encode(&world->codec, volume_chunk(volume, pos)->cells, &encoded);
        client_world_receive_chunk(world, pos, buffer_span(&encoded), &error);
        buffer_free(&encoded);
    }
    return world;
}

bool bench_edit(const char *path, Buffer *json, Error *error) {
    Volume volume = {0};
    if (!volume_load(path, &volume, error)) return false;
    ClientWorld *world = world_of(&volume);
    MeshQueue *queue = mesh_queue_create(world);
    take_meshes(queue, (BlockPos){0});
    Random random = {1};
    ARRAY(double) edit_ms = {0};
    for (int i = 0; i < PLACES; i++) {
        enum { LAST = VOLUME_WIDTH * CHUNK_EDGE - 1 };
        BlockPos ground = {{random_between(&random, 0, LAST), VOLUME_HEIGHT * CHUNK_EDGE, 0}};
        ground.z = random_between(&random, 0, LAST);
        while (ground.y > 0 && view_cell(&world->view, ground) == CELL_AIR) ground.y--;
        BlockPos above = block_beside(ground, FACE_TOP),
                 roof = {{ground.x, ground.y + ROOF_HEIGHT, ground.z}};
        const Change changes[] = {change_of_block(above, LAMP), change_of_block(roof, STONE),
                                  change_of_block(above, CELL_AIR), change_of_block(ground, CELL_AIR)};
        for (size_t j = 0; j < COUNT_OF(changes); j++) {
            double started = clock_seconds();
            client_world_receive_change(world, changes[j]);
            take_meshes(queue, above);
            ARRAY_PUSH(edit_ms, (clock_seconds() - started) * 1000);
        }
    }
    json_integer(json, "edits", (int64_t)edit_ms.count);
    json_number(json, "edit_ms_p50", samples_percentile(edit_ms.items, edit_ms.count, 0.5));
    json_number(json, "edit_ms_p99", samples_percentile(edit_ms.items, edit_ms.count, 0.99));
    json_number(json, "edit_ms_max", samples_percentile(edit_ms.items, edit_ms.count, 1));
    ARRAY_FREE(edit_ms);
    mesh_queue_destroy(queue);
    client_world_destroy(world);
    volume_free(&volume);
    return true;
}
