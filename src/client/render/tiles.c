#include "client/render/tiles.h"

#include "common/base/log.h"

#include <string.h>

static const char *const FIXED_FILES[TILE_FIXED_COUNT] = {[TILE_PLACEHOLDER] = "",
                                                          [TILE_FACE] = "player_face.png",
                                                          [TILE_HEAD_SIDE] = "player_head_side.png",
                                                          [TILE_HAIR] = "player_hair.png",
                                                          [TILE_SHIRT] = "player_shirt.png",
                                                          [TILE_SLEEVE] = "player_sleeve.png",
                                                          [TILE_TROUSERS] = "player_trousers.png"};

Tiles tiles_load(const Registry *registry) {
    GLint layer_limit;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &layer_limit);
    ARRAY(const char *) files = {0};
    for (int i = 0; i < TILE_FIXED_COUNT; i++) ARRAY_PUSH(files, FIXED_FILES[i]);

    Tiles tiles = {.registry = registry, .block_count = registry->blocks.count};
    tiles.layers = mem_alloc(tiles.block_count * sizeof *tiles.layers);
    bool overflowed = false;
    for (size_t cell = 0; cell < tiles.block_count; cell++)
        for (int face = 0; face < FACE_COUNT; face++) {
            const char *file = registry->blocks.items[cell].textures[face];
            size_t layer = 0;
            while (layer < files.count && strcmp(files.items[layer], file) != 0) layer++;
            if (layer == (size_t)layer_limit) {
                overflowed = true;
                continue;
            }
            if (layer == files.count) ARRAY_PUSH(files, file);
            tiles.layers[cell][face] = (uint16_t)layer;
        }
    if (overflowed)
        log_error("this graphics driver holds %d textures; the others show a placeholder", layer_limit);
    tiles.texture = texture_load_tiles(files.items, files.count);
    ARRAY_FREE(files);
    return tiles;
}

void tiles_free(Tiles *tiles) {
    glDeleteTextures(1, &tiles->texture);
    free(tiles->layers);
    *tiles = (Tiles){0};
}
