#include "server/storage/player_lease.h"

#include "common/base/random.h"
#include "common/base/thread.h"
#include "server/game/items/character.h"
#include "server/storage/access_news.h"
#include "server/storage/postgres_schema.h"
#include "server/storage/postgres_store.h"
#include "support/database.h"

/* What one server has of the database. */
typedef struct Site {
    WorldLease lease;
    SqlLink link;
    Store *store;
    int64_t last_batch_id;
    bool is_creative;
} Site;

static const PlayerKey ADA = {{1}}, BO = {{2}};

static Database database;
static Site north, south;

static bool commit(Site *site, Batch *batch, Error *error) {
    batch->id = site->last_batch_id + 1;
    bool ok = site->store->commit(site->store, batch, error);
    site->last_batch_id += ok;
    batch_free(batch);
    return ok;
}

static void open_site(Site *site, const char *name) {
    int id;
    REQUIRE_OK(postgres_link_open(&site->link, &(PostgresOptions){.url = database.url}, &error));
    REQUIRE_OK(postgres_world_prepare(&site->link, name, &id, &error));
    sql_close(&site->link);
    postgres_link_init(&site->link, &(PostgresOptions){.url = database.url, .world_id = id});
    site->lease = world_lease_make(id, 3600);
    REQUIRE_OK(world_lease_take(&site->link, &site->lease, &error) == LEASE_HELD);
    REQUIRE_OK(site->store = postgres_store_open_leased(database.url, &site->lease, &error));
    REQUIRE_OK(commit(site, &(Batch){.has_header = true, .header.generator = "flat"}, &error));
}

static void start(void) {
    database = database_start();
    open_site(&north, "North");
    open_site(&south, "South");
}

static void finish(void) {
    for (Site *site = &north; site; site = site == &north ? &south : NULL) {
        site->store->close(site->store);
        sql_close(&site->link);
    }
    database_stop(&database);
}

static Taking taking_of(const Site *site, PlayerKey key, const char *name) {
    Taking taking = {.account = {.key = key, .role = ROLE_PLAYER},
                     .revision = INT64_MAX,
                     .asking_seconds = 3600,
                     .bags_are_apart = site->is_creative};
    text_copy(taking.account.name, sizeof taking.account.name, name);
    return taking;
}

/* The result lasts until the next call. */
static const Taking *take(Site *site, PlayerKey key, const char *name, TakingOutcome outcome) {
    static Taking taking;
    for (size_t mode = 0; mode < COUNT_OF(taking.bags); mode++) buffer_free(&taking.bags[mode]);
    taking = taking_of(site, key, name);
    player_lease_take(&site->link, &site->lease, &taking);
    ck_assert_msg(taking.outcome == outcome, "outcome %d: %s", taking.outcome, taking.failure.text);
    return &taking;
}

/* The batch also sets the clock, so that it shows whether the rest of it has landed. */
static bool write_bag(Site *site, int64_t fence, Span bytes, bool releases, Error *error) {
    Batch batch = {.has_days = true, .days = (double)site->last_batch_id};
    BagRecord bag = {.key = ADA, .is_apart = site->is_creative, .fence = fence};
    buffer_append(&bag.bytes, bytes.data, bytes.size);
    ARRAY_PUSH(batch.bags, bag);
    if (releases) ARRAY_PUSH(batch.released, ADA);
    return commit(site, &batch, error);
}

static Span text(const char *words) { return (Span){(const uint8_t *)words, strlen(words)}; }

static void visit(Site *site, const char *found, const char *left) {
    const Taking *taking = take(site, ADA, "Ada", TAKING_DONE);
    ck_assert_str_eq(buffer_text(&taking->bags[0]), found);
    REQUIRE_OK(write_bag(site, taking->fence, text(left), true, &error));
}

static size_t requests_to(Site *site) {
    AccessNews news;
    REQUIRE_OK(access_news_read(&site->link, &site->lease, 0, &news, &error));
    size_t count = news.requests.count;
    access_news_free(&news);
    return count;
}

