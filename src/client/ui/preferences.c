#include "client/ui/preferences.h"

#include "common/base/text.h"
#include "common/protocol/player_name.h"

#include <stdio.h>
#include <string.h>

static bool parse_name(const char *text, void *field, Error *error) {
    if (*text && !player_name_check(text, error)) return false;
    text_copy(field, PLAYER_NAME_SIZE, text);
    return true;
}

static bool parse_pack(const char *text, void *field, Error *error) {
    if (*text == '.' || strchr(text, '/') || strlen(text) >= TEXTURE_PACK_SIZE)
        return FAIL(error, "give only the name of a folder in %s",
                    path_of_user_data(TEXTURE_PACKS_FOLDER).text);
    text_copy(field, TEXTURE_PACK_SIZE, text);
    return true;
}

static void format_name(const void *field, Buffer *text) { buffer_printf(text, "%s", (const char *)field); }

static const SettingCodec NAME_CODEC = {parse_name, format_name}, PACK_CODEC = {parse_pack, format_name};
static const char *const SAMPLES[] = {"off", "2", "4", "8", NULL};
static const char *const DETAILS[] = {"low", "medium", "high", "auto", NULL};
static const char *const SHADOWS[] = {"off", "on", "auto", NULL};

#define FIELD(name) SETTING_FIELD(Preferences, name)
#define BINDING_ROWS(NAME, name, title, keys, pad)                                                 \
    {"key_" #name,                                                                                 \
     offsetof(Preferences, bindings.buttons[ACTION_##NAME]),                                       \
     BINDING_KEYS * sizeof(Button),                                                                \
     keys,                                                                                         \
     .codec = &KEYS_CODEC,                                                                         \
     .help = (title)},                                                                             \
        {"pad_" #name,        offsetof(Preferences, bindings.buttons[ACTION_##NAME][BINDING_PAD]), \
         sizeof(Button),      pad,                                                                 \
         .codec = &PAD_CODEC, .help = (title)},

static const Setting SETTINGS[] = {
    {FIELD(name), "", .codec = &NAME_CODEC, .help = "what others call you; each name is a player of its own"},
    {FIELD(view_distance), "256", .low = VIEW_DISTANCE_MIN, .high = VIEW_DISTANCE_MAX,
     .help = "how far you see, if the server allows it; less is faster"},
    {FIELD(far_distance), "4096", .high = FAR_DISTANCE_MAX,
     .help = "how far you see coarser land, beyond the view distance; 0 is off"},
    {FIELD(far_detail), "auto", .choices = DETAILS,
     .help = "how fine that land is; auto is high with a graphics card, and low without"},
    {FIELD(field_of_view), "72", .low = 30, .high = 110,
     .help = "degrees from the top of the screen to the bottom"},
    {FIELD(interface_scale), "100", .low = 50, .high = 150,
     .help = "the size of menus and text, which also grow with the window"},
    {FIELD(fullscreen), "off", .choices = SETTING_SWITCH, .help = "fill the screen"},
    {FIELD(vsync), "on", .choices = SETTING_SWITCH,
     .help = "wait for the screen, so that the picture does not tear"},
    {FIELD(frame_cap), "0", .high = FRAME_CAP_MAX, .help = "the most frames a second; 0 is no limit"},
    {FIELD(msaa), "off", .choices = SAMPLES,
     .help = "smooth the edges of blocks with 2, 4 or 8 samples a pixel"},
    {FIELD(smooth_lighting), "on", .choices = SETTING_SWITCH,
     .help = "blend light across blocks, and darken corners"},
    {FIELD(shadows), "auto", .choices = SHADOWS,
     .help = "shadows of the sun; auto is off without a graphics card"},
    {FIELD(view_bobbing), "on", .choices = SETTING_SWITCH, .help = "sway the view while you walk"},
    {FIELD(texture_pack), "", .codec = &PACK_CODEC,
     .help = "a folder in hewn/packs whose pictures replace those of the game and of mods"},
    {FIELD(mouse_sensitivity), "100", .low = 10, .high = 400, .help = "how fast the mouse turns the view"},
    {FIELD(stick_sensitivity), "100", .low = 10, .high = 400, .help = "how fast a gamepad turns the view"},
    {FIELD(invert_look), "off", .choices = SETTING_SWITCH, .help = "push forward to look down"},
    {FIELD(volume_master), "80", .high = 100, .help = "all sound"},
    {FIELD(volume_blocks), "100", .high = 100, .help = "digging, placing and doors"},
    {FIELD(volume_steps), "100", .high = 100, .help = "walking, landing and swimming"},
    {FIELD(volume_ambience), "100", .high = 100, .help = "the sounds of the world around you"},
    ACTIONS(BINDING_ROWS)};

enum { FIRST_BINDING_ROW = COUNT_OF(SETTINGS) - (size_t)2 * ACTION_COUNT };

const SettingTable PREFERENCE_TABLE = {SETTINGS, COUNT_OF(SETTINGS)};

Preferences preferences_default(void) {
    Preferences preferences = {0};
    setting_table_reset(PREFERENCE_TABLE, &preferences);
    return preferences;
}

typedef struct Reading {
    Preferences values;
    const Setting *claimed_by[BUTTON_COUNT];
} Reading;

/* A line may take a button from an action that has it by default, but not from another line. */
static bool claim_buttons(Reading *reading, const Setting *setting, Bindings *bindings, Error *error) {
    Action action = (Action)((setting - &SETTINGS[FIRST_BINDING_ROW]) / 2);
    for (int place = 0; place < BINDING_PLACES; place++) {
        Button button = bindings->buttons[action][place];
        if (!button || (place == BINDING_PAD) != (setting->codec == &PAD_CODEC)) continue;
        const Setting *owner = reading->claimed_by[button];
        if (bindings_assign(bindings, action, place, button) != ACTION_NONE && owner)
            return FAIL(error, "%s: %s is already used by %s", setting->key, button_name(button).text,
                        owner->key);
        reading->claimed_by[button] = setting;
    }
    return true;
}

static bool assign(Reading *reading, const char *key, const char *value, Error *error) {
    const Setting *setting = setting_table_find(PREFERENCE_TABLE, key, error);
    Preferences changed = reading->values;
    if (!setting || !setting_parse(setting, &changed, value, error)) return false;
    if (setting >= &SETTINGS[FIRST_BINDING_ROW] && !claim_buttons(reading, setting, &changed.bindings, error))
        return false;
    reading->values = changed;
    return true;
}

static bool on_pair(void *reading, const ConfigPair *pair, Error *error) {
    return assign(reading, pair->key, pair->value, error);
}

static Preferences read_file(PreferenceFile *file) {
    Reading reading = {.values = preferences_default()};
    file->problems.count = 0;
    if (file_exists(file->path.text)) config_visit(file->path.text, on_pair, &reading, &file->problems);
    return reading.values;
}

void preferences_open(PreferenceFile *file, const char *path) {
    *file = (PreferenceFile){0};
    text_copy(file->path.text, sizeof file->path.text, path);
    file->now = file->settled = read_file(file);
}

void preferences_close(PreferenceFile *file) { ARRAY_FREE(file->problems); }

bool preferences_override(PreferenceFile *file, const char *key, const char *value, Error *error) {
    Reading now = {.values = file->now}, settled = {.values = file->settled};
    if (!assign(&now, key, value, error) || !assign(&settled, key, value, error)) return false;
    file->now = now.values;
    file->settled = settled.values;
    return true;
}

bool preferences_save(PreferenceFile *file, Error *error) {
    if (!setting_table_save(PREFERENCE_TABLE, &file->now, &file->settled, file->path.text, error))
        return false;
    file->settled = file->now;
    /* Saving may have mended a line. */
    read_file(file);
    return true;
}

void preferences_print_help(void) {
    printf("\nSettings and their defaults, read from %s:\n", path_of_user_config("settings.ini").text);
    setting_table_print((SettingTable){SETTINGS, FIRST_BINDING_ROW});
    printf("  and key_ACTION and pad_ACTION for each button, as in key_jump = Space\n");
}
