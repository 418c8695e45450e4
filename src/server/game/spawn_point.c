#include "server/game/spawn_point.h"

#include "common/base/log.h"
#include "common/base/text.h"

#include <string.h>

static SpawnRecord record_of(const GameRules *rules, BlockPos block) {
    SpawnRecord record = {.block = block, .setting = "auto"};
    if (rules->has_spawn)
        text_format(record.setting, sizeof record.setting, "%d %d %d", rules->spawn.x, rules->spawn.y,
                    rules->spawn.z);
    return record;
}

static void move(Game *game, BlockPos block) {
    game->spawn = block;
    game->spawn_yaw = angle_from_degrees(generator_spawn_yaw(game->parts.generator, block));
}

static void save(Game *game, SpawnRecord record) {
    AccessRecords *records = &writer_batch(game->parts.writer)->access;
    records->has_spawn = true;
    records->spawn = record;
}

void spawn_point_load(Game *game, const StoreSummary *summary) {
    const SpawnRecord *stored = summary->access.has_spawn ? &summary->access.spawn : NULL;
    SpawnRecord usual =
        record_of(&game->rules, game->rules.has_spawn ? game->rules.spawn : summary->header.spawn);
    if (stored && strcmp(stored->setting, usual.setting) != 0) {
        log_info("the setting spawn has changed to %s, which replaces what setspawn chose", usual.setting);
        save(game, (SpawnRecord){.removed = true});
        stored = NULL;
    }
    move(game, stored ? stored->block : usual.block);
}

void spawn_point_set(Game *game, BlockPos block) {
    move(game, block);
    save(game, record_of(&game->rules, block));
}
