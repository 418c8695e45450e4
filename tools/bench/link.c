#include "benchmarks.h"

#include "client/game/client.h"
#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/base/json.h"
#include "common/base/process.h"
#include "common/base/samples.h"
#include "common/base/text.h"

enum { START_SECONDS = 60, RUN_SECONDS_MAX = 600 };

#define CHAT_INTERVAL_SECONDS 0.25

static bool watch_download(Client *client, Buffer *json, Error *error) {
    ARRAY(double) chat_ms = {0};
    double said_at = 0;
    bool chat_pending = false;
    while (client->state != CLIENT_ENDED && (!client->sync_answer || chat_pending) &&
           client->now - client->started_at < RUN_SECONDS_MAX) {
        link_wait(client->link, 0.002);
        client_update(client, clock_seconds());
        if (client->state != CLIENT_PLAYING) continue;
        if (!client->syncs_sent) client_sync(client, true);
        /* The answer follows the line's own echo on the same channel. */
        if (chat_pending && client->say_answer.sequence == client->says_sent) {
            ARRAY_PUSH(chat_ms, (client->now - said_at) * 1000);
            chat_pending = false;
        }
        if (!chat_pending && client->now - said_at >= CHAT_INTERVAL_SECONDS) {
            chat_pending = client_say(client, "are you there?", error);
            said_at = client->now;
        }
    }
    double seconds = client->now - client->joined_at;
    json_integer(json, "chunks", (int64_t)client->world->chunks.count);
    json_number(json, "seconds", seconds);
    json_number(json, "kb_per_second", (double)link_stats(client->link).traffic.bytes_in / 1000 / seconds);
    json_number(json, "snapshot_share",
                (double)client->ticks_heard / (client->last_tick - client->first_tick + 1));
    json_integer(json, "chat_lines", (int64_t)chat_ms.count);
    json_number(json, "chat_ms_p50", samples_percentile(chat_ms.items, chat_ms.count, 0.5));
    json_number(json, "chat_ms_max", samples_percentile(chat_ms.items, chat_ms.count, 1));
    ARRAY_FREE(chat_ms);
    if (client->state == CLIENT_ENDED) return FAIL(error, "%s", client->ending.text);
    return client->sync_answer || FAIL(error, "the view had not arrived after %d seconds", RUN_SECONDS_MAX);
}

static bool start(Child *child, const char *const *command, const char *log, JoinOptions *join,
                  Error *error) {
    return child_start(child, command, log, error) &&
           (child_await_address(child, START_SECONDS, join->server, sizeof join->server) ||
            FAIL(error, "%s did not start", command[0]));
}

bool bench_link(const Args *args, Buffer *json, Error *error) {
    JoinOptions join = {.name = "bench",
                        .view_distance = (int)args_integer(args, "--view-distance", VIEW_DISTANCE_MIN,
                                                           VIEW_DISTANCE_MAX, 384)};
    key_pair_generate(&join.identity);
    Path folder, server_path = path_of_program("hewn-server"), relay_path = path_of_program("hewn-relay");
    if (!folder_create_temporary(&folder, error)) return false;
    char view[32];
    text_format(view, sizeof view, "view_distance=%d", join.view_distance);
    const char *serve[] = {server_path.text, "--world", folder.text, "--seed", "1",  "--bind",
                           "127.0.0.1",      "--port",  "0",         "--set",  view, NULL};
    /* The relay is aimed at the address that the server has left in `join` by then. */
    const char *relay[] = {relay_path.text,
                           "--to",
                           join.server,
                           "--bandwidth",
                           args_text(args, "--bandwidth", "250"),
                           "--round-trip",
                           args_text(args, "--round-trip", "50"),
                           "--jitter",
                           args_text(args, "--jitter", "0"),
                           "--loss",
                           args_text(args, "--loss", "0"),
                           NULL};
    Child children[2] = {0};
    bool started = start(&children[0], serve, path_join(folder.text, "log").text, &join, error) &&
                   start(&children[1], relay, NULL, &join, error);
    Client *client = started ? client_create(&join, error) : NULL;
    bool ok = client && watch_download(client, json, error);
    client_destroy(client);
    child_stop(&children[0]);
    child_stop(&children[1]);
    folder_remove(folder.text);
    return ok;
}
