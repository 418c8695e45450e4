#include "server/storage/postgres_connect.h"

#include "common/base/text.h"
#include "server/storage/postgres_url.h"

#include <string.h>

enum { OLDEST_VERSION = 13 };

typedef struct Advice {
    const char *sign, *remedy;
} Advice;

/* libpq gives no SQLSTATE for a connection that was refused, so these are parts of the message. */
static const Advice REFUSALS[] = {
    {"authentication failed", "check the user and the password in the database URL"},
    {"no password supplied", "put the password into the database URL, into PGPASSWORD or into ~/.pgpass"},
    {"FATAL:  role", "make the user with createuser, or correct the database URL"},
    {"does not exist",
     "make it with createdb --encoding UTF8 --owner USER NAME, or correct the database URL"},
    {"permission denied", "let the user in with GRANT CONNECT, CREATE ON DATABASE"},
    {"pg_hba.conf", "allow this machine in the database's pg_hba.conf"},
    {"invalid ", "correct the database URL"},
};

static const Advice FAILURES[] = {
    {"42501", "connect as the user that owns Hewn's schemas; the first start needs CREATE on the database"},
    {"25006", "Hewn needs the primary server, with default_transaction_read_only off"},
    {"53100", "make room on the database's disk"},
};

/* Later lines are libpq's guesses, or tell of its second try without TLS. */
static Error first_line(const char *message) {
    Error line;
    text_clean(line.text, sizeof line.text, message, strcspn(message, "\n"));
    return line;
}

Error postgres_explain(const PGconn *connection, const PGresult *result) {
    const char *message = result ? PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY) : NULL;
    const char *code = result ? PQresultErrorField(result, PG_DIAG_SQLSTATE) : NULL;
    Error error = first_line(message ? message : PQerrorMessage(connection));
    if (!*error.text) error_set(&error, "it gave no reason");
    for (size_t i = 0; code && i < COUNT_OF(FAILURES); i++)
        if (!strcmp(code, FAILURES[i].sign)) error_set(&error, "%s; %s", error.text, FAILURES[i].remedy);
    return error;
}

static bool check_connection(PGconn *connection, bool *may_pass, Error *error) {
    if (PQstatus(connection) != CONNECTION_OK) {
        *error = postgres_explain(connection, NULL);
        for (size_t i = 0; i < COUNT_OF(REFUSALS); i++)
            if (strstr(error->text, REFUSALS[i].sign))
                return FAIL(error, "%s; %s", error->text, REFUSALS[i].remedy);
        *may_pass = true;
        return FAIL(error, "%s; check that PostgreSQL runs there, and takes this connection", error->text);
    }
    const char *encoding = PQparameterStatus(connection, "server_encoding");
    if (!encoding || strcmp(encoding, "UTF8") != 0)
        return FAIL(error,
                    "its encoding is %s, and Hewn needs UTF8; make one with createdb --encoding UTF8 "
                    "--template template0",
                    encoding ? encoding : "unknown");
    if (PQserverVersion(connection) < OLDEST_VERSION * 10000)
        return FAIL(error, "Hewn needs PostgreSQL %d or later; upgrade it", OLDEST_VERSION);
    return PQsetnonblocking(connection, 1) == 0 || FAIL(error, "%s", postgres_explain(connection, NULL).text);
}

static void ignore_notice(void *user, const char *message) {
    (void)user;
    (void)message;
}

PGconn *postgres_connect(const PostgresOptions *options, const char *application, bool *may_pass,
                         Error *error) {
    /* The URL overrides those before it, and is overridden by those after it. */
    const char *keywords[] = {"connect_timeout", "keepalives_idle", "keepalives_interval", "keepalives_count",
                              "dbname",          "client_encoding", "application_name",    NULL};
    const char *values[] = {
        options->is_patient ? "10" : "4", "5", "2", "3", options->url, "UTF8", application, NULL};
    *may_pass = false;
    if (!postgres_url_check(options->url, error)) return NULL;
    PGconn *connection = PQconnectdbParams(keywords, values, 1);
    if (check_connection(connection, may_pass, error)) {
        PQsetNoticeProcessor(connection, ignore_notice, NULL);
        return connection;
    }
    error_set(error, "cannot %s the database %s: %s", *may_pass ? "reach" : "use",
              postgres_url_label(options->url).text, error->text);
    PQfinish(connection);
    return NULL;
}

void postgres_put_session(const PostgresOptions *options, Buffer *script) {
    int limit_ms = options->is_patient ? 0 : options->patience_seconds * 1000;
    buffer_printf(script, "SET search_path = ");
    if (options->world_id) buffer_printf(script, "hewn_world_%d, ", options->world_id);
    /* Only remote_apply promises more than `on`. The keepalives free the locks of a machine that has died. */
    buffer_printf(
        script,
        "hewn; SELECT set_config('synchronous_commit', CASE current_setting('synchronous_commit') "
        "WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, false);"
        "SET default_transaction_isolation = 'read committed'; SET statement_timeout = 0;"
        "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 5;"
        "SET jit = off; SET idle_in_transaction_session_timeout = %d; SET lock_timeout = %d;",
        limit_ms, limit_ms * 4 / 5);
    /* A server looks rows up by their keys. Its plans are made once, perhaps while the tables are still
     * empty. */
    if (!options->is_patient)
        buffer_printf(script, "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off;");
    if (options->greeting) buffer_printf(script, "%s", options->greeting);
}
