#include "integration/trips/travellers.h"

#include "common/base/clock.h"

#include <stdio.h>

#define TOKEN_NAME "goods:token_%02d"

enum { IN_BAG = 1 << REALMS, MOVES_PER_STAY_MAX = 4 };

/* They differ, so a chest that opens tells which world a bot is in. */
static const char *const CHESTS[REALMS] = {"-1 0 2", "1 0 2"};

/* Items are stored by name, so this needs none of the server's own code. One statement sees one moment. */
static const char STORED_TOKENS[] =
    "SELECT string_agg(found[1] || '=' || place, ' ') || ' ' FROM ("
    "  SELECT name AS place, data FROM hewn.bags JOIN hewn.accounts USING (key)"
    "  UNION ALL SELECT 'chest0', data FROM hewn_world_1.block_data"
    "  UNION ALL SELECT 'chest1', data FROM hewn_world_2.block_data"
    "  UNION ALL SELECT 'ground', data FROM hewn_world_1.entities"
    "  UNION ALL SELECT 'ground', data FROM hewn_world_2.entities) AS stored,"
    "  regexp_matches(encode(data, 'escape'), 'goods:token_\\d\\d', 'g') AS found";

typedef struct TokenName {
    char text[32];
} TokenName;

static TokenName token_name(int token) {
    TokenName name;
    text_format(name.text, sizeof name.text, TOKEN_NAME, token);
    return name;
}

static int first_token(const Travellers *travellers, const Traveller *traveller) {
    return (int)(traveller - travellers->all) * TOKENS_EACH;
}

static void require_allowed(const Travellers *travellers, int token, unsigned places, const char *evidence) {
    unsigned allowed = travellers->places[token];
    REQUIRE_SAYING(allowed & places, "a confirmed move is lost: %s should be in%s%s%s, but there is %.2000s",
                   token_name(token).text, allowed & 1 ? " chest0" : "", allowed & 2 ? " chest1" : "",
                   allowed & IN_BAG ? " the bag" : "", evidence);
}

static void order(Traveller *traveller, Errand errand, const char *format, ...) PRINTF_LIKE(3);

/* A bot that no longer reads is noticed when its answer is due. */
static void order(Traveller *traveller, Errand errand, const char *format, ...) {
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line, sizeof line, format, arguments);
    va_end(arguments);
    child_send(&traveller->bot, line);
    traveller->errand = errand;
}

static void start_joining(Travellers *travellers, Traveller *traveller) {
    char identity[32], log[32];
    text_format(identity, sizeof identity, "%s.key", traveller->name);
    text_format(log, sizeof log, "%s.log", traveller->name);
    Path program = path_of_program("../bin/hewn-bot");
    REQUIRE_OK(child_start(
        &traveller->bot,
        ARGS(program.text, "--connect", realm_holder(&travellers->realms[traveller->realm])->host.address,
             "--name", traveller->name, "--identity", identity, "--view-distance", "64", "--script", "-"),
        log, &error));
    traveller->errand = ERRAND_JOIN;
}

static void set_off(const Travellers *travellers, Traveller *traveller) {
    order(traveller, ERRAND_TRAVEL, "say /server %s", travellers->realms[!traveller->realm].name);
}

static void arrive(Travellers *travellers, Traveller *traveller, const char *position) {
    int realm = !strcmp(json_text(position, "$.server"), travellers->realms[1].name);
    travellers->trips += realm != traveller->realm;
    traveller->realm = realm;
    traveller->moves_left = random_between(&traveller->random, 1, MOVES_PER_STAY_MAX);
    order(traveller, ERRAND_OPEN, "interact %s", CHESTS[realm]);
}

static unsigned seen_places(const Traveller *traveller, const char *bag, int token) {
    int all = count_in(bag, "", token_name(token).text),
        in_chest = count_in(bag, "chest:", token_name(token).text);
    REQUIRE_SAYING(all <= 1, "%s sees %s %d times in %.2000s", traveller->name, token_name(token).text, all,
                   bag);
    return in_chest ? 1U << traveller->realm : all ? IN_BAG : 1U << !traveller->realm;
}

/* Each token has a slot of its own in the bag and in the chests. */
static void move_one(Travellers *travellers, Traveller *traveller, const char *bag) {
    int first = first_token(travellers, traveller),
        start = random_between(&traveller->random, 0, TOKENS_EACH - 1);
    unsigned chest = 1U << traveller->realm;
    for (int token = first; token < first + TOKENS_EACH; token++)
        require_allowed(travellers, token, seen_places(traveller, bag, token), bag);
    for (int i = 0; i < TOKENS_EACH; i++) {
        int slot = (start + i) % TOKENS_EACH, token = first + slot;
        unsigned place = seen_places(traveller, bag, token);
        if (place != chest && place != IN_BAG) continue;
        traveller->token = token;
        traveller->destination = place == chest ? IN_BAG : chest;
        travellers->places[token] |= traveller->destination;
        if (place == chest) order(traveller, ERRAND_MOVE, "move chest:%d hotbar:%d", token, 1 + slot);
        else order(traveller, ERRAND_MOVE, "move hotbar:%d chest:%d", 1 + slot, token);
        return;
    }
    set_off(travellers, traveller);
}

static void note_move(Travellers *travellers, Traveller *traveller) {
    travellers->places[traveller->token] = traveller->destination;
    travellers->moves++;
    if (--traveller->moves_left) order(traveller, ERRAND_LOOK, "bag");
    else set_off(travellers, traveller);
}

