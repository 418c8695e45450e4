#include "common/base/jobs.h"

#include "common/base/memory.h"
#include "common/base/thread.h"

typedef struct JobList {
    Job *first, *last;
} JobList;

typedef struct Worker {
    JobPool *pool;
    Thread *thread;
} Worker;

struct JobPool {
    Monitor *monitor; /* Guards the next three. */
    JobList waiting, done;
    bool stopping;
    size_t pending;
    int worker_count;
    Worker workers[JOB_WORKERS_MAX];
};

static void list_add(JobList *list, Job *job, bool at_front) {
    job->next = at_front ? list->first : NULL;
    if (!list->first) list->first = list->last = job;
    else if (at_front) list->first = job;
    else list->last = list->last->next = job;
}

static void worker_main(void *argument) {
    Worker *worker = argument;
    JobPool *pool = worker->pool;
    thread_lower_priority();
    monitor_enter(pool->monitor);
    while (!pool->stopping) {
        Job *job = pool->waiting.first;
        if (!job) {
            monitor_wait(pool->monitor);
            continue;
        }
        pool->waiting.first = job->next;
        monitor_leave(pool->monitor);
        job->run(job, (int)(worker - pool->workers));
        monitor_enter(pool->monitor);
        list_add(&pool->done, job, false);
        monitor_wake_all(pool->monitor);
    }
    monitor_leave(pool->monitor);
}

JobPool *job_pool_create(int workers) {
    JobPool *pool = mem_alloc(sizeof *pool);
    pool->monitor = monitor_create();
    if (!workers) workers = MAX(thread_core_count() - 1, 2);
    pool->worker_count = MIN(workers, JOB_WORKERS_MAX);
    for (int i = 0; i < pool->worker_count; i++) {
        pool->workers[i].pool = pool;
        pool->workers[i].thread = thread_start(worker_main, &pool->workers[i]);
    }
    return pool;
}

void job_pool_destroy(JobPool *pool) {
    while (pool->pending) {
        job_pool_wait(pool);
        job_pool_collect(pool);
    }
    monitor_enter(pool->monitor);
    pool->stopping = true;
    monitor_wake_all(pool->monitor);
    monitor_leave(pool->monitor);
    for (int i = 0; i < pool->worker_count; i++) thread_join(pool->workers[i].thread);
    monitor_destroy(pool->monitor);
    free(pool);
}

void job_pool_submit(JobPool *pool, Job *job, bool urgent) {
    pool->pending++;
    monitor_enter(pool->monitor);
    list_add(&pool->waiting, job, urgent);
    monitor_wake_all(pool->monitor);
    monitor_leave(pool->monitor);
}

void job_pool_collect(JobPool *pool) {
    if (!pool->pending) return;
    monitor_enter(pool->monitor);
    Job *job = pool->done.first;
    pool->done = (JobList){0};
    monitor_leave(pool->monitor);
    while (job) {
        Job *next = job->next;
        pool->pending--;
        job->finish(job);
        job = next;
    }
}

void job_pool_wait(JobPool *pool) {
    monitor_enter(pool->monitor);
    while (pool->pending && !pool->done.first) monitor_wait(pool->monitor);
    monitor_leave(pool->monitor);
}

size_t job_pool_pending(const JobPool *pool) { return pool->pending; }
