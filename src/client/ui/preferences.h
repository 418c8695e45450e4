/** @file
 *  The player's own settings, which settings.ini keeps. docs/playing.md lists them.
 */
#pragma once

#include "client/ui/bindings.h"
#include "common/base/files.h"
#include "common/protocol/messages.h"
#include "common/world/far_tile.h"

/** In the user's data. */
#define TEXTURE_PACKS_FOLDER "packs"

enum { FRAME_CAP_MAX = 1000, TEXTURE_PACK_SIZE = 256 };

typedef enum DetailChoice { DETAIL_LOW, DETAIL_MEDIUM, DETAIL_HIGH, DETAIL_AUTO } DetailChoice;

typedef enum ShadowChoice { SHADOWS_OFF, SHADOWS_ON, SHADOWS_AUTO } ShadowChoice;

/** Switches are 0 or 1. Scales, sensitivities and volumes are percentages. */
typedef struct Preferences {
    char name[PLAYER_NAME_SIZE]; /**< "" for the login name. */
    int view_distance, far_distance, far_detail, field_of_view, interface_scale;
    int fullscreen, vsync, frame_cap;
    int msaa; /**< The samples are 2 to this power. */
    int smooth_lighting, shadows, view_bobbing;
    int mouse_sensitivity, stick_sensitivity, invert_look;
    int volume_master, volume_blocks, volume_steps, volume_ambience;
    char texture_pack[TEXTURE_PACK_SIZE]; /**< The name of a folder among the packs, or "". */
    Bindings bindings;
} Preferences;

/** The settings in use, and the file behind them. */
typedef struct PreferenceFile {
    Path path;
    Preferences now;     /**< The menus change these. */
    Preferences settled; /**< As they were when last read, saved or overridden. */
    ConfigProblems problems;
} PreferenceFile;

extern const SettingTable PREFERENCE_TABLE;

Preferences preferences_default(void);

/** Never fails: a line that is wrong adds a problem. The caller ends with preferences_close(). */
void preferences_open(PreferenceFile *file, const char *path);

void preferences_close(PreferenceFile *file);

/** Changes a setting for this run only. */
bool preferences_override(PreferenceFile *file, const char *key, const char *value, Error *error);

/** Writes what has changed, if anything. After a failure it tries again at the next call. */
bool preferences_save(PreferenceFile *file, Error *error);

/** Prints the table on standard output. */
void preferences_print_help(void);
