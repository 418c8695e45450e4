#include "client/game/client.h"

#include "client/game/client_edit.h"
#include "client/game/client_receive.h"
#include "client/game/intake.h"
#include "common/base/clock.h"
#include "common/base/text.h"

#include <string.h>

/* Inputs repeat every step that is not acknowledged, so they grow when the link is slow. Sending the large
 * ones less often keeps that from clogging the link further: about 4 KB a second at most. */
#define INPUT_INTERVAL_SECONDS 0.025
#define INPUT_INTERVAL_PER_STEP_SECONDS 0.002

static Client *create(const JoinOptions *options, Address address, Link *link) {
    Client *client = mem_alloc(sizeof *client);
    client->options = *options;
    client->address = address;
    client->longest_view = MAX(options->view_distance, VIEW_DISTANCE_MIN);
    client->link = link;
    client->assets = asset_store_create();
    client->intake = intake_create();
    client->world = client_world_create();
    client->now = client->started_at = client->heard_at = clock_seconds();
    return client;
}

Client *client_create(const JoinOptions *options, Error *error) {
    Address address;
    Link *link =
        address_resolve(options->server, DEFAULT_PORT, &address, error) ? link_open(address, error) : NULL;
    return link ? create(options, address, link) : NULL;
}

Client *client_create_at(const JoinOptions *options, const Contact *contact) {
    Client *client = create(options, contact->where.address, link_adopt(contact->host, contact->peer));
    text_copy(client->options.server, sizeof client->options.server, contact->where.text);
    client->has_reached = true;
    return client;
}

void client_destroy(Client *client) {
    if (!client) return;
    link_close(client->link);
    land_cache_destroy(client->land_cache);
    client_world_destroy(client->world);
    intake_destroy(client->intake);
    asset_store_destroy(client->assets);
    for (size_t i = 0; i < client->chat.count; i++) free(client->chat.items[i].text);
    ARRAY_FREE(client->chat);
    ARRAY_FREE(client->others);
    pose_history_free(&client->poses);
    ARRAY_FREE(client->commands);
    far_land_free(&client->far);
    signs_free(&client->signs);
    herd_free(&client->herd);
    belongings_free(&client->own);
    secret_wipe(client, sizeof *client);
    free(client);
}

void client_send_inputs(Client *client, bool early) {
    if (client->now + (early ? INPUT_INTERVAL_SECONDS : 0) < client->inputs_due_at) return;
    Message message = {.type = MSG_INPUTS, .inputs.heard = pose_history_receipt(&client->poses)};
    predictor_inputs(&client->self, &message.inputs);
    if (!message.inputs.count) return;
    link_send(client->link, &message);
    double least = MAX(INPUT_INTERVAL_SECONDS, pose_history_input_seconds(&client->poses));
    client->inputs_due_at = client->now + MAX(least, message.inputs.count * INPUT_INTERVAL_PER_STEP_SECONDS);
}

static void make_step(Client *client) {
    Controls *controls = &client->controls;

    const Vitals *vitals = &client->own.vitals;
    controls->flying &= vitals->creative;
    Step step = {{client_is_dead(client) ? 0 : (uint8_t)controls_keys(controls),
                  angle_from_degrees(controls->yaw), angle_from_degrees(controls->pitch)},
                 (uint8_t)client->edits_sent};
    if (!predictor_step(&client->self, step, &client->world->view)) return;
    client->stepped_at = client->now;
    if (controls->timed_steps) controls->timed_steps--;
}

void client_update(Client *client, double now) {
    double seconds = now - client->now;
    client->now = now;
    client_clock_advance(&client->clock, seconds);
    client_receive(client);
    if (client->state != CLIENT_ENDED) land_cache_update(client->land_cache, client->link, now);
    if (client->state != CLIENT_PLAYING) return;
    /* Play resumes at once, without waiting for the server to agree. */
    if ((client->wants_pause && client->clock.paused) || !client->own.told.revision) seconds = 0;
    for (int due = predictor_steps_due(&client->self, seconds); due > 0; due--) make_step(client);
    client_send_inputs(client, false);
    others_advance(&client->others, seconds);
    herd_advance(client, seconds);
    client_watch_digging(client);
    effects_advance(client, seconds);
}

static bool is_welcomed(const Client *client) {
    return client->state == CLIENT_ARRIVING || client->state == CLIENT_PLAYING;
}

