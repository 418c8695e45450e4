#include "client/game/herd.h"

#include "client/game/client.h"

bool herd_receive(Client *client, Span payload, Error *error) {
    return (void)client, (void)payload, (void)error, true;
}
void herd_note(Client *client, const Happening *happening) { (void)client, (void)happening; }
void herd_advance(Client *client, double seconds) { (void)client, (void)seconds; }
void herd_free(Herd *herd) { ARRAY_FREE(herd->beings); }
EntityId herd_aimed(const Client *client, double wall) { return (void)client, (void)wall, 0; }
bool herd_plan_attack(const Client *client, EntityId target, Attack *attack, Error *why) {
    (void)client, (void)target, (void)attack;
    return FAIL(why, "there is nothing there");
}
