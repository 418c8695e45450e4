#include "client/render/tiles.h"

#include "common/base/log.h"

#include <string.h>

/* In the order of FixedTile. */
static const char *const FIXED_PROPS[TILE_FIXED_END - TILE_PROPS] = {"clear.png",
                                                                     "player_skin.png",
                                                                     "player_face.png",
                                                                     "player_fringe.png",
                                                                     "player_hair_side.png",
                                                                     "player_hair.png",
                                                                     "player_cloth.png",
                                                                     "player_shirt.png",
                                                                     "player_sleeve.png",
                                                                     "player_belt.png",
                                                                     "player_leather.png",
                                                                     "armour_plate.png",
                                                                     "armour_helmet_front.png",
                                                                     "armour_helmet_side.png",
                                                                     "armour_cuirass.png",
                                                                     "player_blot.png",
                                                                     "cracks_1.png",
                                                                     "cracks_2.png",
                                                                     "cracks_3.png",
                                                                     "cracks_4.png",
                                                                     "cracks_5.png",
                                                                     "cracks_6.png"};

/* The layers of one array, as they are gathered. */
typedef struct Shelf {
    uint16_t first;
    size_t limit;
    bool overflowed;
    ARRAY(TileSource) sources;
} Shelf;

static TileSource plain(const char *file) { return (TileSource){file, {255, 255, 255}, ""}; }

/* Returns the layer that shows a source, which is added if it is new. */
static uint16_t shelve(Shelf *shelf, TileSource source) {
    size_t layer = 0;
    for (; layer < shelf->sources.count; layer++) {
        const TileSource *held = &shelf->sources.items[layer];
        if (!strcmp(held->file, source.file) && !strcmp(held->overlay, source.overlay) &&
            !memcmp(held->tint, source.tint, sizeof source.tint))
            break;
    }
    if (layer == shelf->limit) {
        shelf->overflowed = true;
        return TILE_PLACEHOLDER;
    }
    if (layer == shelf->sources.count) ARRAY_PUSH(shelf->sources, source);
    return (uint16_t)(shelf->first + layer);
}

static GLuint load_shelf(Shelf *shelf, TextureUnit unit, const char *contents, int *edge) {
    if (shelf->overflowed)
        log_error("this graphics driver holds %zu textures of %s; the others show a placeholder",
                  shelf->limit, contents);
    GLuint texture = texture_load_tiles(unit, shelf->sources.items, shelf->sources.count, edge);
    ARRAY_FREE(shelf->sources);
    return texture;
}

static TileLook flags_of(const BlockType *type, int face) {
    /* The grain of a pillar runs along it. */
    bool turned = type->shape == SHAPE_PILLAR &&
                  (type->variant == PILLAR_ALONG_X ? face / 2 != 0 : type->variant && face / 2 == 0);
    bool sways = type->shape == SHAPE_PLANT || (type->draw == DRAW_FOLIAGE && block_is_cube(type));
    return (TileLook)((type->liquid ? LOOK_LIQUID : 0) | (sways ? LOOK_SWAYS : 0) |
                      (turned ? LOOK_TURNED : 0) | (block_shines(type) ? LOOK_GLOWS : 0));
}

static void load_blocks(Tiles *tiles, Shelf shelf) {
    shelve(&shelf, plain(""));
    tiles->block_count = tiles->registry->blocks.count;
    tiles->looks = mem_alloc(tiles->block_count * sizeof *tiles->looks);
    for (size_t cell = 0; cell < tiles->block_count; cell++) {
        const BlockType *type = &tiles->registry->blocks.items[cell];
        for (int face = 0; face < FACE_COUNT; face++)
            tiles->looks[cell][face] = shelve(&shelf, plain(type->textures[face])) | flags_of(type, face);
    }
    tiles->blocks = load_shelf(&shelf, UNIT_TILES, "blocks", &tiles->block_edge);
}

static void load_props(Tiles *tiles, Shelf shelf) {
    const Registry *registry = tiles->registry;
    for (size_t i = 0; i < COUNT_OF(FIXED_PROPS); i++) shelve(&shelf, plain(FIXED_PROPS[i]));

    tiles->skins = mem_alloc((registry->creatures.count + 1) * sizeof *tiles->skins);
    for (size_t kind = 0; kind < registry->creatures.count; kind++) {
        const CreatureModel *model = &registry->creatures.items[kind].model;
        for (uint32_t i = 0; i < model->texture_count; i++)
            tiles->skins[kind][i] = shelve(&shelf, plain(model->textures[i]));
    }

    tiles->item_count = registry->catalog.items.count;
    tiles->icons = mem_alloc((tiles->item_count + 1) * sizeof *tiles->icons);
    for (size_t item = 0; item < tiles->item_count; item++) {
        const ItemType *type = &registry->catalog.items.items[item];
        TileSource icon = {type->icon, {type->tint[0], type->tint[1], type->tint[2]}, type->icon_overlay};
        if (*type->icon && !type->missing) tiles->icons[item] = shelve(&shelf, icon);
    }
    tiles->props = load_shelf(&shelf, UNIT_PROPS, "items and creatures", &tiles->prop_edge);
}

Tiles tiles_load(const Registry *registry) {
    GLint driver_limit;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &driver_limit);
    size_t limit = (size_t)MIN(driver_limit, TILE_PROPS);
    Tiles tiles = {.registry = registry};
    load_blocks(&tiles, (Shelf){.limit = limit});
    load_props(&tiles, (Shelf){.first = TILE_PROPS, .limit = limit});
    return tiles;
}

void tiles_free(Tiles *tiles) {
    glDeleteTextures(1, &tiles->blocks);
    glDeleteTextures(1, &tiles->props);
    free(tiles->looks);
    free(tiles->icons);
    free(tiles->skins);
    *tiles = (Tiles){0};
}
