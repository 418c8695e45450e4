#include "common/base/clock.h"
#include "server/admin/metrics_endpoint.h"
#include "support/database.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#define WITH_METRICS FLAT, CREATIVE, "--set", "metrics_port=auto"

static int connect_to(int port) {
    struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    REQUIRE(descriptor >= 0 && connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0);
    return descriptor;
}

/* Returns the whole response, which lasts until the next call. */
static const char *request(int port, const char *line) {
    static Buffer response;
    buffer_truncate(&response, 0);
    LineReader reader = {.descriptor = connect_to(port)};
    dprintf(reader.descriptor, "%s HTTP/1.0\r\n\r\n", line);
    for (const char *got; (got = line_reader_wait(&reader, PATIENCE_SECONDS));)
        buffer_printf(&response, "%s\n", got);
    close(reader.descriptor);
    line_reader_free(&reader);
    return buffer_text(&response);
}

static double figure(int port, const char *name) {
    char start[128];
    text_format(start, sizeof start, "\n%s ", name);
    const char *found = strstr(request(port, "GET /metrics"), start);
    ck_assert_msg(found, "there is no %s", name);
    return strtod(found + strlen(start), NULL);
}

/* The figures are those of the last tick. */
static void await_response(int port, const char *line, const char *part) {
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !strstr(request(port, line), part);
         clock_sleep(0.02))
        ck_assert_msg(clock_seconds() < deadline, "never saw \"%s\"", part);
}

static int logged_port(void) {
    static const char PREFIX[] = "metrics at http://127.0.0.1:";
    const char *found = strstr(test_read("hewn-server.log"), PREFIX);
    REQUIRE(found);
    return (int)strtol(found + strlen(PREFIX), NULL, 10);
}

TEST(metrics_follow_the_game_while_a_scraper_dawdles) {
    test_write("mods/busy/init.lua", "hewn.command { name = 'boom', run = function() error('bang') end }");
    Host server = start_server(ARGS(WITH_METRICS, "--mods", "mods"));
    int port = logged_port(), slow = connect_to(port);
    dprintf(slow, "GET /metr");
    REQUIRE(figure(port, "hewn_players") == 0 && figure(port, "hewn_healthy") == 1);
    Child ada = join(&server, "Ada");
    MUST(&ada, "dig 1 -1 1");
    ask(&ada, "say /boom");
    REQUIRE_CONTAINS(ask(&ada, "say /stop"), "only an operator");
    await_response(port, "GET /metrics", "\nhewn_refusals_total{cause=\"role\"} 1\n");
    REQUIRE(figure(port, "hewn_players") == 1 && figure(port, "hewn_connections") == 1);
    REQUIRE(figure(port, "hewn_mod_failures_total{mod=\"busy\"}") == 1);
    static const char *const POSITIVE[] = {"hewn_chunks_loaded",
                                           "hewn_tick_duration_seconds_bucket{le=\"+Inf\"}",
                                           "hewn_tick_duration_seconds_sum",
                                           "hewn_commit_duration_seconds_count",
                                           "hewn_network_received_bytes_total",
                                           "hewn_network_sent_bytes_total",
                                           "hewn_mod_memory_bytes{mod=\"base\"}",
                                           "process_resident_memory_bytes",
                                           "process_open_fds"};
    for (size_t i = 0; i < COUNT_OF(POSITIVE); i++)
        ck_assert_msg(figure(port, POSITIVE[i]) > 0, "%s", POSITIVE[i]);
    REQUIRE(figure(port, "hewn_backups_total") == 0);
    REQUIRE(text_starts_with(console(&server, "backup %s/copy", path_resolve(".").text), "ok"));
    await_response(port, "GET /metrics", "\nhewn_backup_last_success_timestamp_seconds 1");
    REQUIRE_CONTAINS(request(port, "GET /"), " 404 ");
    REQUIRE_CONTAINS(request(port, "DELETE /metrics"), " 405 ");

    char same_port[32];
    text_format(same_port, sizeof same_port, "metrics_port=%d", port);
    REQUIRE_CONTAINS(
        expect_exit(1, "hewn-server",
                    ARGS("--world", "other", "--bind", "127.0.0.1", "--port", "0", FLAT, "--set", same_port)),
        "choose another metrics_port");
    leave(&ada);
    stop(&server.child);
    close(slow);
}

TEST(health_fails_while_the_disk_is_full) {
    Host server = start_server(ARGS(WITH_METRICS));
    int port = logged_port();
    REQUIRE_CONTAINS(request(port, "GET /health"), " 200 ");
    struct rlimit roomy;
    REQUIRE(prlimit(server.child.id, RLIMIT_FSIZE, NULL, &roomy) == 0);
    REQUIRE(prlimit(server.child.id, RLIMIT_FSIZE, &(struct rlimit){4096, roomy.rlim_max}, NULL) == 0);
    REQUIRE_CONTAINS(console(&server, "setblock 5 5 5 base:log"), "error:");
    await_response(port, "GET /health", " 503 ");
    REQUIRE_CONTAINS(request(port, "GET /health"), "\n\nstorage is failing: ");
    REQUIRE(figure(port, "hewn_healthy") == 0 && figure(port, "hewn_commit_failures_total") > 0);
    REQUIRE(prlimit(server.child.id, RLIMIT_FSIZE, &roomy, NULL) == 0);
    await_response(port, "GET /health", "\n\nok\n");
    stop(&server.child);
}

TEST(health_fails_when_the_tick_or_a_commit_hangs) {
    double now = clock_seconds();
    MetricsEndpoint *endpoint;
    REQUIRE_OK(endpoint = metrics_endpoint_open(0, &(Metrics){.ticked_at = now - 60}, &error));
    int port = metrics_endpoint_port(endpoint);
    REQUIRE_CONTAINS(request(port, "GET /health"), " 503 ");
    REQUIRE_CONTAINS(request(port, "GET /health"), "the tick has stalled");
    metrics_endpoint_publish(endpoint,
                             &(Metrics){.ticked_at = now + 1000, .stored_at = now - 60, .commits = 1});
    REQUIRE_CONTAINS(request(port, "GET /health"), "storage has not finished a commit");
    metrics_endpoint_close(endpoint);
}

TEST(metrics_show_the_lease_and_an_outage_of_the_database) {
    Database database = database_start();
    Host server = start_server(ARGS(WITH_METRICS, "--database", database.url));
    int port = logged_port();
    await_response(port, "GET /metrics", "\nhewn_servers 1\n");
    REQUIRE(figure(port, "hewn_lease_held") == 1 && figure(port, "hewn_database_up") == 1);
    database_stop(&database);
    await_response(port, "GET /metrics", "\nhewn_database_up 0\n");
    REQUIRE_CONTAINS(request(port, "GET /health"), " 503 ");
    REQUIRE(!strstr(request(port, "GET /health"), DATABASE_PASSWORD));
    database_restart(&database);
    await_response(port, "GET /health", " 200 ");

    database_sql(&database, "UPDATE hewn.worlds SET fence = fence + 1");
    await_response(port, "GET /metrics", "\nhewn_lease_takings_total 2\n");
    REQUIRE(figure(port, "hewn_lease_losses_total") == 1 && figure(port, "hewn_database_failures_total") > 0);
    stop(&server.child);
    database_stop(&database);
}
