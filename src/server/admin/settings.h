/** @file
 *  The server's settings: one table gives their names, ranges, defaults and help.
 */
#pragma once

#include "common/base/config_file.h"
#include "common/net/address.h"
#include "common/protocol/messages.h"
#include "server/mods/request.h"

enum { MOD_SETTINGS_MAX = 256, BIND_SIZE = 256, METRICS_PORT_NONE = 0, METRICS_PORT_AUTO = -1 };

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
    int view_distance, far_distance;
    int spawn_radius;
    int mobs, pvp, lan; /**< 1 for on. */
    int day_minutes;
    char name[PLAYER_NAME_SIZE];
    char welcome[512];
    SpawnChoice spawn;
    char password[512];
    bool password_may_end_in_comment; /**< Which is then part of it. */
    int allow_list;                   /**< 1 for on. */
    int default_role;                 /**< 0 for guest, 1 for player. */
    int claim_blocks, generate_rate;
    int history_days;
    int backup_minutes, backup_keep;
    char backup_folder[512];
    char bind[BIND_SIZE];
    int port, metrics_port;
    NamedAddress public_address; /**< With no host, or a port of 0, those where it listens. */
    int lease_seconds;
    int log_level, log_format; /**< A LogLevel and a LogFormat. */
    ModChoices mods;
} Settings;

Settings settings_default(void);

/** Applies `key=value`. Case, spaces and quotes around the value do not matter. */
bool settings_assign(Settings *settings, const char *assignment, Error *error);

/** Applies a file of `key = value` lines. The error has a line for each mistake, with its place. */
bool settings_read(Settings *settings, const char *path, Error *error);

/** The same in two steps, for the mistakes of several files. settings_judge() frees the list. */
void settings_read_all(Settings *settings, const char *path, ConfigProblems *problems);
bool settings_judge(ConfigProblems *problems, Error *error);

/** Appends a server.ini that explains every setting and sets none. */
void settings_write_example(Buffer *text);

/** Prints the table on standard output. */
void settings_print_help(void);
