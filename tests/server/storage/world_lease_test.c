#include "server/storage/postgres_schema.h"
#include "server/storage/server_roll.h"
#include "support/database.h"

#define RUN_OUT "UPDATE hewn.worlds SET lease_length = interval '0'"

typedef struct Process {
    SqlLink link;
    WorldLease lease;
} Process;

static Process process_of(const Database *database, const char *world) {
    Process process;
    int world_id = 0;
    REQUIRE_OK(postgres_link_open(&process.link, &(PostgresOptions){.url = database->url}, &error));
    REQUIRE_OK(postgres_world_prepare(&process.link, world, &world_id, &error));
    process.lease = world_lease_make(world_id, 3600);
    return process;
}

static LeaseResult take(Process *process) {
    return world_lease_take(&process->link, &process->lease, &(Error){""});
}

static LeaseResult renew(Process *process) {
    return world_lease_renew(&process->link, &process->lease, &(Error){""});
}

static bool may_write(Process *process, Error *error) {
    sql_begin(&process->link, SQL_WRITE);
    world_lease_check(&process->link, &process->lease);
    return sql_end(&process->link, error);
}

TEST(a_lease_that_ran_out_is_its_holders_until_another_takes_it) {
    Database database = database_start();
    Process first = process_of(&database, "lobby"), second = process_of(&database, "LOBBY");
    REQUIRE(take(&first) == LEASE_HELD && take(&second) == LEASE_ELSEWHERE);
    database_sql(&database, RUN_OUT);
    REQUIRE(renew(&first) == LEASE_HELD);
    REQUIRE_OK(may_write(&first, &error));

    REQUIRE(take(&second) == LEASE_HELD && second.lease.fence > first.lease.fence);
    REQUIRE(renew(&first) == LEASE_ELSEWHERE);
    REQUIRE_ERROR(may_write(&first, &error), "lost its lease");
    REQUIRE_OK(world_lease_release(&first.link, &first.lease, &error));
    REQUIRE_OK(may_write(&second, &error));

    REQUIRE_OK(world_lease_release(&second.link, &second.lease, &error));
    REQUIRE_ERROR(may_write(&second, &error), "lost its lease");
    REQUIRE(take(&first) == LEASE_HELD);
    sql_close(&first.link);
    sql_close(&second.link);
    database_stop(&database);
}

TEST(a_fence_that_a_restored_database_gives_out_again_is_not_its_first_holders) {
    Database database = database_start();
    Process first = process_of(&database, "lobby"), second = process_of(&database, "lobby");
    REQUIRE(take(&first) == LEASE_HELD);
    database_sql(&database, "UPDATE hewn.worlds SET fence = fence - 1, holder = NULL");
    REQUIRE(take(&second) == LEASE_HELD && second.lease.fence == first.lease.fence);
    REQUIRE_ERROR(may_write(&first, &error), "lost its lease");
    REQUIRE(renew(&first) == LEASE_ELSEWHERE);
    REQUIRE_OK(world_lease_release(&first.link, &first.lease, &error));
    REQUIRE_OK(may_write(&second, &error));
    sql_close(&first.link);
    sql_close(&second.link);
    database_stop(&database);
}

TEST(a_holder_that_froze_in_a_transaction_neither_blocks_a_takeover_nor_commits) {
    Database database = database_start();
    Process frozen = process_of(&database, "lobby"), heir = process_of(&database, "lobby");
    REQUIRE(take(&frozen) == LEASE_HELD);
    database_sql(&database, RUN_OUT);
    sql_begin(&frozen.link, SQL_WRITE);
    sql_run(&frozen.link, "SET LOCAL idle_in_transaction_session_timeout = 0", "");
    world_lease_check(&frozen.link, &frozen.lease);
    REQUIRE(sql_integer(&frozen.link, "INSERT INTO hewn_world_1.blocks VALUES (1, 'a:b') RETURNING 1"));
    REQUIRE(take(&heir) == LEASE_HELD);
    REQUIRE(!sql_end(&frozen.link, &(Error){""}));
    ck_assert_str_eq(database_sql(&database, "SELECT count(*) FROM hewn_world_1.blocks"), "0");
    sql_close(&frozen.link);
    sql_close(&heir.link);
    database_stop(&database);
}

TEST(a_restart_of_the_database_gives_a_holder_its_whole_lease_again) {
    Database database = database_start();
    Process holder = process_of(&database, "lobby");
    REQUIRE(take(&holder) == LEASE_HELD);
    database_sql(&database, "UPDATE hewn.worlds SET renewed_at = renewed_at - interval '1 day'");
    database_restart(&database);
    Process rival = process_of(&database, "lobby");
    REQUIRE(take(&rival) == LEASE_ELSEWHERE && renew(&holder) == LEASE_HELD);
    sql_close(&holder.link);
    sql_close(&rival.link);
    database_stop(&database);
}

static ServerRoll sign_and_read(Process *process, int port) {
    ServerRoll roll = {0};
    server_roll_sign(&process->link, &process->lease, &(RollEntry){.address = "host", .port = port}, true);
    server_roll_read(&process->link, &process->lease, &roll);
    REQUIRE_OK(sql_end(&process->link, &error));
    return roll;
}

TEST(the_roll_leads_a_holder_that_was_replaced_to_its_heir) {
    Database database = database_start();
    Process first = process_of(&database, "lobby"), heir = process_of(&database, "lobby");
    REQUIRE(take(&first) == LEASE_HELD);
    ServerRoll rolls[4] = {sign_and_read(&first, 1)};
    rolls[1] = sign_and_read(&heir, 2);
    REQUIRE(rolls[0].servers.count == 1 && !rolls[0].standbys.count && !rolls[0].has_holder);
    REQUIRE(rolls[1].servers.count == 1 && !rolls[1].standbys.count);
    REQUIRE(rolls[1].holder_port == 1 && rolls[1].seconds_left > 0);
    database_sql(&database, RUN_OUT);
    REQUIRE(take(&heir) == LEASE_HELD);
    rolls[2] = sign_and_read(&heir, 2);
    rolls[3] = sign_and_read(&first, 1);
    REQUIRE(rolls[3].servers.count == 1 && rolls[3].servers.items[0].port == 2);
    REQUIRE(rolls[3].standbys.count == 1 && rolls[3].standbys.items[0].port == 2);
    for (size_t i = 0; i < COUNT_OF(rolls); i++) server_roll_free(&rolls[i]);
    sql_close(&first.link);
    sql_close(&heir.link);
    database_stop(&database);
}
