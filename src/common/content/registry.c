#include "common/content/registry.h"

#include "common/base/parse.h"
#include "common/base/random.h"
#include "common/base/text.h"

#include <string.h>

const char *const BLOCK_SOUND_NAMES[] = {"stone", "wood",  "soil",  "grass", "sand",  "gravel",
                                         "snow",  "glass", "metal", "cloth", "water", NULL};

const BlockType UNKNOWN_BLOCK = {.name = "unknown", .title = "Unknown", .missing = true};

enum { NO_CELL = CELL_UNLOADED };

/* Returns the slot that has the last cell of a name, whatever its case, or the free one where that belongs.
 */
static Cell *index_slot(const Registry *registry, const char *name) {
    uint64_t hash = 0;
    for (const char *at = name; *at; at++) hash = random_mix(hash + (uint8_t)(*at | ('a' ^ 'A')));
    size_t at = hash % registry->index_size;
    while (registry->index[at] != NO_CELL && !text_same(registry->keys.items[registry->index[at]].name, name))
        at = (at + 1) % registry->index_size;
    return &registry->index[at];
}

static void grow_index(Registry *registry) {
    registry->index_size = 4 * (registry->keys.count + 1);
    registry->index = mem_resize(registry->index, registry->index_size * sizeof(Cell));
    for (size_t at = 0; at < registry->index_size; at++) registry->index[at] = NO_CELL;
    for (size_t cell = 0; cell < registry->keys.count; cell++)
        *index_slot(registry, registry->keys.items[cell].name) = (Cell)cell;
}

static Cell earlier(const Registry *registry, Cell cell) { return registry->keys.items[cell].earlier; }

static Cell cell_of(const Registry *registry, const char *name, const char *variant_name) {
    for (Cell cell = *index_slot(registry, name); cell != NO_CELL; cell = earlier(registry, cell))
        if (text_same(registry->keys.items[cell].variant_name, variant_name)) return cell;
    return NO_CELL;
}

bool registry_append(Registry *registry, const BlockType *type, Error *error) {
    if (registry->blocks.count == CELL_UNLOADED)
        return FAIL(error, "no room for the block %s: a world holds %d variants of blocks", type->name,
                    CELL_UNLOADED);
    if (registry->index_size < 2 * (registry->keys.count + 1)) grow_index(registry);
    Cell *last = index_slot(registry, type->name);
    CellKey key = {.earlier = *last};
    memcpy(key.name, type->name, sizeof key.name);
    memcpy(key.variant_name, type->variant_name, sizeof key.variant_name);
    *last = (Cell)registry->blocks.count;
    ARRAY_PUSH(registry->keys, key);
    ARRAY_PUSH(registry->blocks, *type);
    return true;
}

Registry *registry_create(void) {
    Registry *registry = mem_alloc(sizeof *registry);
    registry_append(registry, &(BlockType){.name = "air", .title = "Air", .draw = DRAW_NONE}, &(Error){""});
    registry->catalog = catalog_empty();
    return registry;
}

void registry_destroy(Registry *registry) {
    if (!registry) return;
    ARRAY_FREE(registry->blocks);
    ARRAY_FREE(registry->keys);
    free(registry->index);
    catalog_free(&registry->catalog);
    ARRAY_FREE(registry->creatures);
    ARRAY_FREE(registry->creature_aliases);
    free(registry);
}

static bool sides_turn(const BlockType *type) {
    return type->shape == SHAPE_FRONTED || type->shape == SHAPE_HEADSTONE || type->shape == SHAPE_STAIRS ||
           type->shape == SHAPE_SIGN || type->shape == SHAPE_BOXES;
}

/* A pillar's ends follow its axis, the upper half of a door has the top texture all round, and a bed has its
 * front on top of its head. */
static Face texture_source(const BlockType *type, Face face) {
    for (int facing = 0; sides_turn(type) && facing < FACING_COUNT; facing++)
        if (facing_face(facing + type->variant) == face) return facing_face(facing);
    if (type->shape == SHAPE_BED)
        return face / 2 != 1 ? FACE_NORTH : face == FACE_TOP && type->variant & BED_HEAD ? FACE_SOUTH : face;
    if (type->shape == SHAPE_DOOR) return type->variant & DOOR_UPPER ? FACE_TOP : FACE_NORTH;
    if (type->shape != SHAPE_PILLAR || !type->variant) return face;
    unsigned axis = type->variant == PILLAR_ALONG_X ? 0 : 2;
    return face / 2 == axis ? (Face)(FACE_BOTTOM + face % 2) : FACE_NORTH;
}

static BlockType variant_of(const BlockType *type, int variant, Cell first) {
    BlockType row = *type;
    row.variant = (uint8_t)variant;
    row.first_variant = first;
    if (variant) block_variant_name(type, variant, row.variant_name);
    for (int face = 0; face < FACE_COUNT; face++)
        memcpy(row.textures[face], type->textures[texture_source(&row, (Face)face)], BLOCK_NAME_SIZE);
    if (row.shape == SHAPE_FRONTED && variant & FRONTED_ON) {
        memcpy(row.textures[facing_face(variant + 2)], type->front_on, BLOCK_NAME_SIZE);
        memcpy(row.light, type->light_on, sizeof row.light);
    }
    row.boxes = shape_turned(&type->boxes, variant);
    row.covered_faces = (uint8_t)shape_covered_faces(&row.boxes);
    return row;
}

