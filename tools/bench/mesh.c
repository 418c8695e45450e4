#include "benchmarks.h"

#include "client/mesh/mesher.h"
#include "common/base/clock.h"
#include "common/base/json.h"
#include "common/base/simd.h"
#include "volume.h"

typedef struct MeshFigures {
    int64_t faces, quads;
    double best_us;
} MeshFigures;

/* From the top down, with the air around the volume open to the sky. */
static LightField *light_volume(const Volume *volume) {
    LightField *field = light_field_create(volume->registry);
    ChunkBox layer = VOLUME_WITH_AIR;
    for (int y = VOLUME_WITH_AIR.max.y; y >= VOLUME_WITH_AIR.min.y; y--) {
        layer.min.y = layer.max.y = y;
        FOR_BOX (ChunkPos, pos, layer) light_field_put(field, pos, volume_chunk(volume, pos), WHOLE_CHUNK);
    }
    return field;
}

static MeshFigures mesh_volume(const Volume *volume, const LightField *field, bool smooth) {
    Mesher mesher = {0};
    Mesh meshes[VOLUME_CHUNKS] = {0};
    MeshFigures figures = {.best_us = INFINITY};
    for (int run = 0; run < BENCH_RUNS; run++) {
        double started = clock_thread_cpu_seconds();
        Mesh *mesh = meshes;
        FOR_BOX (ChunkPos, pos, VOLUME_BOX) {
            MeshInput input = mesh_input_of(field, pos, volume->registry, smooth);
            free(mesh->quads);
            *mesh++ = mesher_run(&mesher, &input);
        }
        volume_note_run(&figures.best_us, started);
    }
    /* Plugs are timed, but are not faces of blocks. */
    for (Mesh *mesh = meshes; mesh < meshes + VOLUME_CHUNKS; mesh++) {
        for (uint32_t i = 0; i < mesh->layout.starts[mesh_group(LAYER_PLUGS, 0)]; i++, figures.quads++)
            figures.faces += (int64_t)quad_width(mesh->quads[i]) * quad_height(mesh->quads[i]);
        free(mesh->quads);
    }
    mesher_free(&mesher);
    return figures;
}

bool bench_mesh(const char *path, Buffer *json, Error *error) {
    Volume volume = {0};
    if (!volume_load(path, &volume, error)) return false;
    double light_us = INFINITY;
    LightField *field = NULL;
    for (int run = 0; run < BENCH_RUNS; run++) {
        if (field) light_field_destroy(field);
        double started = clock_thread_cpu_seconds();
        field = light_volume(&volume);
        volume_note_run(&light_us, started);
    }
    MeshFigures plain = mesh_volume(&volume, field, false), shaded = mesh_volume(&volume, field, true);
    json_string(json, "simd", simd_path_name(simd_path()));
    json_integer(json, "chunks", VOLUME_CHUNKS);
    json_integer(json, "faces", plain.faces);
    json_integer(json, "quads", plain.quads);
    json_number(json, "us_per_chunk", plain.best_us);
    json_integer(json, "shaded_quads", shaded.quads);
    json_number(json, "shaded_us_per_chunk", shaded.best_us);
    json_number(json, "light_us_per_chunk", light_us);
    light_field_destroy(field);
    volume_free(&volume);
    return shaded.faces == plain.faces || FAIL(error, "the shaded quads do not cover the same faces");
}
