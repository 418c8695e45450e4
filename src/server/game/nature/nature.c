#include "server/game/nature/nature.h"

Nature *nature_create(const Game *game) { return (void)game, NULL; }
void nature_destroy(Nature *nature) { (void)nature; }
void nature_note_change(Game *game, Change change, Cell before) { (void)game, (void)change, (void)before; }
void nature_wake(Game *game, ChunkPos chunk) { (void)game, (void)chunk; }
void nature_tick(Game *game) { (void)game; }
void nature_resume(Game *game, ChunkPos chunk) { (void)game, (void)chunk; }
