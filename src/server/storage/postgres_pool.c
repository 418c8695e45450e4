#include "server/storage/postgres_pool.h"

#include "common/base/thread.h"

#define PROBE_SECONDS 0.2

struct PostgresPool {
    SqlLink *links;
    int size;
    SqlLink probe;
    Thread *prober;

    Monitor *monitor;      /* Guards the rest. */
    ARRAY(SqlLink *) idle; /* The last was used last, so the others need not connect. */
    bool is_down, is_closing;
    Error cause;
};

static void probe_main(void *argument) {
    PostgresPool *pool = argument;
    monitor_enter(pool->monitor);
    while (!pool->is_closing) {
        if (!pool->is_down) {
            monitor_wait(pool->monitor);
            continue;
        }
        monitor_leave(pool->monitor);
        Error cause;
        sql_run(&pool->probe, "SELECT 1", "");
        bool answers = sql_end(&pool->probe, &cause);
        monitor_enter(pool->monitor);
        if (answers) pool->is_down = false;
        else pool->cause = cause;
        if (!answers && !pool->is_closing) monitor_wait_for(pool->monitor, PROBE_SECONDS);
    }
    monitor_leave(pool->monitor);
}

PostgresPool *postgres_pool_create(const PostgresOptions *options, int size) {
    PostgresPool *pool = mem_alloc(sizeof *pool);
    pool->links = mem_alloc((size_t)size * sizeof *pool->links);
    pool->size = size;
    for (int i = 0; i < size; i++) {
        postgres_link_init(&pool->links[i], options);
        ARRAY_PUSH(pool->idle, &pool->links[i]);
    }
    postgres_link_init(&pool->probe, &(PostgresOptions){.url = options->url, .purpose = "probe"});
    pool->monitor = monitor_create();
    return pool;
}

void postgres_pool_destroy(PostgresPool *pool) {
    monitor_enter(pool->monitor);
    pool->is_closing = true;
    monitor_wake_all(pool->monitor);
    monitor_leave(pool->monitor);
    if (pool->prober) thread_join(pool->prober);
    for (int i = 0; i < pool->size; i++) sql_close(&pool->links[i]);
    sql_close(&pool->probe);
    ARRAY_FREE(pool->idle);
    monitor_destroy(pool->monitor);
    free(pool->links);
    free(pool);
}

SqlLink *postgres_pool_borrow(PostgresPool *pool, Error *error) {
    monitor_enter(pool->monitor);
    while (!pool->is_down && !pool->idle.count) monitor_wait(pool->monitor);
    SqlLink *link = pool->is_down ? NULL : pool->idle.items[--pool->idle.count];
    if (!link) *error = pool->cause;
    monitor_leave(pool->monitor);
    return link;
}

void postgres_pool_give_back(PostgresPool *pool, SqlLink *link, bool ok) {
    monitor_enter(pool->monitor);
    bool was_awaited = !pool->idle.count, has_gone = !ok && link->unreachable && !pool->is_down;
    if (has_gone) {
        pool->is_down = true;
        pool->cause = link->failure;
        if (!pool->prober) pool->prober = thread_start(probe_main, pool);
    }
    ARRAY_PUSH(pool->idle, link);
    if (was_awaited || has_gone) monitor_wake_all(pool->monitor);
    monitor_leave(pool->monitor);
}

bool postgres_pool_owns(const PostgresPool *pool, const SqlLink *link) {
    for (int i = 0; i < pool->size; i++)
        if (link == &pool->links[i]) return true;
    return false;
}

void postgres_pool_revive(PostgresPool *pool) {
    monitor_enter(pool->monitor);
    pool->is_down = false;
    monitor_leave(pool->monitor);
}
