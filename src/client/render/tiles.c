#include "client/render/tiles.h"

#include "common/base/log.h"

#include <string.h>

static const char *const FIXED_FILES[TILE_FIXED_COUNT] = {[TILE_PLACEHOLDER] = "",
                                                          [TILE_CLEAR] = "clear.png",
                                                          [TILE_SKIN] = "player_skin.png",
                                                          [TILE_FACE] = "player_face.png",
                                                          [TILE_FRINGE] = "player_fringe.png",
                                                          [TILE_HAIR_SIDE] = "player_hair_side.png",
                                                          [TILE_HAIR] = "player_hair.png",
                                                          [TILE_CLOTH] = "player_cloth.png",
                                                          [TILE_SHIRT] = "player_shirt.png",
                                                          [TILE_SLEEVE] = "player_sleeve.png",
                                                          [TILE_BELT] = "player_belt.png",
                                                          [TILE_LEATHER] = "player_leather.png",
                                                          [TILE_BLOT] = "player_blot.png",
                                                          [TILE_CRACKS] = "cracks_1.png",
                                                          "cracks_2.png",
                                                          "cracks_3.png",
                                                          "cracks_4.png",
                                                          "cracks_5.png",
                                                          "cracks_6.png"};

static TileLook flags_of(const BlockType *type, int face) {
    /* The grain of a pillar runs along it. */
    bool turned = type->shape == SHAPE_PILLAR &&
                  (type->variant == PILLAR_ALONG_X ? face / 2 != 0 : type->variant && face / 2 == 0);
    bool sways = type->shape == SHAPE_PLANT || (type->draw == DRAW_FOLIAGE && block_is_cube(type));
    return (TileLook)((type->liquid ? LOOK_LIQUID : 0) | (sways ? LOOK_SWAYS : 0) |
                      (turned ? LOOK_TURNED : 0) | (block_shines(type) ? LOOK_GLOWS : 0));
}

Tiles tiles_load(const Registry *registry) {
    GLint layer_limit;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &layer_limit);
    layer_limit = MIN(layer_limit, LOOK_LAYER + 1);
    ARRAY(const char *) files = {0};
    for (int i = 0; i < TILE_FIXED_COUNT; i++) ARRAY_PUSH(files, FIXED_FILES[i]);

    Tiles tiles = {.registry = registry, .block_count = registry->blocks.count};
    tiles.looks = mem_alloc(tiles.block_count * sizeof *tiles.looks);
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
            tiles.looks[cell][face] = (TileLook)layer | flags_of(&registry->blocks.items[cell], face);
        }
    if (overflowed)
        log_error("this graphics driver holds %d textures; the others show a placeholder", layer_limit);
    tiles.texture = texture_load_tiles(files.items, files.count);
    ARRAY_FREE(files);
    return tiles;
}

void tiles_free(Tiles *tiles) {
    glDeleteTextures(1, &tiles->texture);
    free(tiles->looks);
    *tiles = (Tiles){0};
}
