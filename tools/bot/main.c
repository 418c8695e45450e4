/* hewn-bot: the client without a window. */
#include "swarm.h"

#include "client/script/script.h"
#include "common/base/clock.h"
#include "common/base/json.h"
#include "common/base/process.h"

static const Usage USAGE = {
    .program = "hewn-bot",
    .synopsis =
        "Usage: hewn-bot --connect HOST:PORT --name NAME [OPTION]...\n"
        "       hewn-bot --connect HOST:PORT --swarm COUNT --seconds S [OPTION]...\n\n"
        "Plays Hewn from a script, with no window. Without a script it stands there until it is stopped.\n",
    .options = (const Option[]){JOIN_OPTIONS, SWARM_OPTIONS, {0}},
    .print_more_help = script_print_help,
};

enum { DEFAULT_VIEW_DISTANCE = 128 };

static bool play(Journey *journey, Script *script, Error *error) {
    while (!process_stop_requested()) {
        Parting parting;
        if (journey_update(journey, clock_seconds(), &parting)) {
            if (script) script_part(script, &parting);
            client_destroy(parting.client);
        }
        if (journey_has_ended(journey)) return FAIL(error, "%s", journey->client->ending.text);
        if (script && journey->state == JOURNEY_SETTLED && script_update(script, journey->client))
            return true;
        journey_wait(journey, 0.005);
    }
    return script_check_not_cut_short(script, error);
}

int main(int count, char **arguments) {
    process_init();
    process_catch_stop_signals();
    Args args;
    args_parse(&args, &USAGE, count, arguments);
    if (!args_has(&args, "--connect"))
        args_reject(&args, "say which server to join, with --connect HOST:PORT");
    Error error;
    if (swarm_is_wanted(&args))
        return swarm_run(&args, DEFAULT_VIEW_DISTANCE, &error) ? 0 : args_report(&args, &error);

    const char *path = args_text(&args, "--script", NULL);
    JoinOptions options;
    Script script = {0};
    bool ready = join_options_read(&options, &args, DEFAULT_VIEW_DISTANCE, &error) &&
                 (!path || script_open(&script, path, NULL, &error));
    options.skips_assets = true;
    Journey journey = {0};
    bool ok =
        ready && journey_start(&journey, &options, &error) && play(&journey, path ? &script : NULL, &error);
    if (!ok && path) json_print_failure(&error);
    script_close(&script);
    client_destroy(journey_end(&journey));
    return ok ? 0 : args_report(&args, &error);
}
