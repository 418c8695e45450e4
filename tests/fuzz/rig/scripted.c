#include "fuzz/rig/scripted.h"

#include "client/script/script.h"
#include "common/base/clock.h"
#include "fuzz/rig/fuzz.h"
#include "fuzz/rig/stage.h"

#include <sqlite3.h>
#include <stdio.h>

enum { UPDATES_MAX = 24 };

Client *scripted_connect(bool skips_assets) {
    JoinOptions options = {.server = "127.0.0.1:1",
                           .name = "Ada",
                           .view_distance = VIEW_DISTANCE_MIN,
                           .trust.remembers = true,
                           .land_cache_bytes = 1 << 20,
                           .skips_assets = skips_assets};
    options.identity = stage_keys(ADA);
    Client *client;
    REQUIRE_OK(client = client_create(&options, &error));
    client_set_far_view(client, (FarView){16, FAR_DETAIL_MIN});
    return client;
}

static void check_answer(const char *line) {
    static sqlite3 *database;
    static sqlite3_stmt *query;
    if (!database) {
        sqlite3_open(":memory:", &database);
        sqlite3_prepare_v2(database, "SELECT json_valid(?)", -1, &query, NULL);
    }
    sqlite3_bind_text(query, 1, line, -1, SQLITE_STATIC);
    REQUIRE_THAT(sqlite3_step(query) == SQLITE_ROW && sqlite3_column_int(query, 0), line);
    sqlite3_reset(query);
    REQUIRE_THAT(text_starts_with(line, "{\"ok\":") && fuzz_is_clean(line), line);
}

void scripted_run(Client *client, Span text, void (*serve)(void *context), void *context) {
    Script script;
    REQUIRE_OK(script_open(&script, fuzz_write("script.txt", text).text, NULL, &error));
    char *output = NULL;
    size_t size = 0;
    FILE *real = stdout;
    stdout = open_memstream(&output, &size);
    for (int i = 0; i < UPDATES_MAX && client->state == CLIENT_PLAYING && !script_update(&script, client);
         i++) {
        if (script.own_lighting) lighting_finish(script.own_lighting, 60);
        serve(context);
        client_update(client, clock_seconds());
    }
    fclose(stdout);
    stdout = real;
    script_close(&script);
    for (char *rest = output; rest && *rest;) check_answer(strsep(&rest, "\n"));
    free(output);
}
