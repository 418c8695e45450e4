#include "client/render/tiles.h"

#include "client/render/tile_source.h"
#include "common/base/log.h"
#include "common/base/random.h"
#include "common/base/text.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* In the order of FixedTile. */
static const char *const FIXED_PROPS[TILE_FIXED_END - TILE_CLEAR] = {"clear.png",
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

enum {
    INDEX_SIZE = 2 * ATLAS_TILES_MAX,
    /* What an entry of the table adds to its layer: for the second atlas, and for each step of its flags. */
    PROP_LAYERS = 4096,
    FLAG_LAYERS = 8192,
    /* Animations may upload this much for one frame, in texels; each also counts as a tile of 32 x 32. */
    ANIMATED_TEXELS_MAX = 1 << 19,
    ANIMATION_OVERHEAD = 32 * 32,
};

typedef struct Picture {
    TileSource source;
    bool is_strip;
    Tile tile;
    uint32_t tiles[16]; /* By flags: the number of the tile that has them, plus 1. */
} Picture;

/* The pictures of one atlas, as they are gathered. */
typedef struct Shelf {
    ARRAY(Picture) pictures;
    ARRAY(AtlasSpot) spots;
    uint32_t *index; /* A hash table of the number of each picture, plus 1. */
} Shelf;

/* A tile before it has a spot. */
typedef struct Claim {
    Shelf *shelf;
    size_t picture;
    TileLook flags;
} Claim;

typedef struct Loading {
    TileReader reader;
    Shelf blocks, props;
    ARRAY(Claim) claims;
    bool overflowed;
} Loading;

static TileSource plain(const char *file) { return (TileSource){file, "", .tint = {255, 255, 255}}; }

static bool same_source(const TileSource *a, const TileSource *b) {
    return !strcmp(a->file, b->file) && !strcmp(a->overlay, b->overlay) &&
           !memcmp(a->tint, b->tint, sizeof a->tint) && a->framed == b->framed && a->frame_ms == b->frame_ms;
}

static uint32_t *index_slot(const Shelf *shelf, const TileSource *source) {
    uint64_t rest = (uint64_t)source->frame_ms << 24 |
                    (uint64_t)(source->tint[0] << 16 | source->tint[1] << 8 | source->tint[2]);
    size_t at = (text_hash(source->file) ^ random_mix(text_hash(source->overlay) + rest)) % INDEX_SIZE;
    while (shelf->index[at] && !same_source(&shelf->pictures.items[shelf->index[at] - 1].source, source))
        at = (at + 1) % INDEX_SIZE;
    return &shelf->index[at];
}

/* Returns the tile that shows a source with these flags, which is added if it is new. */
static uint16_t claim(Loading *loading, Shelf *shelf, TileSource source, TileLook flags) {
    if (loading->claims.count == ATLAS_TILES_MAX) {
        loading->overflowed = true;
        return TILE_PLACEHOLDER;
    }
    uint32_t *slot = index_slot(shelf, &source);
    if (!*slot) {
        AtlasSpot spot = tile_source_measure(&loading->reader, &source);
        ARRAY_PUSH(shelf->pictures, (Picture){source, spot.frames > 1, .tile.edge = spot.edge});
        if (!source.frame_ms) spot.frames = 1;
        ARRAY_PUSH(shelf->spots, spot);
        *slot = (uint32_t)shelf->pictures.count;
    }
    assert(shelf->pictures.items);
    uint32_t *tile = &shelf->pictures.items[*slot - 1].tiles[flags >> LOOK_FLAGS_SHIFT];
    if (!*tile) {
        ARRAY_PUSH(loading->claims, (Claim){shelf, *slot - 1, flags});
        *tile = (uint32_t)loading->claims.count;
    }
    return (uint16_t)(*tile - 1);
}

static Picture *picture_of(const Loading *loading, size_t tile) {
    return &loading->claims.items[tile].shelf->pictures.items[loading->claims.items[tile].picture];
}

static TileLook flags_of(const BlockType *type, int face) {
    /* The grain of a pillar runs along it. */
    bool turned = type->shape == SHAPE_PILLAR &&
                  (type->variant == PILLAR_ALONG_X ? face / 2 != 0 : type->variant && face / 2 == 0);
    bool sways = type->shape == SHAPE_PLANT || (type->draw == DRAW_FOLIAGE && block_is_cube(type));
    /* The top of boxes that turn is upright to their placer. */
    if (type->shape == SHAPE_BOXES && type->faces_placer && face / 2 == 1) {
        turned = type->variant & 1;
        sways = !(type->variant & 2);
    }
    return (TileLook)((type->liquid ? LOOK_LIQUID : 0) | (sways ? LOOK_SWAYS : 0) |
                      (turned ? LOOK_TURNED : 0) | (block_shines(type) ? LOOK_GLOWS : 0));
}

static void claim_blocks(Tiles *tiles, Loading *loading) {
    tiles->block_count = tiles->registry->blocks.count;
    tiles->by_cell = mem_alloc(tiles->block_count * sizeof *tiles->by_cell);
    for (size_t cell = 0; cell < tiles->block_count; cell++) {
        const BlockType *type = &tiles->registry->blocks.items[cell];
        tiles->has_boxes |= type->shape == SHAPE_BOXES;
        for (int face = 0; face < FACE_COUNT; face++) {
            TileSource source = plain(type->textures[face]);
            source.framed = type->frame_ms;
            uint16_t still = tiles->by_cell[cell].stills[face] = claim(loading, &loading->blocks, source, 0);
            if (picture_of(loading, still)->is_strip) source.frame_ms = type->frame_ms;
            tiles->by_cell[cell].looks[face] = claim(loading, &loading->blocks, source, flags_of(type, face));
        }
    }
}

static void claim_props(Tiles *tiles, Loading *loading) {
    const Registry *registry = tiles->registry;
    tiles->skins = mem_alloc((registry->creatures.count + 1) * sizeof *tiles->skins);
    for (size_t kind = 0; kind < registry->creatures.count; kind++) {
        const CreatureModel *model = &registry->creatures.items[kind].model;
        for (uint32_t i = 0; i < model->texture_count; i++)
            tiles->skins[kind][i] = claim(loading, &loading->props, plain(model->textures[i]), 0);
    }

    tiles->item_count = registry->catalog.items.count;
    tiles->icons = mem_alloc((tiles->item_count + 1) * sizeof *tiles->icons);
    for (size_t item = 0; item < tiles->item_count; item++) {
        const ItemType *type = &registry->catalog.items.items[item];
        TileSource icon = {
            type->icon, type->icon_overlay, {type->tint[0], type->tint[1], type->tint[2]}, .framed = true};
        if (*type->icon && !type->missing) tiles->icons[item] = claim(loading, &loading->props, icon, 0);
    }
}

static Atlas load_shelf(Tiles *tiles, Shelf *shelf, TileReader *reader, TextureUnit unit) {
    Atlas atlas = atlas_plan(shelf->spots.items, shelf->spots.count, atlas_layer_limit());
    atlas_open(&atlas, unit);
    for (size_t i = 0; i < shelf->pictures.count; i++) {
        Picture *picture = &shelf->pictures.items[i];
        AtlasSpot spot = shelf->spots.items[i];
        Rgba *chains = tile_source_paint(reader, &picture->source, spot);
        atlas_put(&atlas, spot, chains);
        picture->tile.colour = image_mean(&(Image){spot.edge, spot.edge, chains});
        if (spot.frames == 1) free(chains);
        else ARRAY_PUSH(tiles->animations, (TileAnimation){spot, picture->source.frame_ms, 0, chains});
    }
    return atlas;
}

static void fill_table(Tiles *tiles, const Loading *loading) {
    float(*entries)[4] = mem_alloc(loading->claims.count * sizeof *entries);
    for (size_t tile = 0; tile < loading->claims.count; tile++) {
        Claim claimed = loading->claims.items[tile];
        AtlasSpot spot = claimed.shelf->spots.items[claimed.picture];
        bool is_prop = claimed.shelf == &loading->props;
        float edge = (float)(is_prop ? tiles->props.edge : tiles->blocks.edge);
        int layer = spot.layer + is_prop * PROP_LAYERS + (claimed.flags >> LOOK_FLAGS_SHIFT) * FLAG_LAYERS;
        memcpy(entries[tile],
               (float[]){(float)spot.x / edge, (float)spot.y / edge, (float)spot.edge / edge, (float)layer},
               sizeof *entries);
        ARRAY_PUSH(tiles->all, picture_of(loading, tile)->tile);
    }
    tiles->table = (Arena){
        .unit = UNIT_SPOTS, .format = GL_RGBA32F, .item_size = sizeof *entries, .limit = ATLAS_TILES_MAX};
    arena_allocate(&tiles->table, (uint32_t)loading->claims.count, &(ArenaRange){0});
    arena_write(&tiles->table, 0, loading->claims.count * sizeof *entries, entries);
    free(entries);
}

/* Where each picture has a layer, the land does without the table. */
static void name_layers(Tiles *tiles, const Loading *loading) {
    for (BlockTiles *block = tiles->by_cell; block < tiles->by_cell + tiles->block_count; block++)
        for (int face = 0; face < FACE_COUNT; face++) {
            Claim claimed = loading->claims.items[block->looks[face]];
            block->looks[face] = (TileLook)(claimed.picture | claimed.flags);
        }
}

static void shelf_free(Shelf *shelf) {
    ARRAY_FREE(shelf->pictures);
    ARRAY_FREE(shelf->spots);
    free(shelf->index);
}

Tiles tiles_load(const Registry *registry, const AssetStore *assets) {
    Tiles tiles = {.registry = registry};
    Loading loading = {.reader.assets = assets,
                       .blocks.index = mem_alloc(INDEX_SIZE * sizeof(uint32_t)),
                       .props.index = mem_alloc(INDEX_SIZE * sizeof(uint32_t))};
    claim(&loading, &loading.blocks, plain(""), 0);
    for (size_t i = 0; i < COUNT_OF(FIXED_PROPS); i++)
        claim(&loading, &loading.props, plain(FIXED_PROPS[i]), 0);
    claim_blocks(&tiles, &loading);
    claim_props(&tiles, &loading);
    if (loading.overflowed)
        log_error("this world has more than %d textures; the others show a placeholder", ATLAS_TILES_MAX);

    tiles.props = load_shelf(&tiles, &loading.props, &loading.reader, UNIT_PROPS);
    tiles.blocks = load_shelf(&tiles, &loading.blocks, &loading.reader, UNIT_TILES);
    fill_table(&tiles, &loading);
    if (!tiles.blocks.packed) name_layers(&tiles, &loading);
    shelf_free(&loading.blocks);
    shelf_free(&loading.props);
    ARRAY_FREE(loading.claims);
    return tiles;
}

void tiles_free(Tiles *tiles) {
    glDeleteTextures(1, &tiles->blocks.texture);
    glDeleteTextures(1, &tiles->props.texture);
    arena_free(&tiles->table);
    for (size_t i = 0; i < tiles->animations.count; i++) free(tiles->animations.items[i].chains);
    ARRAY_FREE(tiles->animations);
    ARRAY_FREE(tiles->all);
    free(tiles->by_cell);
    free(tiles->icons);
    free(tiles->skins);
    *tiles = (Tiles){0};
}

void tiles_animate(Tiles *tiles, double seconds) {
    for (size_t i = 0, texels = 0; i < tiles->animations.count && texels < ANIMATED_TEXELS_MAX; i++) {
        TileAnimation *animation =
            &tiles->animations.items[tiles->next_animation++ % tiles->animations.count];
        int due = (int)fmod(fabs(seconds) * 1000 / animation->frame_ms, animation->spot.frames);
        if (due == animation->shown) continue;
        size_t size = atlas_chain_size(animation->spot.edge);
        atlas_put(&tiles->blocks, animation->spot, animation->chains + (size_t)due * size);
        animation->shown = due;
        texels += size + ANIMATION_OVERHEAD;
    }
}
