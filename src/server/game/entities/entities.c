#include "server/game/entities/entities.h"

Entities *entities_create(void) { return NULL; }
void entities_destroy(Entities *entities) { (void)entities; }
void entities_wake(Game *game, ChunkPos chunk) { (void)game, (void)chunk; }
void entities_sleep(Game *game, ChunkPos chunk) { (void)game, (void)chunk; }
void entities_tick(Game *game) { (void)game; }
void entities_save(Game *game) { (void)game; }
size_t entities_count(const Game *game) { return (void)game, 0; }
void drops_put(Game *game, Vec3 point, Stack stack) { (void)game, (void)point, (void)stack; }
void drops_throw(Game *game, const Player *player, Stack stack) { (void)game, (void)player, (void)stack; }
bool combat_attack(Game *game, Player *player, Attack attack, Error *why) {
    (void)game, (void)player, (void)attack;
    return FAIL(why, "There is nothing there");
}
