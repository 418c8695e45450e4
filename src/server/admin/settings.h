/** @file
 *  The server's settings: one table gives their names, ranges, defaults and help.
 */
#pragma once

#include "common/protocol/messages.h"
#include "server/mods/request.h"

enum { MOD_SETTINGS_MAX = 256 };

typedef struct Seed {
    bool given; /**< Otherwise a new world gets a random one. */
    int64_t value;
} Seed;

typedef struct SpawnChoice {
    bool given; /**< Otherwise the generator picks it. */
    BlockPos block;
} SpawnChoice;

/** The settings that a reload reads again. */
typedef struct ModChoices {
    char disabled[512];
    ModSetting values[MOD_SETTINGS_MAX]; /**< Keys with a dot. Only the mods can check them. */
    size_t value_count;
} ModChoices;

typedef struct Settings {
    Seed seed;
    int mode;      /**< 0 for survival, 1 for creative. */
    int generator; /**< A GeneratorKind. */
    bool generator_given;
    int max_players, max_per_address;
    int view_distance;
    int spawn_radius;
    int mobs, pvp, lan; /**< 1 for on. */
    int day_minutes;
    char name[PLAYER_NAME_SIZE];
    char welcome[512];
    SpawnChoice spawn;
    char password[128];
    int allow_list;   /**< 1 for on. */
    int default_role; /**< 0 for guest, 1 for player. */
    int claim_blocks, generate_rate;
    int history_days;
    int backup_minutes, backup_keep;
    char backup_folder[512];
    ModChoices mods;
} Settings;

Settings settings_default(void);

/** Applies `key=value`. Case, spaces and quotes around the value do not matter. */
bool settings_assign(Settings *settings, const char *assignment, Error *error);

/** Applies a file of `key = value` lines. The error gives the file and the line. */
bool settings_read(Settings *settings, const char *path, Error *error);

/** Prints the table on standard output. */
void settings_print_help(void);
