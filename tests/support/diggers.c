#include "support/diggers.h"

enum { SIDE = 7, CELLS = SIDE * SIDE, CONSOLE = DIGGER_BOTS };

static BlockPos cell_of(const Diggers *diggers, int who, int cell) {
    return (BlockPos){{diggers->site * 32 + cell % SIDE - 3, -1, who * 32 + cell / SIDE - 3}};
}

static void send_edit(Child *child, const char *verb, BlockPos block, const char *rest) {
    char line[64];
    text_format(line, sizeof line, "%s %d %d %d%s", verb, block.x, block.y, block.z, rest);
    REQUIRE(child_send(child, line));
}

Diggers diggers_start(Host *server, int site) {
    static const char *const NAMES[DIGGER_BOTS] = {"Ada", "Bo"};
    Diggers diggers = {.server = server, .site = site};
    for (int b = 0; b < DIGGER_BOTS; b++) {
        diggers.bots[b] = join(server, NAMES[b]);
        MUST(&diggers.bots[b], "fly on");
        CONSOLE_OK(server, "tp %s %d 1 %d", NAMES[b], site * 32, b * 32);
    }
    for (int b = 0; b < DIGGER_BOTS; b++) MUST(&diggers.bots[b], "wait");
    for (int b = 0; b < DIGGER_BOTS; b++)
        for (int cell = 0; cell < CELLS; cell++)
            send_edit(&diggers.bots[b], "dig", cell_of(&diggers, b, cell), "");
    return diggers;
}

void diggers_step(Diggers *diggers) {
    for (int b = 0; b < DIGGER_BOTS; b++) {
        REQUIRE_CONTAINS(next_line(&diggers->bots[b]), "\"ok\":true");
        diggers->confirmed[b]++;
    }
    send_edit(&diggers->server->child, "setblock", cell_of(diggers, CONSOLE, diggers->console_sent++),
              " air");
}

static int count_confirmed(Child *child, const char *yes) {
    int confirmed = 0;
    for (const char *line;
         (line = line_reader_wait(&child->output, PATIENCE_SECONDS)) && text_starts_with(line, yes);)
        confirmed++;
    return confirmed;
}

void diggers_note(const Diggers *diggers, Ledger *ledger) {
    for (int who = 0; who <= CONSOLE; who++)
        for (int cell = 0; cell < diggers->confirmed[who]; cell++)
            ARRAY_PUSH(ledger->dug, cell_of(diggers, who, cell));
}

void diggers_drain_console(Diggers *diggers) {
    diggers->confirmed[CONSOLE] += count_confirmed(&diggers->server->child, "ok");
}

void diggers_stop(Diggers *diggers) {
    for (int b = 0; b < DIGGER_BOTS; b++) child_ask_to_stop(&diggers->bots[b]);
    for (int b = 0; b < DIGGER_BOTS; b++) {
        diggers->confirmed[b] += count_confirmed(&diggers->bots[b], "{\"ok\":true");
        child_wait(&diggers->bots[b]);
    }
}

void ledger_require(const Ledger *ledger, Host *server) {
    for (const BlockPos *at = ledger->dug.items; at < ledger->dug.items + ledger->dug.count; at++) {
        const char *reply = console(server, "getblock %d %d %d", at->x, at->y, at->z);
        ck_assert_msg(!strcmp(reply, "ok air"), "the edit at %d %d %d is lost: %s", at->x, at->y, at->z,
                      reply);
    }
}
