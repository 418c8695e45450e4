#include "server/storage/postgres_link.h"

#include "common/base/descriptors.h"
#include "common/base/text.h"
#include "common/base/text_map.h"
#include "server/storage/postgres_connect.h"
#include "server/storage/postgres_values.h"

#include <sodium.h>
#include <string.h>

enum {
    PATIENCE_MOST_SECONDS = 160,
    /* libpq holds all that it has not sent, so a long run of statements waits now and then. */
    UNANSWERED_MOST = 4096,
    UNANSWERED_BYTES_MOST = 4 << 20,
    ROWS_PER_FETCH = 512,
};

static const char BEGIN_READ[] = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", BEGIN_WRITE[] = "BEGIN";

typedef struct Prepared {
    char name[16];
    int connection; /* The one of the link's on which it has been sent, or 0. */
} Prepared;

typedef struct Answer {
    SqlRows rows;
    bool has_come;
    PGresult *result;
    int row;
    int cursor; /* The number of the cursor that has more, or 0. */
    SqlSequel *sequel;
    const void *context;
} Answer;

/* A message that awaits its result. */
typedef struct Sent {
    Prepared *preparing;
    Answer *answer;
} Sent;

typedef struct Connection {
    PostgresOptions options;
    char application[64];
    PGconn *pg;
    int connections, backend, cursors;
    int64_t round_trips;
    double patience_seconds;
    bool in_use;      /* Since the last end. A connection that is lost meanwhile is not replaced. */
    bool owes_commit; /* sql_begin() was called. */
    TextMap prepared;
    ARRAY(Sent) sent;
    size_t sent_bytes;
    ARRAY(Answer *) answers;
    size_t settled; /* The answers before this have no sequel left. */
} Connection;

static void disconnect(Connection *connection) {
    PQfinish(connection->pg);
    connection->pg = NULL;
    connection->sent.count = connection->sent_bytes = 0;
}

static bool lose(SqlLink *link, const char *cause) {
    Error error;
    error_set(&error, "the connection to the database was lost: %s", cause);
    if (!link->failed) {
        sql_fail(link, error.text);
        link->unreachable = true;
    }
    disconnect(link->connection);
    return false;
}

static bool lose_to_libpq(SqlLink *link) {
    return lose(link, postgres_explain(((Connection *)link->connection)->pg, NULL).text);
}

/* Sends what is left, and waits until the next result can be taken. */
static bool await_result(SqlLink *link) {
    Connection *connection = link->connection;
    for (int unsent; (unsent = PQflush(connection->pg)) || PQisBusy(connection->pg);) {
        double seconds = connection->options.is_patient ? -1 : connection->patience_seconds;
        if (unsent < 0) return lose_to_libpq(link);
        if (!descriptor_wait(PQsocket(connection->pg), unsent, seconds)) {
            /* What always takes this long must get through in the end. */
            connection->patience_seconds = MIN(2 * seconds, PATIENCE_MOST_SECONDS);
            char cause[64];
            text_format(cause, sizeof cause, "it gave no answer for %.0f s", seconds);
            return lose(link, cause);
        }
        if (!PQconsumeInput(connection->pg)) return lose_to_libpq(link);
    }
    return PQstatus(connection->pg) == CONNECTION_OK || lose_to_libpq(link);
}

static void note_failure(SqlLink *link, const PGresult *result) {
    Connection *connection = link->connection;
    const char *code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *severity = PQresultErrorField(result, PG_DIAG_SEVERITY_NONLOCALIZED);
    Error cause = postgres_explain(connection->pg, result);
    if (!code || !severity || strcmp(severity, "ERROR") != 0) {
        lose(link, cause.text);
        return;
    }
    if (!link->failed) {
        sql_fail(link, cause.text);
        text_copy(link->code, sizeof link->code, code);
    }
    /* The server has become a replica, and the URL may lead to the new primary by now. */
    if (!strcmp(code, "25006")) disconnect(connection);
}

/* Takes the results of one message. Returns true if it succeeded. */
static bool receive(SqlLink *link, Answer *answer) {
    Connection *connection = link->connection;
    bool ok = true;
    for (PGresult *result; connection->pg && await_result(link) && (result = PQgetResult(connection->pg));) {
        ExecStatusType status = PQresultStatus(result);
        ok &= status != PGRES_FATAL_ERROR && status != PGRES_PIPELINE_ABORTED;
        if (status == PGRES_FATAL_ERROR) note_failure(link, result);
        if (answer && !answer->result && status == PGRES_TUPLES_OK) answer->result = result;
        else PQclear(result);
        if (status == PGRES_PIPELINE_SYNC) break;
    }
    if (answer) answer->has_come = true;
    return ok && connection->pg;
}