static void stand_for(Registry *registry, Cell cell, Cell other) {
    registry->blocks.items[cell] = registry->blocks.items[other];
    registry->blocks.items[cell].stands_for = other;
}

bool registry_define(Registry *registry, const BlockType *type, Error *error) {
    Cell first = (Cell)MIN(cell_of(registry, type->name, ""), registry->blocks.count);
    for (Cell cell = *index_slot(registry, type->name); cell != NO_CELL; cell = earlier(registry, cell))
        registry->blocks.items[cell].missing = true;
    for (int variant = 0; variant < block_variant_count(type); variant++) {
        BlockType row = variant_of(type, variant, first);
        Cell cell = cell_of(registry, row.name, row.variant_name);
        if (cell != NO_CELL) registry->blocks.items[cell] = row;
        else if (!registry_append(registry, &row, error)) return false;
    }
    for (Cell cell = *index_slot(registry, type->name); cell != NO_CELL; cell = earlier(registry, cell))
        if (cell != first && registry->blocks.items[cell].missing) stand_for(registry, cell, first);
    return true;
}

bool registry_alias(Registry *registry, const char *old_name, Cell cell, Error *error) {
    const BlockType *type = registry_block(registry, cell);
    Cell old = cell_of(registry, old_name, "");
    if (old == CELL_AIR || registry_is_placeable(registry, old))
        return FAIL(error, "the block \"%s\" is still defined", old_name);
    if (!registry_is_placeable(registry, type->first_variant))
        return FAIL(error, "no mod defines the block \"%s\"", type->name);
    for (Cell stored = *index_slot(registry, old_name); stored != NO_CELL;
         stored = earlier(registry, stored)) {
        Cell same = cell_of(registry, type->name, registry->keys.items[stored].variant_name);
        stand_for(registry, stored, same == NO_CELL ? type->first_variant : registry_current(registry, same));
    }
    return true;
}

const char *registry_current_creature(const Registry *registry, const char *name) {
    for (size_t i = 0; i < registry->creature_aliases.count; i++)
        if (text_same(registry->creature_aliases.items[i].old_name, name))
            return registry->creature_aliases.items[i].name;
    return name;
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
    return registry_append(registry, &type, error);
}

static CellName join_name(const char *name, const char *variant_name) {
    CellName joined;
    if (*variant_name) text_format(joined.text, sizeof joined.text, "%s[%s]", name, variant_name);
    else text_copy(joined.text, sizeof joined.text, name);
    return joined;
}

CellName registry_cell_name(const Registry *registry, Cell cell) {
    const BlockType *type = registry_block(registry, cell);
    return join_name(type->name, type->variant_name);
}

CellName registry_stored_name(const Registry *registry, Cell cell) {
    if (cell >= registry->keys.count) return registry_cell_name(registry, cell);
    return join_name(registry->keys.items[cell].name, registry->keys.items[cell].variant_name);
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
    Cell exact = cell_of(registry, wanted.name, wanted.variant_name),
         first = cell_of(registry, wanted.name, "");
    if (exact != NO_CELL) {
        *cell = registry_current(registry, exact);
        return true;
    }
    if (first != NO_CELL) return find_variant(registry, first, wanted.variant_name, cell, error);
    Suggestion suggestion = {.typed = wanted.name};
    for (size_t i = 0; i < registry->blocks.count; i++)
        if (!registry->blocks.items[i].variant)
            suggestion_consider(&suggestion, registry->blocks.items[i].name);
    return FAIL(error, "there is no block \"%s\"%s", name, suggestion.text);
}

bool registry_defines(const Registry *registry, const char *name) {
    return registry_is_placeable(registry, cell_of(registry, name, ""));
}

static bool is_variant(const BlockType *type, Cell first, int variant) {
    return !type->missing && !type->stands_for && type->first_variant == first && type->variant == variant;
}

Cell registry_variant(const Registry *registry, Cell cell, int variant) {
    const BlockType *type = registry_block(registry, cell);
    /* They lie in a row, unless the block has gained some since the world first met it. */
    Cell first = type->first_variant, usual = (Cell)(first + variant);
    if (is_variant(registry_block(registry, usual), first, variant)) return usual;
    for (Cell other = *index_slot(registry, type->name); other != NO_CELL; other = earlier(registry, other))
        if (is_variant(&registry->blocks.items[other], first, variant)) return other;
    return cell;
}

bool registry_is_placeable(const Registry *registry, Cell cell) {
    const BlockType *type = registry_block(registry, cell);
    return cell != CELL_AIR && !type->missing && !type->variant && !type->stands_for;
}

static bool is_asset_name(const char *name, const char *extension) {
    static const char ALLOWED[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    size_t stem = strspn(name, ALLOWED);
    if (stem && name[stem] == ':') {
        name += stem + 1;
        stem = strspn(name, ALLOWED);
    }
    return stem && text_same(name + stem, extension);
}

bool registry_is_texture_name(const char *name) { return is_asset_name(name, ".png"); }

bool registry_is_sound_name(const char *name) {
    return is_asset_name(name, ".wav") || is_asset_name(name, ".ogg");
}
