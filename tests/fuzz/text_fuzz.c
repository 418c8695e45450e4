/* The files that people edit, the words that they type, and the patterns of mods. */
#include "client/connection/known_servers.h"
#include "client/connection/mod_list.h"
#include "client/connection/saved_servers.h"
#include "client/connection/world_list.h"
#include "client/ui/preferences.h"
#include "common/base/encoding.h"
#include "common/base/lines.h"
#include "common/base/parse.h"
#include "common/net/address.h"
#include "common/protocol/player_name.h"
#include "common/sim/place_name.h"
#include "fuzz/rig/fuzz.h"
#include "server/admin/settings.h"
#include "server/mods/mods.h"
#include "server/mods/pattern.h"

#include <ctype.h>
#include <lauxlib.h>
#include <lualib.h>
#include <setjmp.h>

typedef enum Kind {
    SERVER_INI,
    SETTINGS_INI,
    MOD_INI,
    SERVER_LIST,
    KEY_FILES,
    ANY_TEXT,
    WORDS,
    WORLD_NAME,
    PATTERN,
    KIND_COUNT
} Kind;

static Error ignored;

static void check_server_ini(Span bytes) {
    static Settings settings;
    settings = settings_default();
    char *text = fuzz_string(bytes);
    settings_assign(&settings, text, &ignored);
    free(text);
    Error error = {""};
    if (!settings_read(&settings, fuzz_write("server.ini", bytes).text, &error))
        REQUIRE_THAT(strstr(error.text, "server.ini"), error.text);
    REQUIRE(settings.max_players > 0 && settings.view_distance <= VIEW_DISTANCE_MAX);
}

/* Saving refuses to touch a file that is not. */
static bool is_text(const char *path) {
    ConfigFile file = {0};
    bool ok = config_read(&file, path, &ignored);
    config_free(&file);
    return ok;
}

/* Stands in for the C library's. SDL looks a key up by comparing every name, and the sanitizer's own makes
 * that most of this target's time. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
__attribute__((no_sanitize("address", "undefined"))) int strcasecmp(const char *a, const char *b) {
    while (*a && tolower((uint8_t)*a) == tolower((uint8_t)*b)) a++, b++;
    return tolower((uint8_t)*a) - tolower((uint8_t)*b);
}

static void format_all(const Preferences *preferences, Buffer *out) {
    for (size_t i = 0; i < PREFERENCE_TABLE.count; i++) {
        setting_format(&PREFERENCE_TABLE.rows[i], preferences, out);
        buffer_put(out, '\n', 1);
    }
}

/* What was read comes back the same from a new file, and a change to the old file loses nothing else. */
static void check_settings_ini(Span bytes) {
    static PreferenceFile file, again;
    preferences_open(&file, fuzz_write("settings.ini", bytes).text);
    if (!is_text(file.path.text)) {
        preferences_close(&file);
        return;
    }
    Preferences defaults = preferences_default();
    Path fresh = fuzz_write("fresh.ini", (Span){0});
    file.now.vsync = !file.now.vsync;
    REQUIRE_OK(setting_table_save(PREFERENCE_TABLE, &file.now, &defaults, fresh.text, &error) &&
               preferences_save(&file, &error));
    Buffer before = {0}, after = {0};
    format_all(&file.now, &before);
    for (int i = 0; i < 2; i++) {
        preferences_open(&again, i ? fresh.text : file.path.text);
        format_all(&again.now, &after);
        REQUIRE_THAT(spans_equal(buffer_span(&before), buffer_span(&after)), buffer_text(&after));
        buffer_free(&after);
        preferences_close(&again);
    }
    buffer_free(&before);
    preferences_close(&file);
}

static void check_mod_ini(Span bytes) {
    fuzz_write("own/mods/gems/mod.ini", bytes);
    Path folder = fuzz_path("own/mods");
    ModsReport report =
        mods_check(&(ModsRequest){.folders = (const char *[]){folder.text}, .folder_count = 1});
    ARRAY_FREE(report.problems);
    ARRAY_FREE(report.warnings);
    buffer_free(&report.summary);

    static Args args;
    static const Option OPTIONS[] = {{"--mods", "DIR", ""}, {0}};
    static const Usage USAGE = {.options = OPTIONS};
    args.usage = &USAGE;
    fuzz_write("own/server.ini", bytes);
    ModList list = {0};
    mod_list_read(&list, fuzz_path("own").text, &args, &ignored);
    for (size_t i = 0; i < list.mods.count; i++) {
        mod_list_check_needs(&list, &list.mods.items[i], &ignored);
        if (i) mod_list_switch(&list, i, !list.mods.items[i].is_on, &ignored);
    }
    mod_list_free(&list);
}