/* It waits with a Sync and not a Flush, because only then does the database time an idle transaction. */
static void drain(SqlLink *link) {
    Connection *connection = link->connection;
    if (!connection->sent.count) return;
    connection->round_trips++;
    if (!PQpipelineSync(connection->pg)) lose_to_libpq(link);
    for (size_t i = 0; i < connection->sent.count; i++) {
        Sent sent = connection->sent.items[i];
        if (!receive(link, sent.answer) && sent.preparing) sent.preparing->connection = 0;
    }
    receive(link, NULL);
    connection->sent.count = connection->sent_bytes = 0;
}

static void run_script(SqlLink *link, const char *text) {
    Connection *connection = link->connection;
    connection->round_trips++;
    if (!PQexitPipelineMode(connection->pg) || !PQsendQuery(connection->pg, text)) lose_to_libpq(link);
    receive(link, NULL);
    if (connection->pg && !PQenterPipelineMode(connection->pg)) lose_to_libpq(link);
}

static void connect_link(SqlLink *link) {
    Connection *connection = link->connection;
    Error error;
    bool may_pass;
    connection->pg = postgres_connect(&connection->options, connection->application, &may_pass, &error);
    if (!connection->pg) {
        sql_fail(link, error.text);
        link->unreachable = may_pass;
        return;
    }
    connection->connections++;
    Buffer script = {0};
    /* The database may not know that the last connection is dead, and keep its locks. */
    if (connection->backend)
        buffer_printf(&script,
                      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = %d AND "
                      "pid <> pg_backend_pid() AND application_name = current_setting('application_name');",
                      connection->backend);
    postgres_put_session(&connection->options, &script);
    run_script(link, buffer_text(&script));
    buffer_free(&script);
    if (link->failed) disconnect(connection);
    else connection->backend = PQbackendPID(connection->pg);
}

/* An idle connection has heard of a restart by now: first the reason, then the end. */
static bool is_stale(PGconn *pg) {
    for (int look = 0; look < 2 && descriptor_wait(PQsocket(pg), false, 0); look++)
        if (!PQconsumeInput(pg)) return true;
    return PQstatus(pg) != CONNECTION_OK;
}

static bool use(SqlLink *link) {
    Connection *connection = link->connection;
    if (!connection->in_use && connection->pg && is_stale(connection->pg)) disconnect(connection);
    if (!connection->in_use && !connection->pg) connect_link(link);
    connection->in_use = true;
    if (!connection->pg) lose(link, "the transaction is void");
    return !link->failed;
}

static bool note_sent(SqlLink *link, int is_queued, Sent sent) {
    if (!is_queued) return lose_to_libpq(link);
    ARRAY_PUSH(((Connection *)link->connection)->sent, sent);
    return true;
}

static Prepared *prepare(SqlLink *link, const SqlStatement *statement, const Oid *types) {
    Connection *connection = link->connection;
    Prepared *prepared = text_map_get(&connection->prepared, statement->text);
    if (!prepared) {
        prepared = mem_alloc(sizeof *prepared);
        text_format(prepared->name, sizeof prepared->name, "s%zu", connection->prepared.count);
        text_map_put(&connection->prepared, statement->text, prepared);
    }
    if (prepared->connection == connection->connections) return prepared;
    prepared->connection = connection->connections;
    Buffer text = {0};
    postgres_translate(statement->text, &text);
    int is_queued =
        PQsendPrepare(connection->pg, prepared->name, buffer_text(&text), statement->count, types);
    buffer_free(&text);
    return note_sent(link, is_queued, (Sent){.preparing = prepared}) ? prepared : NULL;
}