TEST(a_player_passes_on_only_by_release_and_the_old_holder_can_write_no_more) {
    start();
    int64_t fence = take(&north, ADA, "Ada", TAKING_DONE)->fence;
    ck_assert_int_eq(take(&north, ADA, "Ada", TAKING_DONE)->fence, fence);
    take(&north, BO, "Bo", TAKING_DONE);
    take(&south, ADA, "BO", TAKING_NAME_HELD);
    ck_assert_uint_eq(requests_to(&north), 0);
    ck_assert_str_eq(take(&south, ADA, "Renamed", TAKING_ELSEWHERE)->holder, "North");
    ck_assert_str_eq(database_sql(&database, "SELECT count(*) FROM hewn.names"), "2");
    REQUIRE(requests_to(&north) == 1 && requests_to(&south) == 0);
    database_sql(&database, "UPDATE hewn.player_requests SET until = now()");
    ck_assert_uint_eq(requests_to(&north), 0);

    REQUIRE_OK(write_bag(&north, fence, text("gem"), true, &error));
    const Taking *taking = take(&south, ADA, "Ada", TAKING_DONE);
    REQUIRE(taking->fence > fence);
    ck_assert_str_eq(buffer_text(&taking->bags[0]), "gem");

    REQUIRE_ERROR(write_bag(&north, fence, text("stale"), true, &error), "lost its lease on a player");
    REQUIRE(north.store->is_fenced_out(north.store));
    ck_assert_str_eq(database_sql(&database, "SELECT encode(data, 'escape') FROM hewn.bags"), "gem");
    ck_assert_str_eq(database_sql(&database, "SELECT days FROM hewn_world_1.world"), "1");
    finish();
}

TEST(taking_a_player_from_a_world_whose_lease_ran_out_deposes_it_even_in_mid_transaction) {
    start();
    int64_t fence = take(&north, ADA, "Ada", TAKING_DONE)->fence;
    REQUIRE_OK(write_bag(&north, fence, text("gem"), false, &error));
    SqlLink frozen;
    postgres_link_init(&frozen, &(PostgresOptions){.url = database.url, .world_id = 1, .is_patient = true});
    sql_begin(&frozen, SQL_WRITE);
    world_lease_check(&frozen, &north.lease);
    player_lease_release(&frozen, &north.lease, &ADA);
    REQUIRE(sql_integer(&frozen, "UPDATE hewn.bags SET data = 'half' RETURNING 1"));
    take(&south, ADA, "Ada", TAKING_ELSEWHERE);

    database_sql(&database, "UPDATE hewn.worlds SET lease_length = '0' WHERE id = 1");
    ck_assert_str_eq(buffer_text(&take(&south, ADA, "Ada", TAKING_DONE)->bags[0]), "gem");
    REQUIRE_ERROR(sql_end(&frozen, &error), "connection");
    REQUIRE_ERROR(commit(&north, &(Batch){.has_days = true}, &error), "lost its lease on the world");
    REQUIRE_CONTAINS(take(&north, BO, "Bo", TAKING_FAILED)->failure.text, "lost its lease");
    sql_close(&frozen);
    finish();
}

TEST(a_world_that_changes_hands_frees_its_players) {
    start();
    int64_t fence = take(&north, ADA, "Ada", TAKING_DONE)->fence;
    take(&north, BO, "Bo", TAKING_DONE);
    REQUIRE_OK(write_bag(&north, fence, text("gem"), false, &error));
    REQUIRE_OK(world_lease_release(&north.link, &north.lease, &error));
    north.lease = world_lease_make(north.lease.world_id, 3600);
    REQUIRE_OK(world_lease_take(&north.link, &north.lease, &error) == LEASE_HELD);
    const Taking *taking = take(&north, ADA, "Ada", TAKING_DONE);
    REQUIRE(taking->fence > fence && !strcmp(buffer_text(&taking->bags[0]), "gem"));
    take(&south, ADA, "Ada", TAKING_ELSEWHERE);
    take(&south, BO, "Bo", TAKING_DONE);
    finish();
}

