#include "server/admin/fleet_commands.h"

#include "common/base/json.h"
#include "common/base/text.h"
#include "server/game/chat.h"

#define TOPIC_CHAT "chat"

void fleet_commands_list(const Fleet *fleet, bool for_host, Buffer *lines) {
    const FleetStatus *status = fleet_status(fleet);
    /* The dash keeps a server called "ok" from ending the reply. */
    for (size_t i = 0; i < status->roll.servers.count; i++) {
        const RollEntry *entry = &status->roll.servers.items[i];
        bool is_own = entry->world_id == status->lease.world_id;
        buffer_printf(lines, "- %s: %d of %d players", entry->name, entry->players, entry->max_players);
        if (for_host) buffer_printf(lines, ", at %s", entry->address);
        buffer_printf(lines, "%s\n", is_own && status->state == LEASE_OWNED ? " (here)" : "");
        for (size_t j = 0; for_host && is_own && j < status->roll.standbys.count; j++)
            buffer_printf(lines, "  with a standby at %s\n", status->roll.standbys.items[j].address);
    }
    if (status->is_cut_off) buffer_printf(lines, "The database is out of reach, so this list may be old.\n");
}

void fleet_commands_write_status(const Fleet *fleet, Buffer *json) {
    static const char *const STATES[] = {
        [LEASE_AWAITED] = "standing by", [LEASE_OWNED] = "held", [LEASE_LOST] = "lost"};
    if (!fleet) return;
    json_string(json, "lease", STATES[fleet_status(fleet)->state]);
    json_string(json, "database", fleet_status(fleet)->is_cut_off ? "out of reach" : "up");
}

Outcome command_servers(Call *call) {
    Fleet *fleet = call->folder->fleet;
    if (!fleet) {
        buffer_printf(&call->lines, "- %s: %zu of %d players (here)\n", call->folder->request.settings.name,
                      call->game->players.count, call->game->rules.max_players);
        return OUTCOME_DONE;
    }
    if (!call->roll_revision) call->roll_revision = fleet_refresh(fleet);
    if (fleet_status(fleet)->roll_revision < call->roll_revision && !fleet_status(fleet)->is_cut_off)
        return OUTCOME_WAITING;
    fleet_commands_list(fleet, !call->player, &call->lines);
    return OUTCOME_DONE;
}

static void hear_chat(void *context, const FleetNews *news) {
    const GlobalChat *listener = context;
    if (!news->is_gap && news->world_id != fleet_status(listener->fleet)->lease.world_id)
        chat_announce(listener->game, "%s", news->text);
}

void global_chat_listen(GlobalChat *listener) {
    fleet_subscribe(listener->fleet, TOPIC_CHAT, hear_chat, listener);
}

Outcome command_global(Call *call) {
    Fleet *fleet = call->folder->fleet;
    const char *server = call->folder->request.settings.name, *text = call->arguments;
    if (call->player && !chat_may_say(call->game, call->player, text, &call->error)) return OUTCOME_FAILED;
    char line[LINE_TEXT_SIZE];
    if (call->player) text_format(line, sizeof line, "[%s] <%s> %s", server, player_name(call->player), text);
    else text_format(line, sizeof line, "[%s] [the server] %s", server, text);
    if (fleet && !fleet_publish(fleet, TOPIC_CHAT, line, &call->error)) return OUTCOME_FAILED;
    chat_announce(call->game, "%s", line);
    if (call->player) hooks_note(call->game->hooks, (Deed){DEED_CHAT, call->player, .text = text});
    call->is_quiet = true;
    return OUTCOME_DONE;
}