static void send_statement(SqlLink *link, const SqlStatement *statement, Answer *answer) {
    Connection *connection = link->connection;
    if (!use(link)) return;
    PostgresValues values;
    postgres_values_encode(&values, statement);
    const Prepared *prepared = prepare(link, statement, values.types);
    if (prepared)
        note_sent(link,
                  PQsendQueryPrepared(connection->pg, prepared->name, statement->count, values.data,
                                      values.sizes, values.formats, 1),
                  (Sent){.answer = answer});
    connection->sent_bytes += values.total_size;
    postgres_values_free(&values);
    if (connection->sent.count >= UNANSWERED_MOST || connection->sent_bytes >= UNANSWERED_BYTES_MOST)
        drain(link);
}

/* For a text that is not worth keeping, or that must be taken in a transaction that has failed. */
static void send_once(SqlLink *link, const char *text, Answer *answer) {
    PGconn *pg = ((Connection *)link->connection)->pg;
    if (pg)
        note_sent(link, PQsendQueryParams(pg, text, 0, NULL, NULL, NULL, NULL, 1), (Sent){.answer = answer});
}

static void run(SqlLink *link, const SqlStatement *statement) {
    ((Connection *)link->connection)->owes_commit |=
        statement->text == BEGIN_READ || statement->text == BEGIN_WRITE;
    send_statement(link, statement, NULL);
}

static Answer *add_answer(SqlLink *link) {
    Answer *answer = mem_duplicate(&(Answer){.rows = {link->driver}, .row = -1}, sizeof *answer);
    ARRAY_PUSH(((Connection *)link->connection)->answers, answer);
    return answer;
}

static SqlRows *query(SqlLink *link, const SqlStatement *statement) {
    Answer *answer = add_answer(link);
    send_statement(link, statement, answer);
    return &answer->rows;
}

static void fetch(SqlLink *link, Answer *answer) {
    char text[64];
    text_format(text, sizeof text, "FETCH %d FROM c%d", ROWS_PER_FETCH, answer->cursor);
    answer->has_come = false;
    answer->row = -1;
    send_once(link, text, answer);
}

static SqlRows *scan(SqlLink *link, const char *text) {
    if (!use(link)) return NULL;
    Answer *answer = add_answer(link);
    answer->cursor = ++((Connection *)link->connection)->cursors;
    Buffer declaration = {0};
    buffer_printf(&declaration, "DECLARE c%d NO SCROLL CURSOR FOR ", answer->cursor);
    postgres_translate(text, &declaration);
    send_once(link, buffer_text(&declaration), NULL);
    buffer_free(&declaration);
    fetch(link, answer);
    return &answer->rows;
}

static void drop(SqlRows *rows) {
    Answer *answer = (Answer *)rows;
    PQclear(answer->result);
    answer->result = NULL;
}

static bool step(SqlLink *link, SqlRows *rows) {
    Answer *answer = (Answer *)rows;
    if (answer->cursor && answer->row == ROWS_PER_FETCH - 1) {
        drop(rows);
        fetch(link, answer);
    }
    if (!answer->has_come) drain(link);
    if (link->failed || !answer->result) return false;
    if (++answer->row < PQntuples(answer->result)) return true;
    answer->cursor = 0;
    drop(rows);
    return false;
}

static SqlType type(SqlRows *row, int column) {
    return postgres_value_type(((Answer *)row)->result, ((Answer *)row)->row, column);
}

static int64_t integer(SqlRows *row, int column) {
    return postgres_value_integer(((Answer *)row)->result, ((Answer *)row)->row, column);
}

static double real(SqlRows *row, int column) {
    return postgres_value_real(((Answer *)row)->result, ((Answer *)row)->row, column);
}

static Span bytes(SqlRows *row, int column) {
    return postgres_value_bytes(((Answer *)row)->result, ((Answer *)row)->row, column);
}

static void script(SqlLink *link, const char *text) {
    if (use(link)) drain(link);
    if (!link->failed) run_script(link, text);
}

static void then(SqlLink *link, SqlRows *rows, SqlSequel *sequel, const void *context) {
    ((Answer *)rows)->sequel = sequel;
    ((Answer *)rows)->context = context;
    Connection *connection = link->connection;
    size_t index = connection->answers.count - 1;
    while (&connection->answers.items[index]->rows != rows) index--;
    connection->settled = MIN(connection->settled, index);
}

static void settle(SqlLink *link) {
    Connection *connection = link->connection;
    while (!link->failed && connection->settled < connection->answers.count) {
        Answer *answer = connection->answers.items[connection->settled++];
        SqlSequel *sequel = answer->sequel;
        if (!sequel) continue;
        answer->sequel = NULL;
        sequel(link, &answer->rows, answer->context);
        drop(&answer->rows);
    }
}

