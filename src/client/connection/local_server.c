#include "client/connection/local_server.h"

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/text.h"

#include <string.h>

enum { ANSWER_SECONDS = 60 };

bool local_server_start(Child *server, const char *folder, const Args *args, JoinOptions *join,
                        Error *error) {
    static const char *const PASSED_ON[] = {"--seed", "--set", "--mods"};
    Path program = path_of_program("hewn-server");
    char view_distance[32];
    text_format(view_distance, sizeof view_distance, "view_distance=%d", join->view_distance);
    const char *command[2 * ARGS_MAX + 16] = {program.text, "--world", folder,  "--bind",     "127.0.0.1",
                                              "--port",     "0",       "--set", view_distance};
    size_t count = 0;
    while (command[count]) count++;
    for (size_t i = 0; i < COUNT_OF(PASSED_ON); i++) {
        const char *values[ARGS_MAX];
        for (size_t j = 0, given = args_all(args, PASSED_ON[i], values); j < given; j++) {
            command[count++] = PASSED_ON[i];
            command[count++] = values[j];
        }
    }
    if (!child_start(server, command, NULL, error)) return false;
    if (child_await_address(server, ANSWER_SECONDS, join->server, sizeof join->server)) return true;
    child_stop(server);
    return FAIL(error, "the server for the world %s did not start; it gives the cause above", folder);
}

void local_server_make_operator(Child *server, const char *name) {
    char command[PLAYER_NAME_SIZE + 8];
    text_format(command, sizeof command, "op %s", name);
    const char *reply =
        child_send(server, command) ? line_reader_wait(&server->output, ANSWER_SECONDS) : NULL;
    if (!reply || strcmp(reply, "ok") != 0)
        log_warning("you could not be made an operator: %s", reply ? reply : "no answer");
}