static size_t count_saved(const char *path) {
    SavedServers servers = {0};
    ConfigProblems problems = {0};
    saved_servers_read(path, &servers, &problems);
    for (size_t i = 0; i < servers.count; i++)
        REQUIRE_OK(saved_servers_check(servers.items[i].address, &error));
    size_t count = servers.count;
    ARRAY_FREE(servers);
    ARRAY_FREE(problems);
    return count;
}

static void check_server_list(Span bytes) {
    static const char ADDRESS[] = "new.example:7";
    Path path = fuzz_write("servers.ini", bytes);
    count_saved(path.text);
    if (!is_text(path.text)) return;
    REQUIRE_OK(saved_servers_remove(path.text, ADDRESS, &error));
    size_t count = count_saved(path.text);
    REQUIRE_OK(saved_servers_add(path.text, ADDRESS, &error));
    REQUIRE(count_saved(path.text) == count + 1);
}

static void check_key_files(Span bytes) {
    Path path = fuzz_write("player.key", bytes);
    KeyPair pair;
    key_pair_load(&pair, path.text, &ignored);
    /* A key that cannot be read is never replaced. */
    Buffer after = {0};
    REQUIRE_OK(file_read(path.text, &after, &error));
    REQUIRE(spans_equal(buffer_span(&after), bytes));
    buffer_free(&after);

    char *text = fuzz_string(bytes);
    Fingerprint first, second;
    if (fingerprint_parse(text, &first, &ignored))
        REQUIRE(fingerprint_parse(first.text, &second, &ignored) && !strcmp(first.text, second.text));
    known_servers_parse(text, &(Acquaintance){0});
    free(text);
}

static void check_any_text(Span bytes) {
    char clean[100], folded[100];
    text_clean(clean, sizeof clean, (const char *)bytes.data, bytes.size);
    REQUIRE(fuzz_is_clean(clean));
    text_fold(folded, sizeof folded, clean);
    for (size_t at = 0, end; clean[at]; at = end) {
        end = text_grapheme_end(clean, at);
        REQUIRE(end > at && text_grapheme_before(clean, end) < end);
    }
    Buffer converted = {0};
    buffer_append(&converted, bytes.data, bytes.size);
    encoding_to_utf8(&converted);
    buffer_free(&converted);

    LineReader reader = {.descriptor = file_open(fuzz_write("lines.txt", bytes).text, &ignored)};
    for (const char *line; (line = line_reader_next(&reader));) REQUIRE(!strchr(line, '\n'));
    REQUIRE(line_reader_ended(&reader));
    file_close(reader.descriptor);
    line_reader_free(&reader);
}

static void check_words(Span bytes) {
    char *text = fuzz_string(bytes), sign[SIGN_TEXT_SIZE], sign_again[SIGN_TEXT_SIZE];
    NamedAddress address;
    if (address_split(text, DEFAULT_PORT, &address, &ignored)) REQUIRE(address.port);
    Path known = known_servers_path(text);
    REQUIRE(!strcmp(path_name(path_parent(known.text).text), "servers"));
    double number;
    if (day_time_parse(text, &number, &ignored)) REQUIRE(number >= 0 && number <= 1);
    if (parse_number(text, -5, 5, &number, &ignored)) REQUIRE(number >= -5 && number <= 5);
    Place place, place_again;
    if (place_parse(text, 0, &place, &ignored))
        REQUIRE(place_parse(place_name(place).text, 0, &place_again, &ignored) && place == place_again);
    if (player_name_check(text, &ignored))
        REQUIRE(fuzz_is_clean(text) && parse_count_words(text) == 1 && strlen(text) < PLAYER_NAME_SIZE);
    if (sign_text_read(sign, bytes, '|', &ignored))
        REQUIRE(sign_text_parse(sign_again, sign, '\n', &ignored) && !strcmp(sign, sign_again));
    if (asset_name_is_valid(text)) REQUIRE(!strchr(text, '/') && !strstr(text, ".."));
    /* The name of a block, as a world stores it. */
    Registry *registry = registry_create();
    if (registry_reserve(registry, text, &ignored))
        registry_find(registry, registry_stored_name(registry, 1).text, &(Cell){0}, &ignored);
    registry_destroy(registry);
    suggestion_consider(&(Suggestion){.typed = text}, "view_distance");
    BlockPos block;
    if (block_parse_next(&(char *){parse_trim(text)}, &block, &ignored)) REQUIRE(block_in_world(block));
    free(text);
}

