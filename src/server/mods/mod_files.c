#include "server/mods/mod_files.h"

#include "common/base/text.h"
#include "server/mods/declarations.h"
#include "server/mods/mod_layout.h"

#include <string.h>

#define BLOCKS "blocks"

typedef struct FileFolder {
    const char *name;
    const char *endings[3];
    const char *near_misses[8]; /**< Endings that deserve a word, unlike an editor's own files. */
    const char *remedy;
} FileFolder;

static const FileFolder FOLDERS[] = {
    {BLOCKS, {".png"}, {".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga", ".svg"}, "PNG"},
    {"textures", {".png"}, {".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga"}, "PNG"},
    {"sounds", {".wav", ".ogg"}, {".mp3", ".flac", ".m4a", ".opus"}, "WAV or Ogg Vorbis"},
};

static const struct {
    const char *suffix, *field;
} FACES[] = {{"_top.png", "texture_top"}, {"_bottom.png", "texture_bottom"}};

static bool ends_with(const char *text, const char *ending) {
    return strlen(text) > strlen(ending) && text_same(text + strlen(text) - strlen(ending), ending);
}

static bool ends_with_any(const char *text, const char *const *endings) {
    while (*endings && !ends_with(text, *endings)) endings++;
    return *endings != NULL;
}

/* Turns `Ruby Block (2).PNG` into `ruby_block_2.png`. False for a name that is too long or not in ASCII. */
static bool simplify(const char *file, char name[BLOCK_NAME_SIZE]) {
    char folded[BLOCK_NAME_SIZE + 1];
    text_fold(folded, sizeof folded, file);
    const char *ending = strrchr(folded, '.');
    if (!ending || strlen(file) >= BLOCK_NAME_SIZE || strlen(folded) >= BLOCK_NAME_SIZE) return false;
    size_t length = 0;
    bool has_gap = false;
    for (const char *at = folded; at < ending; at++) {
        if ((uint8_t)*at >= 0x80) return false;
        bool is_plain = api_is_plain_name((char[]){*at, 0});
        if (is_plain && has_gap && length && *at != '_') name[length++] = '_';
        if (is_plain) name[length++] = *at;
        has_gap = !is_plain;
    }
    text_copy(name + length, BLOCK_NAME_SIZE - length, ending);
    return length > 0;
}

static void add_file(ModContext *context, Mod *mod, const FileFolder *folder, const char *file) {
    Path path = path_join(folder->name, file);
    /* An editor's drafts and locks start with these. */
    if (*file == '~' || *file == '#') return;
    if (ends_with_any(file, folder->near_misses))
        problems_add(&context->warnings, "%s: this file is not used; save it as %s",
                     mod_label(mod, path.text).text, folder->remedy);
    if (!ends_with_any(file, folder->endings)) return;

    bool makes_block = !strcmp(folder->name, BLOCKS);
    ModFile entry;
    if (!makes_block && asset_name_is_valid(file) && !strchr(file, ':') && strlen(file) < sizeof entry.name) {
        text_copy(entry.name, sizeof entry.name, file);
    } else if (!simplify(file, entry.name)) {
        problems_add(
            makes_block ? &context->problems : &context->warnings,
            "%s: give this file a short name of the letters a to z, digits and _, such as ruby_block%s",
            mod_label(mod, path.text).text, folder->endings[0]);
        return;
    }
    entry.path = mem_duplicate(path.text, strlen(path.text) + 1);
    ARRAY_PUSH(mod->files, entry);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const ModFile *)a)->name, ((const ModFile *)b)->name);
}

static int compare_files(const void *a, const void *b) {
    int order = compare_names(a, b);
    return order ? order : strcmp(((const ModFile *)a)->path, ((const ModFile *)b)->path);
}

static void drop_namesakes(ModContext *context, Mod *mod) {
    for (size_t i = mod->files.count; i-- > 1;) {
        ModFile *file = &mod->files.items[i];
        if (compare_names(file - 1, file)) continue;
        problems_add(&context->warnings, "%s: this file is not used, because %s also has the name %s",
                     mod_label(mod, file->path).text, file[-1].path, file->name);
        free(file->path);
        ARRAY_REMOVE(mod->files, i, 1);
    }
}

static void add_sounds(ModContext *context, const Mod *mod) {
    for (size_t i = 0; i < mod->files.count; i++) {
        const ModFile *file = &mod->files.items[i];
        FullName name;
        Error error;
        text_format(name.text, sizeof name.text, "%s:%s", mod->name, file->name);
        if (!ends_with(file->name, ".png") &&
            !assets_add(&context->assets, name.text, path_join(mod->folder.text, file->path).text, &error))
            problems_add(&context->problems, "%s", error.text);
    }
}

