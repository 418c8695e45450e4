/* The script commands for other players, creatures and fighting. */
#include "client/script/script_commands.h"
#include "common/base/json.h"
#include "common/base/parse.h"

Progress script_run_players(Script *script, Client *client) {
    if (script_await_sync(script, client, 0, false) == PROGRESS_WAITING) return PROGRESS_WAITING;
    Buffer *reply = &script->reply;
    json_open(reply, "players", '[');
    for (size_t i = 0; i < client->others.count; i++) {
        const Other *other = &client->others.items[i];
        if (!other_is_in_sight(other)) continue;
        const EntityState *newest = &other->trail[0].state;
        json_open(reply, NULL, '{');
        json_integer(reply, "id", other->id);
        json_string(reply, "name", other->name);
        script_write_position(reply, newest->position);
        json_string(reply, "held",
                    newest->held ? catalog_item(client_catalog(client), newest->held)->name : NULL);
        json_bool(reply, "dead", newest->dead);
        json_close(reply, '}');
    }
    json_close(reply, ']');
    return PROGRESS_DONE;
}

Progress script_run_entities(Script *script, Client *client) {
    if (script_await_sync(script, client, 0, false) == PROGRESS_WAITING) return PROGRESS_WAITING;
    Buffer *reply = &script->reply;
    json_open(reply, "entities", '[');
    for (size_t i = 0; i < client->herd.beings.count; i++) {
        const Being *being = &client->herd.beings.items[i];
        if (being->died_at > 0) continue;
        const char *kind = being->is_item ? catalog_item(client_catalog(client), being->stack.item)->name
                                          : client->world->registry->creatures.items[being->creature].name;
        json_open(reply, NULL, '{');
        json_integer(reply, "id", being->id);
        json_string(reply, "kind", kind);
        script_write_position(reply, being->trail[0].position);
        json_integer(reply, "health", being->health);
        if (being->is_item) {
            json_string(reply, "item", kind);
            json_integer(reply, "count", being->stack.count);
        }
        json_close(reply, '}');
    }
    json_close(reply, ']');
    return PROGRESS_DONE;
}

static void face(Client *client, EntityId id) {
    for (size_t i = 0; i < client->others.count; i++)
        if (client->others.items[i].id == id)
            client_aim_at(client, body_eyes(client->others.items[i].position));
    for (size_t i = 0; i < client->herd.beings.count; i++)
        if (client->herd.beings.items[i].id == id)
            client_aim_at(client, vec3_add(client->herd.beings.items[i].position, (Vec3){{0, 0.5, 0}}));
}

Progress script_run_attack(Script *script, Client *client) {
    if (script->stage == 0) {
        int64_t id;
        if (!parse_integer(script->arguments, 1, UINT32_MAX, &id, &script->why)) return PROGRESS_FAILED;
        if (!client_take_attack_turn(client)) return PROGRESS_WAITING;
        if (!client_attack(client, (EntityId)id, &script->why)) return script_fail_after_sync(script, client);
        face(client, (EntityId)id);
    }
    return script_await_edit(script, client);
}

Progress script_run_respawn(Script *script, Client *client) {
    if (script->stage == 0) {
        script->epoch = client->self.epoch;
        if (!client_respawn(client)) return PROGRESS_WAITING;
    }
    Progress answer = script_await_edit(script, client);
    if (answer != PROGRESS_DONE) return answer;
    if (client->self.epoch == script->epoch) return PROGRESS_WAITING;
    /* The new life comes on another channel than the new place. */
    return script_await_sync(script, client, 1, false);
}