/* A name becomes a folder's, within the folder of worlds, and is read back from that. */
static void check_world_name(Span bytes) {
    static WorldEntry world;
    Path root = fuzz_path("worlds/all");
    char *text = fuzz_string(bytes);
    text_copy(world.name, sizeof world.name, text);
    free(text);
    if (!world_list_create(root.text, &world, &ignored)) return;
    WorldList list = {0};
    REQUIRE_OK(world_list_read(&list, root.text, &error));
    REQUIRE_THAT(list.count == 1 && !strcmp(list.items[0].name, world.name), world.folder.text);
    ARRAY_FREE(list);
    folder_remove(root.text);
}

static jmp_buf *rehearsal;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker chooses these names.
void __real_sandbox_check(lua_State *lua);

/* A search that lasts until the first look at the clock is given up, so Lua is never handed a long one. */
void __wrap_sandbox_check(lua_State *lua) {
    if (rehearsal) longjmp(*rehearsal, 1);
    __real_sandbox_check(lua);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

static bool rehearse(const PatternSearch *search, lua_Integer *count) {
    jmp_buf escape;
    if (setjmp(escape)) {
        rehearsal = NULL;
        return false;
    }
    rehearsal = &escape;
    *count = pattern_count_matches(NULL, search);
    rehearsal = NULL;
    return true;
}

/* It is the pattern, a line break, and the text. The rehearsal has to count as Lua does. */
static void check_pattern(Span bytes) {
    static lua_State *lua;
    if (!lua) luaL_requiref(lua = luaL_newstate(), LUA_STRLIBNAME, luaopen_string, false);
    const uint8_t *end = bytes.size ? memchr(bytes.data, '\n', bytes.size) : NULL;
    if (!end) return;
    size_t length = (size_t)(end - bytes.data);
    lua_getfield(lua, 1, "gsub");
    PatternSearch search = {.text_length = bytes.size - length - 1,
                            .pattern_length = length,
                            .may_anchor = true,
                            .most_matches = LUA_MAXINTEGER};
    search.text = lua_pushlstring(lua, (const char *)end + 1, search.text_length);
    search.pattern = lua_pushlstring(lua, (const char *)bytes.data, length);
    lua_pushliteral(lua, "");
    lua_Integer count;
    if (rehearse(&search, &count))
        REQUIRE(count == (lua_pcall(lua, 3, 2, 0) == LUA_OK ? lua_tointeger(lua, -1) : -1));
    search.is_plain = pattern_is_plain(search.pattern = (const char *)bytes.data, length);
    search.text = (const char *)end + 1;
    if (search.is_plain && rehearse(&search, &count))
        REQUIRE(count == (memmem(search.text, search.text_length, search.pattern, length) != NULL));
    lua_settop(lua, 1);
}

static void run(const FuzzStep *step, size_t count) {
    static void (*const CHECKS[KIND_COUNT])(Span) = {
        [SERVER_INI] = check_server_ini, [SETTINGS_INI] = check_settings_ini,
        [MOD_INI] = check_mod_ini,       [SERVER_LIST] = check_server_list,
        [KEY_FILES] = check_key_files,   [ANY_TEXT] = check_any_text,
        [WORDS] = check_words,           [WORLD_NAME] = check_world_name,
        [PATTERN] = check_pattern};
    (void)count;
    CHECKS[step->kind](step->bytes);
}

/* The example has each setting as a comment. */
static void seed_server_ini(void) {
    Buffer example = {0};
    settings_write_example(&example);
    for (char *rest = (char *)example.data, *line; (line = strsep(&rest, "\n"));) {
        line += strspn(line, "#; ");
        if (!text_starts_with(line + strcspn(line, " "), " =")) continue;
        fuzz_seed(SERVER_INI, span_of_text(line));
        fuzz_words(line);
    }
    buffer_free(&example);
}

static void seed_table(Kind kind, SettingTable table) {
    for (const Setting *row = table.rows; row < table.rows + table.count; row++) {
        Buffer line = {0};
        buffer_printf(&line, "[all]\r\n%s = \"%s\" # note\n", row->key, row->initial);
        /* Rows that bind buttons are all alike, and slow. */
        if (row - table.rows < 2 || !row->codec || row->codec != row[-1].codec)
            fuzz_seed(kind, buffer_span(&line));
        fuzz_words(row->key);
        for (const char *const *choice = row->choices; choice && *choice; choice++) fuzz_words(*choice);
        buffer_free(&line);
    }
}

static void seed_key_files(void) {
    KeyPair pair;
    Acquaintance server;
    Trust trust = {.remembers = true, .password = "secret", .keeps_password = true};
    REQUIRE_OK(key_pair_load(&pair, fuzz_path("made.key").text, &error) &&
               known_servers_check(&trust, "a.example", false, &pair.public_key, &server, &error) ==
                   VERDICT_TRUSTED);
    known_servers_keep_password(&trust, "a.example", &server);
    fuzz_seed(KEY_FILES, span_of_text(server.now.text));
    for (int i = 0; i < 2; i++) {
        Buffer file = {0};
        REQUIRE_OK(
            file_read((i ? fuzz_path("made.key") : known_servers_path("a.example")).text, &file, &error));
        fuzz_seed(KEY_FILES, buffer_span(&file));
        buffer_free(&file);
    }
}

static void prepare(void) {
    static const struct {
        Kind kind;
        const char *text;
    } SEEDS[] = {
        {SERVER_INI, "spawn=1 2 3"},
        {SERVER_INI, "gems.rarity = 3\ndisabled_mods = a, b\n"},
        {MOD_INI,
         "title = Gems\ndescription = \"Shiny\"\ndepends = base, ores\noptional_depends = gems, x\n"},
        {MOD_INI, "disabled_mods = ores, gone\n"},
        {SERVER_LIST, "# mine\nserver = a.example\nserver = 192.0.2.1:9\n"},
        {ANY_TEXT, "\xef\xbb\xbf"
                   "e\xcc\x81 \xd0\x9c\r\nb\xe2\x80\xae\t\xff"},
        {ANY_TEXT, "\xff\xfe\x3d\xd8\x01\xde"},
        {WORDS, "a.example:29500"},
        {WORDS, "06:30"},
        {WORDS, "furnace:fuel"},
        {WORDS, "bag:23"},
        {WORDS, "1 -2 3"},
        {WORDS, "gems:ruby.png"},
        {WORDS, "one|two"},
        {WORDS, "base:log[x]"},
        {WORLD_NAME, "My/world 100%"},
        {PATTERN, "^(%a+)%s*=(.-)%1$\nab = cab"},
        {PATTERN, "%b()%f[%w][^a-c%]]?()\nf(a(b))x]"}};
    /* With an empty `base`, loading the mods takes little more than their mod.ini files. */
    fuzz_write("assets/mods/base/init.lua", (Span){0});
    setenv("HEWN_ASSETS", fuzz_path("assets").text, true);
    fuzz_write("own/mods/gems/init.lua", (Span){0});
    fuzz_write("own/mods/ores/init.lua", (Span){0});
    for (size_t i = 0; i < COUNT_OF(SEEDS); i++) fuzz_seed(SEEDS[i].kind, span_of_text(SEEDS[i].text));
    seed_server_ini();
    seed_table(SETTINGS_INI, PREFERENCE_TABLE);
    seed_key_files();
    fuzz_words("depends optional_depends title description disabled_mods server \xff\xfe \xfe\xff \r");
}

const FuzzTarget FUZZ_TARGET = {KIND_COUNT, 1, prepare, run};