void mod_files_find(ModContext *context, Mod *mod) {
    for (const FileFolder *folder = FOLDERS; folder < FOLDERS + COUNT_OF(FOLDERS); folder++) {
        Path path = path_join(mod->folder.text, folder->name);
        PathList files = {0};
        Error error;
        if (file_exists(path.text) && !folder_list_files(path.text, &files, &error))
            problems_add(&context->problems, "%s", error.text);
        for (size_t i = 0; i < files.count; i++)
            add_file(context, mod, folder, path_name(files.items[i].text));
        ARRAY_FREE(files);
    }
    if (mod->files.count) qsort(mod->files.items, mod->files.count, sizeof(ModFile), compare_files);
    drop_namesakes(context, mod);
    add_sounds(context, mod);
    mod_layout_check(&context->warnings, mod->folder.text, path_parent(mod_label(mod, "").text).text);
}

const ModFile *mod_files_named(const Mod *mod, const char *name) {
    if (!mod->files.count || strlen(name) >= BLOCK_NAME_SIZE || strchr(name, '/')) return NULL;
    ModFile key;
    text_copy(key.name, sizeof key.name, name);
    const ModFile *file = bsearch(&key, mod->files.items, mod->files.count, sizeof key, compare_names);
    if (file || !simplify(name, key.name)) return file;
    return bsearch(&key, mod->files.items, mod->files.count, sizeof key, compare_names);
}

static bool is_in_blocks(const ModFile *file) { return file && text_starts_with(file->path, BLOCKS "/"); }

/* The file in blocks/ whose name has one ending in place of another, or NULL. */
static const ModFile *sibling(const Mod *mod, const ModFile *file, const char *ending, const char *other) {
    if (!ends_with(file->name, ending)) return NULL;
    FullName name;
    text_format(name.text, sizeof name.text, "%.*s%s", (int)(strlen(file->name) - strlen(ending)), file->name,
                other);
    const ModFile *found = mod_files_named(mod, name.text);
    return is_in_blocks(found) ? found : NULL;
}

static bool is_a_face(const Mod *mod, const ModFile *file) {
    for (size_t i = 0; i < COUNT_OF(FACES); i++)
        if (sibling(mod, file, FACES[i].suffix, ".png")) return true;
    return false;
}

static void push_title(lua_State *lua, const char *file) {
    char title[BLOCK_NAME_SIZE];
    text_format(title, sizeof title, "%.*s", (int)(strlen(file) - strlen(".png")), file);
    for (char *at = title; (at = strpbrk(at, "_-"));) *at = ' ';
    if (*title >= 'a' && *title <= 'z') *title = (char)(*title - 'a' + 'A');
    lua_pushstring(lua, title);
}

void mod_files_declare_blocks(lua_State *lua) {
    const Mod *mod = api_context(lua)->running;
    for (size_t i = 0; i < mod->files.count; i++) {
        const ModFile *file = &mod->files.items[i];
        if (!is_in_blocks(file) || is_a_face(mod, file)) continue;
        lua_newtable(lua);
        lua_pushlstring(lua, file->name, strlen(file->name) - strlen(".png"));
        lua_setfield(lua, -2, "name");
        push_title(lua, path_name(file->path));
        lua_setfield(lua, -2, "title");
        for (size_t j = 0; j < COUNT_OF(FACES); j++) {
            const ModFile *face = sibling(mod, file, ".png", FACES[j].suffix);
            if (!face) continue;
            lua_pushstring(lua, face->name);
            lua_setfield(lua, -2, FACES[j].field);
        }
        declarations_offer_block(lua, mod_label(mod, file->path).text);
    }
}

void mod_files_check_faces(lua_State *lua) {
    ModContext *context = api_context(lua);
    const Mod *mod = context->running;
    for (const ModFile *file = mod->files.items; file && file < mod->files.items + mod->files.count; file++)
        for (size_t j = 0; j < COUNT_OF(FACES); j++) {
            if (!is_in_blocks(file) || !ends_with(file->name, FACES[j].suffix)) continue;
            int length = (int)strlen(file->name);
            FullName name;
            text_format(name.text, sizeof name.text, "%s:%.*s", mod->name, length - (int)strlen(".png"),
                        file->name);
            if (!declarations_is_only_offered(lua, name.text)) continue;
            problems_add(
                &context->warnings,
                "%s: there is no blocks/%.*s.png for the sides, so this is a block of its own; if that is "
                "meant, declare it with hewn.block",
                mod_label(mod, file->path).text, length - (int)strlen(FACES[j].suffix), file->name);
        }
}