enum { RACES = 40 };

typedef struct Racer {
    Site *site;
    const char *pattern;
    TakingOutcome names[RACES], players[RACES];
} Racer;

static TakingOutcome outcome_of(Site *site, PlayerKey key, const char *name) {
    Taking taking = taking_of(site, key, name);
    player_lease_take(&site->link, &site->lease, &taking);
    return taking.outcome;
}

static void race(void *argument) {
    Racer *racer = argument;
    for (int i = 0; i < RACES; i++) {
        char name[PLAYER_NAME_SIZE];
        text_format(name, sizeof name, "%s%d", racer->pattern, i);
        PlayerKey own = {{(uint8_t)i, (uint8_t)racer->site->lease.world_id}}, same = {{(uint8_t)i}};
        racer->names[i] = outcome_of(racer->site, own, name);
        racer->players[i] = outcome_of(racer->site, same, "");
    }
}

TEST(of_two_servers_that_race_for_a_name_in_any_spelling_or_for_a_player_one_wins) {
    start();
    Racer a = {.site = &north, .pattern = "Zo\u00e9"}, b = {.site = &south, .pattern = "ZOE\u0301"};
    Thread *other = thread_start(race, &a);
    race(&b);
    thread_join(other);
    for (int i = 0; i < RACES; i++) {
        REQUIRE(MIN(a.names[i], b.names[i]) == TAKING_DONE &&
                MAX(a.names[i], b.names[i]) == TAKING_NAME_HELD);
        REQUIRE(MIN(a.players[i], b.players[i]) == TAKING_DONE &&
                MAX(a.players[i], b.players[i]) == TAKING_ELSEWHERE);
    }
    ck_assert_str_eq(database_sql(&database, "SELECT count(*) FROM hewn.accounts"), "40");
    finish();
}

TEST(a_creative_server_keeps_its_bags_apart) {
    start();
    south.is_creative = true;
    visit(&north, "", "earned");
    visit(&south, "", "conjured");
    visit(&north, "earned", "earned");
    visit(&south, "conjured", "conjured");
    finish();
}

static Character random_character(Random *random, Catalog *catalog) {
    Character character = {.has_kit = true, .health = (uint32_t)random_between(random, 0, 300)};
    for (int place = 0; place < CARRIED_SLOTS; place++)
        if (random_between(random, 0, 1))
            character.bag.slots[place] = (Stack){catalog_intern(catalog, place % 2 ? "a:b" : "gems:ruby"),
                                                 (uint16_t)random_between(random, 1, 999),
                                                 7,
                                                 {1, 2, 3}};
    for (int i = random_between(random, 0, COOLDOWNS_MAX); i > 0; i--)
        character.timers[character.timer_count++] = (ItemTimer){catalog_intern(catalog, "a:b"), -i};
    memset(character.death, 'x', (size_t)random_between(random, 0, DEATH_TEXT_SIZE - 1));
    for (int i = random_between(random, 0, GRAVES_MARKED); i > 0; i--)
        character.graves.blocks[character.graves.count++] = (BlockPos){{i, -WORLD_LIMIT, 300}};
    return character;
}

TEST(the_marks_of_graves_stay_with_their_world_whatever_else_a_bag_holds) {
    start();
    Catalog catalog = catalog_empty();
    Random random = {8};
    Character character = {0};
    GraveMarks marks[2] = {{0}};
    for (int round = 0; round < 60; round++) {
        int where = random_between(&random, 0, 1);
        Site *site = where ? &south : &north;
        Buffer bytes = {0};
        character.graves = marks[where];
        character_encode(&character, &catalog, &bytes);
        const Taking *taking = take(site, ADA, "Ada", TAKING_DONE);
        REQUIRE(!round || (taking->bags[0].size == bytes.size &&
                           !memcmp(taking->bags[0].data, bytes.data, bytes.size)));
        character = random_character(&random, &catalog);
        marks[where] = character.graves;
        buffer_truncate(&bytes, 0);
        character_encode(&character, &catalog, &bytes);
        REQUIRE_OK(write_bag(site, taking->fence, buffer_span(&bytes), true, &error));
        buffer_free(&bytes);
    }
    catalog_free(&catalog);
    finish();
}