static void take_success(Travellers *travellers, Traveller *traveller, const char *answer) {
    if (traveller->errand == ERRAND_MOVE || traveller->errand == ERRAND_TRAVEL)
        traveller->played_at = clock_seconds();
    if (traveller->errand == ERRAND_LOCATE) arrive(travellers, traveller, answer);
    else if (traveller->errand == ERRAND_OPEN) order(traveller, ERRAND_LOOK, "bag");
    else if (traveller->errand == ERRAND_MOVE) note_move(travellers, traveller);
    else if (traveller->errand == ERRAND_LOOK && strstr(answer, "\"open\":\"chest\""))
        move_one(travellers, traveller, answer);
    else order(traveller, ERRAND_LOCATE, "pos");
}

/* Only a first join may end a client. Once it has played, it has to come back by itself. */
static void take_failure(Travellers *travellers, Traveller *traveller, const char *answer) {
    fprintf(stderr, "%s: %s\n", traveller->name, answer);
    travellers->failed_trips += traveller->errand == ERRAND_TRAVEL;
    travellers->unconfirmed_moves += traveller->errand == ERRAND_MOVE;
    if (traveller->errand != ERRAND_JOIN) {
        order(traveller, ERRAND_LOCATE, "pos");
        return;
    }
    ck_assert_int_eq(child_wait(&traveller->bot), 1);
    start_joining(travellers, traveller);
}

void travellers_poll(Travellers *travellers) {
    for (Traveller *traveller = travellers->all; traveller < travellers->all + TRAVELLERS; traveller++) {
        const char *answer = line_reader_next(&traveller->bot.output);
        if (answer && text_starts_with(answer, "{\"ok\":true")) take_success(travellers, traveller, answer);
        else if (answer) take_failure(travellers, traveller, answer);
        REQUIRE_SAYING(!line_reader_ended(&traveller->bot.output), "the client of %s has ended",
                       traveller->name);
        REQUIRE_SAYING(clock_seconds() < traveller->played_at + PATIENCE_SECONDS,
                       "%s no longer plays, in errand %d", traveller->name, traveller->errand);
    }
}

bool travellers_have_played(const Travellers *travellers, double since) {
    for (int i = 0; i < TRAVELLERS; i++)
        if (travellers->all[i].played_at <= since) return false;
    return true;
}

void travellers_desert(Travellers *travellers, int realm) {
    int present = 0;
    for (Traveller *traveller = travellers->all; traveller < travellers->all + TRAVELLERS; traveller++) {
        if (traveller->realm != realm || present++ % 2) continue;
        kill_now(&traveller->bot);
        traveller->realm = !realm;
        start_joining(travellers, traveller);
    }
}

void travellers_audit(Travellers *travellers) {
    const char *stored = database_sql(travellers->realms[0].database, "%s", STORED_TOKENS);
    for (int token = 0; token < TOKENS; token++) {
        TokenName name = token_name(token);
        const char *at = strstr(stored, name.text);
        REQUIRE_SAYING(at, "%s is lost; there is %.2000s", name.text, stored);
        REQUIRE_SAYING(!strstr(at + 1, name.text), "%s exists twice; there is %.2000s", name.text, stored);
        const char *place = strchr(at, '=') + 1;
        unsigned places = text_starts_with(place, travellers->all[token / TOKENS_EACH].name) ? IN_BAG
                          : text_starts_with(place, "chest") ? 1U << (place[strlen("chest")] - '0')
                                                             : 0;
        require_allowed(travellers, token, places, stored);
    }
    travellers->audits++;
}

void travellers_write_mod(void) {
    char text[256];
    text_format(
        text, sizeof text,
        "for i = 0, %d do hewn.item { name = ('token_%%02d'):format(i), stack_size = 1, icon = 'apple.png' } end",
        TOKENS - 1);
    test_write("mods/goods/init.lua", text);
}

static void hand_out_tokens(Travellers *travellers, Traveller *traveller) {
    Host *server = &realm_holder(&travellers->realms[traveller->realm])->host;
    int first = first_token(travellers, traveller);
    REQUIRE_CONTAINS(next_line(&traveller->bot), "\"ok\":true");
    for (int token = first; token < first + TOKENS_EACH; token++) {
        CONSOLE_OK(server, "give %s " TOKEN_NAME, traveller->name, token);
        travellers->places[token] = IN_BAG;
    }
}

Travellers travellers_start(Realm realms[REALMS], Random *random) {
    Travellers travellers = {.realms = realms};
    for (int i = 0; i < REALMS; i++)
        CONSOLE_OK(&realm_holder(&realms[i])->host, "setblock %s base:chest", CHESTS[i]);
    for (int i = 0; i < TRAVELLERS; i++) {
        Traveller *traveller = &travellers.all[i];
        *traveller = (Traveller){.random = {random_next(random)}, .realm = i % REALMS};
        text_format(traveller->name, sizeof traveller->name, "Bot%d", i);
        start_joining(&travellers, traveller);
    }
    for (int i = 0; i < TRAVELLERS; i++) hand_out_tokens(&travellers, &travellers.all[i]);
    for (int i = 0; i < TRAVELLERS; i++) {
        travellers.all[i].played_at = clock_seconds();
        order(&travellers.all[i], ERRAND_LOCATE, "pos");
    }
    return travellers;
}

void travellers_stop(Travellers *travellers) {
    for (int i = 0; i < TRAVELLERS; i++) child_close_input(&travellers->all[i].bot);
    for (int i = 0; i < TRAVELLERS; i++) leave(&travellers->all[i].bot);
}
