#include "server/game/rulings.h"

#include "common/base/duration.h"
#include "common/base/text.h"

#include <sodium.h>
#include <string.h>

/* The text under which game->rulings has a ruling. */
typedef struct Label {
    char text[2 + 2 * PLAYER_NAME_SIZE];
} Label;

static Label label_of(RulingKind kind, const Subject *subject) {
    Label label = {{(char)('0' + kind), (char)('0' + subject->kind)}};
    text_fold(label.text + 2, sizeof label.text - 2, subject->text);
    return label;
}

static Subject make_subject(SubjectKind kind, const char *text) {
    Subject subject = {.kind = kind};
    text_copy(subject.text, sizeof subject.text, text);
    return subject;
}

Subject subject_of_key(const PlayerKey *key) { return make_subject(SUBJECT_KEY, key_format(key).text); }

Subject subject_of_bare_name(const char *name) { return make_subject(SUBJECT_NAME, name); }

Subject subject_of_name(const Game *game, const char *name) {
    const KnownPlayer *holder = accounts_find(&game->accounts, name);
    return holder ? subject_of_key(known_key(holder)) : subject_of_bare_name(name);
}

Subject subject_of_range(AddressRange range) {
    return make_subject(SUBJECT_ADDRESS, address_range_format(range).text);
}

KnownPlayer *subject_account(const Game *game, const Subject *subject) {
    PlayerKey key = {{0}};
    bool is_key = subject->kind == SUBJECT_KEY && !sodium_hex2bin(key.bytes, sizeof key.bytes, subject->text,
                                                                  strlen(subject->text), NULL, NULL, NULL);
    return is_key ? accounts_find_key(&game->accounts, &key) : NULL;
}

static bool is_in_force(const Game *game, const Ruling *ruling) {
    return ruling && (!ruling->until_ms || game_time_ms(game) < ruling->until_ms);
}

static Ruling *keep(Game *game, const Ruling *ruling) {
    Label label = label_of(ruling->kind, &ruling->subject);
    Ruling *copy = mem_duplicate(ruling, sizeof *ruling);
    free(text_map_get(&game->rulings, label.text));
    text_map_put(&game->rulings, label.text, copy);
    return copy;
}

static void save(Game *game, const Ruling *ruling) {
    Batch *batch = writer_batch(game->parts.writer);
    ARRAY_PUSH(batch->access.rulings, *ruling);
    game->accounts.change_batch_id = batch->id;
}

static void forget(Game *game, Ruling *ruling) {
    text_map_remove(&game->rulings, label_of(ruling->kind, &ruling->subject).text);
    free(ruling);
}

static void discard(Game *game, Ruling *ruling) {
    ruling->removed = true;
    save(game, ruling);
    forget(game, ruling);
}

void rulings_load(Game *game, const StoreSummary *summary) {
    for (size_t i = 0; i < summary->access.rulings.count; i++) keep(game, &summary->access.rulings.items[i]);
}

void rulings_free(Game *game) {
    void **all = text_map_values(&game->rulings);
    for (size_t i = 0; i < game->rulings.count; i++) free(all[i]);
    free(all);
    text_map_free(&game->rulings);
}

const Ruling *rulings_find(const Game *game, RulingKind kind, Subject subject) {
    const Ruling *ruling = text_map_get(&game->rulings, label_of(kind, &subject).text);
    return is_in_force(game, ruling) ? ruling : NULL;
}

const Ruling *rulings_find_address_ban(const Game *game, uint32_t host) {
    const Ruling *longest = NULL;
    for (int bits = 0; bits <= ADDRESS_BITS; bits++) {
        const Ruling *ban = rulings_find(game, RULING_BAN, subject_of_range((AddressRange){host, bits}));
        if (ban && !ban->until_ms) return ban;
        if (ban && (!longest || ban->until_ms > longest->until_ms)) longest = ban;
    }
    return longest;
}

static int compare_age(const void *a, const void *b) {
    const Ruling *first = *(const Ruling *const *)a, *second = *(const Ruling *const *)b;
    if (first->since_ms != second->since_ms) return first->since_ms < second->since_ms ? -1 : 1;
    return strcmp(first->subject.text, second->subject.text);
}

RulingList rulings_list(const Game *game, RulingKind kind) {
    RulingList list = {0};
    void **all = text_map_values(&game->rulings);
    for (size_t i = 0; i < game->rulings.count; i++) {
        const Ruling *ruling = all[i];
        if (ruling->kind == kind && is_in_force(game, ruling)) ARRAY_PUSH(list, ruling);
    }
    free(all);
    if (list.count) qsort(list.items, list.count, ARRAY_ITEM_SIZE(list), compare_age);
    return list;
}

void rulings_put(Game *game, const Ruling *ruling) {
    /* The stored one may have another spelling of the name. */
    rulings_lift(game, ruling->kind, ruling->subject);
    Ruling *kept = keep(game, ruling);
    /* The store reads text back clean, and the checksum has to hold then. */
    text_clean(kept->reason, sizeof kept->reason, ruling->reason, strlen(ruling->reason));
    save(game, kept);
}

bool rulings_lift(Game *game, RulingKind kind, Subject subject) {
    Ruling *ruling = text_map_get(&game->rulings, label_of(kind, &subject).text);
    bool was_in_force = is_in_force(game, ruling);
    if (ruling) discard(game, ruling);
    return was_in_force;
}

bool rulings_adopt(Game *game, const Ruling *ruling) {
    Ruling *held = text_map_get(&game->rulings, label_of(ruling->kind, &ruling->subject).text);
    if (!ruling->removed) {
        bool is_new = !held || held->since_ms != ruling->since_ms || held->until_ms != ruling->until_ms;
        return is_in_force(game, keep(game, ruling)) && is_new;
    }
    /* Under another spelling of the name, it is the one that took this one's place. */
    if (!held || strcmp(held->subject.text, ruling->subject.text) != 0) return false;
    bool was_in_force = is_in_force(game, held);
    forget(game, held);
    return was_in_force;
}

void rulings_dismiss(Game *game, Player *player, const char *what, const Ruling *ruling) {
    char why[LINE_TEXT_SIZE];
    text_format(why, sizeof why, "%s from this server%s", what, ruling_terms(game, ruling).text);
    game_dismiss(game, player, why);
}

void rulings_bind_name(Game *game, const KnownPlayer *known) {
    Subject name = subject_of_bare_name(known_name(known));
    for (RulingKind kind = RULING_BAN; kind <= RULING_ALLOW; kind++) {
        const Ruling *found = rulings_find(game, kind, name);
        if (!found) continue;
        Ruling bound = *found;
        bound.subject = subject_of_key(known_key(known));
        rulings_lift(game, kind, name);
        if (!rulings_find(game, kind, bound.subject)) rulings_put(game, &bound);
    }
}

void rulings_tidy(Game *game) {
    void **all = text_map_values(&game->rulings);
    for (size_t i = game->rulings.count; i-- > 0;)
        if (!is_in_force(game, all[i])) discard(game, all[i]);
    free(all);
}

TermsText ruling_terms(const Game *game, const Ruling *ruling) {
    TermsText terms;
    text_format(terms.text, sizeof terms.text, "%s%s%s%s", ruling->until_ms ? " for " : "",
                ruling->until_ms ? duration_format(ruling->until_ms - game_time_ms(game)).text : "",
                *ruling->reason ? ": " : "", ruling->reason);
    return terms;
}
