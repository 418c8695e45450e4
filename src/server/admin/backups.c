#include "server/admin/backups.h"

#include "server/admin/command.h"

Backups *backups_open(Game *game, const WorldFolder *folder) {
    (void)game, (void)folder;
    return NULL;
}
void backups_update(Backups *backups, double now) { (void)backups, (void)now; }
void backups_close(Backups *backups) { (void)backups; }

const CommandTable BACKUP_COMMANDS = {NULL, 0};