void client_set_paused(Client *client, bool paused) {
    if (paused != client->wants_pause && is_welcomed(client))
        link_send(client->link, &(Message){.type = MSG_PAUSE, .pause = paused});
    client->wants_pause = paused;
}

void client_set_view_distance(Client *client, int blocks) {
    client->options.view_distance = blocks;
    client->longest_view = MAX(client->longest_view, blocks);
    uint32_t granted = (uint32_t)CLAMP(blocks, VIEW_DISTANCE_MIN, (int)client->welcome.view_distance_max);
    if (!is_welcomed(client) || granted == client->welcome.view_distance) return;
    client->welcome.view_distance = granted;
    link_send(client->link, &(Message){.type = MSG_VIEW, .view_distance = granted});
}

void client_set_far_view(Client *client, FarView view) {
    FarLand *far = &client->far;
    far->wanted = view;
    view = (FarView){MIN(view.distance, client->welcome.far_distance_max),
                     CLAMP(view.detail, FAR_DETAIL_MIN, FAR_DETAIL_MAX)};
    bool is_same = view.distance == far->view.distance && (!view.distance || view.detail == far->view.detail);
    far->view = view;
    if (!is_welcomed(client) || is_same) return;
    if (view.distance) far->most_detail = MAX(far->most_detail, view.detail);
    link_send(client->link, &(Message){.type = MSG_FAR_VIEW, .far_view = view});
}

void client_set_texture_pack(Client *client, const char *folder) {
    client->content_revision += asset_store_set_pack(client->assets, folder);
}

double client_loading_progress(const Client *client) {
    AssetProgress assets = asset_store_progress(client->assets);
    double before_land = assets.bytes_wanted ? 0.7 : 0.2;
    if (client->state == CLIENT_CONNECTING || client->state == CLIENT_ENDED) return 0;
    if (client->state == CLIENT_GREETING)
        return 0.05 +
               (before_land - 0.05) * (double)assets.bytes_fetched / (double)MAX(assets.bytes_wanted, 1);
    if (client->state == CLIENT_ARRIVING) return before_land;
    Vec3 feet = client->self.body.position;
    ChunkBox near = box_chunks(box_around(block_at(feet), VIEW_DISTANCE_MIN));
    double wanted = 0, missing = 0;
    FOR_BOX (ChunkPos, pos, near) {
        if (chunk_distance(pos, feet) > VIEW_DISTANCE_MIN) continue;
        wanted++;
        missing += !chunk_map_get(&client->world->chunks, pos);
    }
    return 1 - (1 - before_land) * missing / wanted;
}

bool client_take_edit_turn(Client *client) {
    return client_has_room_for_edit(client) && client_take_turn(client, &client->edit_rate, EDIT_RATE_LIMIT);
}

bool client_take_chat_turn(Client *client) {
    return client_take_turn(client, &client->chat_rate, CHAT_RATE_LIMIT);
}

bool client_say(Client *client, const char *text, Error *why) {
    char clean[2 * CHAT_TEXT_SIZE];
    text_clean(clean, sizeof clean, text, strlen(text));
    if (strlen(clean) >= CHAT_TEXT_SIZE)
        return FAIL(why, "that is too long; a line of chat holds %d bytes", CHAT_TEXT_SIZE - 1);
    Message message = {.type = MSG_SAY, .say.sequence = ++client->says_sent};
    text_copy(message.say.text, sizeof message.say.text, clean);
    link_send(client->link, &message);
    return true;
}

void client_sync(Client *client, bool whole_view) {
    link_send(client->link, &(Message){.type = MSG_SYNC, .sync = {++client->syncs_sent, whole_view}});
}

void client_turn(Client *client, double yaw, double pitch) {
    Controls *controls = &client->controls;
    controls->yaw = fmod(controls->yaw + yaw, 360);
    if (controls->yaw < 0) controls->yaw += 360;
    controls->pitch = CLAMP(controls->pitch + pitch, -90, 90);
}

void client_aim_at(Client *client, Vec3 point) {
    Vec3 line = vec3_sub(point, body_eyes(client->self.body.position));
    double level = hypot(line.x, line.z);
    if (level > 0) client->controls.yaw = atan2(line.x, -line.z) / DEGREES;
    client->controls.pitch = atan2(line.y, level) / DEGREES;
    client_turn(client, 0, 0);
}
