#include "upload.h"

#include "common/base/json.h"
#include "common/base/parse.h"
#include "common/net/keys.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

ClashChoice upload_read_choice(const Args *args) {
    static const char *const CHOICES[] = {"database", "source", NULL};
    int index;
    Error error;
    if (!args_has(args, "--players")) return CLASH_REFUSE;
    if (!parse_choice(args_text(args, "--players", ""), CHOICES, &index, &error))
        args_reject(args, "--players: %s", error.text);
    return index ? CLASH_TAKE_SOURCE : CLASH_KEEP_DATABASE;
}

static bool find_key(const WorldReader *source, const char *folder, KeyPair *key, ImportOrder *order,
                     Error *error) {
    Path file = folder ? path_join(folder, WORLD_KEY_FILE) : (Path){""};
    if (source->has_secret) order->secret = source->secret;
    if (source->has_secret || !file_exists(file.text)) return true;
    order->secret = key->secret;
    return key_pair_load(key, file.text, error);
}

/* A world in a database knows its mode better than its server's file does. */
static void settle_mode(Upload *upload, const Args *args, WorldReader *source, const char *folder) {
    bool is_postgres = source->link.is_postgres;
    int mode = place_read_settings(args, is_postgres ? NULL : folder).mode;
    upload->mode_is_guessed = mode == MODE_UNSTATED && !is_postgres;
    if (mode != MODE_UNSTATED) upload->is_creative = mode;
    else upload->is_creative = is_postgres ? source->is_creative : world_reader_seems_creative(source);
}

static bool is_refused_for_clashes(const Upload *upload) {
    return upload->result.clashes && upload->choice == CLASH_REFUSE;
}

static bool explain(const Upload *upload, Error *error) {
    if (upload->result.name_is_taken)
        return FAIL(error,
                    "the database has a world named %s already; give the copy another name with --as, or use "
                    "--replace, which keeps that world aside",
                    upload->place.name);
    if (!is_refused_for_clashes(upload)) return false;
    return FAIL(
        error,
        "its players clash with the database's in %" PRId64 " way%s, so nothing was changed. Add --players "
        "database to keep the bags, roles, names and bans there, or --players source to overwrite them on "
        "all servers. Either way a name stays with its holder in the database, and the other player picks a new one",
        upload->result.clashes, upload->result.clashes == 1 ? "" : "s");
}

bool upload_run(Upload *upload, const Args *args, WorldReader *source, const char *folder, const char *url,
                const char *aside_label, Report *report, Error *error) {
    *upload = (Upload){.choice = upload_read_choice(args)};
    Stated stated = place_read_settings(args, folder);
    const char *name = args_text(args, "--name", source->link.is_postgres ? source->name : stated.name);
    settle_mode(upload, args, source, folder);
    ImportOrder order = {.url = url,
                         .name = upload->place.name,
                         .is_creative = upload->is_creative,
                         .aside_label = aside_label,
                         .choice = upload->choice,
                         .observer = report_observe(report)};
    KeyPair key;
    bool ok = place_find(&upload->place, args, url, args_text(args, "--as", name), true, error) &&
              find_key(source, folder, &key, &order, error) &&
              (world_import(source, &order, &upload->result, error) || explain(upload, error));
    secret_wipe(&key, sizeof key);
    return ok;
}

void upload_print(const Upload *upload) {
    const ImportResult *result = &upload->result;
    if (*result->aside) printf("the world that had the name is kept as %s\n", result->aside);
    if (upload->is_creative)
        puts("its bags are kept apart, as a creative world's; serve it with mode=creative");
    else puts("its bags are shared with the database's other survival worlds");
    if (upload->mode_is_guessed)
        printf("its server.ini names no mode, so that was judged by its bags; --set mode=%s says otherwise\n",
               upload->is_creative ? "survival" : "creative");
    printf("players new to the database: %" PRId64 "\n", result->new_players);
    if (result->new_staff)
        printf("moderators and operators among them, now on all of its servers: %" PRId64 "\n",
               result->new_staff);
    if (result->clashes)
        printf("clashes settled for the %s: %" PRId64 "\n",
               upload->choice == CLASH_KEEP_DATABASE ? "database" : "source", result->clashes);
}

void upload_write_json(const Upload *upload, const Report *report, Buffer *json) {
    json_string(json, "name", upload->place.name);
    json_string(json, "mode", upload->is_creative ? "creative" : "survival");
    json_integer(json, "new_players", upload->result.new_players);
    report_write_json(report, json, "clashes");
}

void upload_print_failure(const Upload *upload, const Report *report, Invocation *call, const Error *error) {
    if (!call->wants_json || !is_refused_for_clashes(upload)) return;
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", false);
    json_string(&json, "why", error->text);
    report_write_json(report, &json, "clashes");
    json_print(&json);
    call->printed_own_json = true;
}
