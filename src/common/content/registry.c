#include "common/content/registry.h"

#include "common/base/parse.h"
#include "common/base/text.h"

#include <string.h>

const char *const BLOCK_SOUND_NAMES[] = {"stone", "wood",  "soil",  "grass", "sand",  "gravel",
                                         "snow",  "glass", "metal", "cloth", "water", NULL};

const BlockType UNKNOWN_BLOCK = {.name = "unknown", .title = "Unknown", .missing = true};

Registry *registry_create(void) {
    Registry *registry = mem_alloc(sizeof *registry);
    ARRAY_PUSH(registry->blocks, (BlockType){.name = "air", .title = "Air", .draw = DRAW_NONE});
    registry->catalog = catalog_empty();
    return registry;
}

void registry_destroy(Registry *registry) {
    if (!registry) return;
    ARRAY_FREE(registry->blocks);
    catalog_free(&registry->catalog);
    ARRAY_FREE(registry->creatures);
    free(registry);
}

static size_t index_of(const Registry *registry, const char *name, const char *variant_name) {
    size_t index = 0;
    for (; index < registry->blocks.count; index++) {
        const BlockType *type = &registry->blocks.items[index];
        if (text_same(type->name, name) && text_same(type->variant_name, variant_name)) break;
    }
    return index;
}

static bool put(Registry *registry, size_t index, const BlockType *type, Error *error) {
    if (index == CELL_UNLOADED)
        return FAIL(error, "no room for the block %s: a world holds %d variants of blocks", type->name,
                    CELL_UNLOADED);
    if (index == registry->blocks.count) ARRAY_PUSH(registry->blocks, *type);
    else registry->blocks.items[index] = *type;
    return true;
}

/* A pillar's ends follow its axis, the upper half of a door has the top texture all round, and a bed has its
 * front on top of its head. */
static Face texture_source(const BlockType *type, Face face) {
    bool is_side = face / 2 != 1;
    if (is_side && (type->shape == SHAPE_FRONTED || type->shape == SHAPE_HEADSTONE))
        return face == facing_face(type->variant + 2) ? FACE_SOUTH : FACE_NORTH;
    if (type->shape == SHAPE_BED)
        return is_side ? FACE_NORTH : face == FACE_TOP && type->variant & BED_HEAD ? FACE_SOUTH : face;
    if (type->shape == SHAPE_DOOR) return type->variant & DOOR_UPPER ? FACE_TOP : FACE_NORTH;
    if (type->shape != SHAPE_PILLAR || !type->variant) return face;
    unsigned axis = type->variant == PILLAR_ALONG_X ? 0 : 2;
    return face / 2 == axis ? (Face)(FACE_BOTTOM + face % 2) : FACE_NORTH;
}

bool registry_define(Registry *registry, const BlockType *type, Error *error) {
    BlockType row = *type;
    row.first_variant = (Cell)index_of(registry, type->name, "");
    for (row.variant = 0; row.variant < block_variant_count(type); row.variant++) {
        if (row.variant) block_variant_name(type, row.variant, row.variant_name);
        for (int face = 0; face < FACE_COUNT; face++)
            memcpy(row.textures[face], type->textures[texture_source(&row, (Face)face)], BLOCK_NAME_SIZE);
        if (row.shape == SHAPE_FRONTED && row.variant & FRONTED_ON) {
            memcpy(row.textures[facing_face(row.variant + 2)], type->front_on, BLOCK_NAME_SIZE);
            memcpy(row.light, type->light_on, sizeof row.light);
        }
        if (!put(registry, index_of(registry, row.name, row.variant_name), &row, error)) return false;
    }
    return true;
}

/* Returns a type that holds only the two parts of a CellName. */
static BlockType split_name(const char *cell_name) {
    BlockType type = {0};
    size_t length = strlen(cell_name), stem = strcspn(cell_name, "[");
    bool has_variant = stem + 2 < length && cell_name[length - 1] == ']';
    text_format(type.name, sizeof type.name, "%.*s", (int)(has_variant ? stem : length), cell_name);
    if (has_variant)
        text_format(type.variant_name, sizeof type.variant_name, "%.*s", (int)(length - stem - 2),
                    cell_name + stem + 1);
    return type;
}

bool registry_reserve(Registry *registry, const char *cell_name, Error *error) {
    BlockType type = split_name(cell_name);
    type.missing = true;
    type.first_variant = (Cell)registry->blocks.count;
    memcpy(type.title, type.name, sizeof type.title);
    return put(registry, registry->blocks.count, &type, error);
}

CellName registry_cell_name(const Registry *registry, Cell cell) {
    const BlockType *type = registry_block(registry, cell);
    CellName name;
    if (*type->variant_name)
        text_format(name.text, sizeof name.text, "%s[%s]", type->name, type->variant_name);
    else text_copy(name.text, sizeof name.text, type->name);
    return name;
}

static bool find_variant(const Registry *registry, Cell first, const char *wanted, Cell *cell, Error *error) {
    const BlockType *type = registry_block(registry, first);
    Buffer known = {0};
    bool found = false;
    for (int variant = 0; !found && variant < block_variant_count(type); variant++) {
        char name[VARIANT_NAME_SIZE];
        block_variant_name(type, variant, name);
        found = text_same(name, wanted);
        if (found) *cell = registry_variant(registry, first, variant);
        else if (*name) buffer_printf(&known, " [%s]", name);
    }
    if (!found)
        error_set(error, "%s has no variant [%s]; it has%s", type->name, wanted,
                  known.size ? buffer_text(&known) : " none");
    buffer_free(&known);
    return found;
}

bool registry_find(const Registry *registry, const char *name, Cell *cell, Error *error) {
    BlockType wanted = split_name(name);
    size_t index = index_of(registry, wanted.name, wanted.variant_name),
           first = index_of(registry, wanted.name, "");
    if (index < registry->blocks.count) {
        *cell = (Cell)index;
        return true;
    }
    if (first < registry->blocks.count)
        return find_variant(registry, (Cell)first, wanted.variant_name, cell, error);
    Suggestion suggestion = {.typed = wanted.name};
    for (size_t i = 0; i < registry->blocks.count; i++)
        suggestion_consider(&suggestion, registry->blocks.items[i].name);
    return FAIL(error, "there is no block \"%s\"%s", name, suggestion.text);
}

bool registry_defines(const Registry *registry, const char *name) {
    return registry_is_placeable(registry, (Cell)index_of(registry, name, ""));
}

Cell registry_variant(const Registry *registry, Cell cell, int variant) {
    Cell first = registry_block(registry, cell)->first_variant;
    /* They lie in a row, unless the block has gained some since the world first met it. */
    const BlockType *usual = registry_block(registry, (Cell)(first + variant));
    if (!usual->missing && usual->first_variant == first && usual->variant == variant)
        return (Cell)(first + variant);
    for (size_t i = 0; i < registry->blocks.count; i++) {
        const BlockType *type = &registry->blocks.items[i];
        if (type->first_variant == first && type->variant == variant) return (Cell)i;
    }
    return cell;
}

bool registry_is_placeable(const Registry *registry, Cell cell) {
    const BlockType *type = registry_block(registry, cell);
    return cell != CELL_AIR && !type->missing && !type->variant;
}

bool registry_is_texture_name(const char *name) {
    static const char ALLOWED[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    size_t stem = strspn(name, ALLOWED);
    return stem > 0 && text_same(name + stem, ".png");
}