TEST(a_damaged_bag_is_kept_aside_when_its_player_is_taken) {
    start();
    visit(&north, "", "gem");
    database_sql(&database, "UPDATE hewn.bags SET data = 'gum'");
    visit(&south, "", "kit");
    ck_assert_str_eq(
        database_sql(&database, "SELECT encode(data, 'escape') FROM hewn_world_2.damaged_records"), "gum");
    finish();
}

TEST(a_server_reads_no_bag_at_its_start_and_a_tool_writes_none_that_a_server_has) {
    start();
    visit(&north, "", "gem");
    StoreSummary summary;
    REQUIRE_OK(south.store->read_summary(south.store, &summary, &error));
    REQUIRE(summary.players.count == 1 && !summary.bags.count);
    store_summary_free(&summary);

    REQUIRE_OK(write_bag(&south, 0, text("copied"), false, &error));
    ck_assert_str_eq(buffer_text(&take(&north, ADA, "Ada", TAKING_DONE)->bags[0]), "copied");
    REQUIRE_ERROR(write_bag(&south, 0, text("again"), false, &error), "Ada is on a server");
    Batch batch = {0};
    ARRAY_PUSH(batch.players, (PlayerRecord){.account = {BO, "ADA", ROLE_OPERATOR}});
    REQUIRE_ERROR(commit(&south, &batch, &error), "the name ADA belongs to another player");
    finish();
}

static void rule(Site *site, int64_t until_ms, bool removed) {
    Batch batch = {0};
    ARRAY_PUSH(batch.access.rulings,
               (Ruling){RULING_BAN, {SUBJECT_NAME, "Cy"}, .until_ms = until_ms, .removed = removed});
    REQUIRE_OK(commit(site, &batch, &error));
}

TEST(a_server_with_an_old_picture_undoes_nothing_and_admits_nobody) {
    start();
    take(&north, ADA, "Ada", TAKING_DONE);
    take(&north, ADA, "Adele", TAKING_DONE);
    Batch batch = {0};
    ARRAY_PUSH(batch.access.changes, (AccountChange){ACCOUNT_TAKES_ROLE, {ADA, "Ada", ROLE_MODERATOR}});
    REQUIRE_OK(commit(&south, &batch, &error));
    ARRAY_PUSH(batch.players,
               (PlayerRecord){{ADA, "Ada", ROLE_GUEST}, .has_whereabouts = true, .part = PLAYER_RESIDENT});
    REQUIRE_OK(commit(&north, &batch, &error));
    rule(&north, 1000, false);
    rule(&south, 2000, false);
    rule(&north, 1000, true);

    AccessNews news;
    REQUIRE_OK(access_news_read(&north.link, &north.lease, 0, &news, &error));
    REQUIRE(news.accounts.count == 1 && news.accounts.items[0].role == ROLE_MODERATOR);
    ck_assert_str_eq(news.accounts.items[0].name, "Adele");
    REQUIRE(news.access.names.count == 1 && !strcmp(news.access.names.items[0].name, "Ada"));
    REQUIRE(news.access.rulings.count == 1 && news.access.rulings.items[0].until_ms == 2000);
    Taking taking = taking_of(&north, BO, "Bo");
    taking.revision = news.access.revision;
    access_news_free(&news);

    rule(&south, 2000, true);
    player_lease_take(&north.link, &north.lease, &taking);
    REQUIRE(taking.outcome == TAKING_BEHIND);
    REQUIRE_OK(access_news_read(&north.link, &north.lease, taking.revision, &news, &error));
    REQUIRE(!news.accounts.count && news.access.rulings.count == 1 && news.access.rulings.items[0].removed);
    taking.revision = news.access.revision;
    player_lease_take(&north.link, &north.lease, &taking);
    REQUIRE(taking.outcome == TAKING_DONE);
    access_news_free(&news);
    finish();
}