static void commit_ahead(SqlLink *link) {
    Connection *connection = link->connection;
    if (connection->owes_commit) send_statement(link, &(SqlStatement){.text = "COMMIT"}, NULL);
    connection->owes_commit = false;
}

static void forget_answers(Connection *connection) {
    for (size_t i = 0; i < connection->answers.count; i++) {
        PQclear(connection->answers.items[i]->result);
        free(connection->answers.items[i]);
    }
    connection->answers.count = connection->settled = 0;
}

static void end(SqlLink *link) {
    Connection *connection = link->connection;
    if (!link->failed) commit_ahead(link);
    drain(link);
    if (connection->pg && PQtransactionStatus(connection->pg) != PQTRANS_IDLE) {
        if (PQtransactionStatus(connection->pg) == PQTRANS_INERROR)
            sql_fail(link, "the transaction has failed");
        send_once(link, link->failed ? "ROLLBACK" : "COMMIT", NULL);
        drain(link);
    }
    forget_answers(connection);
    if (!link->failed) connection->patience_seconds = connection->options.patience_seconds;
    connection->in_use = connection->owes_commit = false;
    connection->cursors = 0;
}

static void close_link(SqlLink *link) {
    Connection *connection = link->connection;
    disconnect(connection);
    forget_answers(connection);
    void **prepared = text_map_values(&connection->prepared);
    for (size_t i = 0; i < connection->prepared.count; i++) free(prepared[i]);
    free(prepared);
    text_map_free(&connection->prepared);
    ARRAY_FREE(connection->answers);
    ARRAY_FREE(connection->sent);
    free((char *)connection->options.url);
    free((char *)connection->options.greeting);
    free(connection);
}

static const SqlDriver DRIVER = {.begin = {[SQL_READ] = BEGIN_READ, [SQL_WRITE] = BEGIN_WRITE},
                                 .close = close_link,
                                 .script = script,
                                 .query = query,
                                 .run = run,
                                 .scan = scan,
                                 .step = step,
                                 .drop = drop,
                                 .type = type,
                                 .integer = integer,
                                 .real = real,
                                 .bytes = bytes,
                                 .end = end,
                                 .then = then,
                                 .settle = settle,
                                 .commit_ahead = commit_ahead};

static char *duplicate(const char *text) { return text ? mem_duplicate(text, strlen(text) + 1) : NULL; }

void postgres_link_init(SqlLink *link, const PostgresOptions *options) {
    Connection *connection = mem_alloc(sizeof *connection);
    connection->options = (PostgresOptions){.url = duplicate(options->url),
                                            .world_id = options->world_id,
                                            .is_patient = options->is_patient,
                                            .greeting = duplicate(options->greeting)};
    connection->patience_seconds = connection->options.patience_seconds =
        options->patience_seconds ? options->patience_seconds : POSTGRES_PATIENCE_SECONDS;
    text_format(connection->application, sizeof connection->application, "hewn %s %08x",
                options->purpose ? options->purpose : "link", sodium_init() < 0 ? 0 : randombytes_random());
    *link = (SqlLink){.driver = &DRIVER, .connection = connection, .is_postgres = true};
}

bool postgres_link_open(SqlLink *link, const PostgresOptions *options, Error *error) {
    postgres_link_init(link, options);
    use(link);
    return sql_end(link, error);
}

int postgres_link_connections(const SqlLink *link) { return ((Connection *)link->connection)->connections; }

int64_t postgres_link_round_trips(const SqlLink *link) {
    return ((Connection *)link->connection)->round_trips;
}

bool postgres_link_hear(SqlLink *link, double seconds, PostgresNotification *notification) {
    if (link->failed || !use(link)) return false;
    PGconn *pg = ((Connection *)link->connection)->pg;
    PGnotify *heard = PQnotifies(pg);
    if (!heard && descriptor_wait(PQsocket(pg), false, seconds)) {
        if (!PQconsumeInput(pg)) return lose_to_libpq(link);
        heard = PQnotifies(pg);
    }
    if (!heard) return false;
    text_copy(notification->channel, sizeof notification->channel, heard->relname);
    text_copy(notification->payload, sizeof notification->payload, heard->extra);
    PQfreemem(heard);
    return true;
}
