#include "common/base/jobs.h"

#include "common/base/memory.h"
#include "common/base/thread.h"

typedef enum Rank { RANK_URGENT, RANK_PLAIN, RANK_BACKGROUND, RANK_COUNT } Rank;

/* A crowd that explores never lets the plain jobs run out. */
enum { PLAIN_JOBS_PER_BACKGROUND = 64 };

typedef struct JobList {
    Job *first, *last;
} JobList;

typedef struct Worker {
    JobPool *pool;
    Thread *thread;
} Worker;

struct JobPool {
    Monitor *monitor; /* Guards the next five. */
    JobList waiting[RANK_COUNT], done;
    int overtakings; /* Of the first background job, by plain ones. */
    bool stopping, owner_waits;
    size_t pending;
    int worker_count;
    Worker workers[JOB_WORKERS_MAX];
};

static void list_add(JobList *list, Job *job) {
    job->next = NULL;
    job->previous = list->last;
    *(list->last ? &list->last->next : &list->first) = job;
    list->last = job;
}

static void enqueue(JobPool *pool, Job *job, Rank rank) {
    job->waits_in = &pool->waiting[rank];
    list_add(job->waits_in, job);
}

static void dequeue(Job *job) {
    JobList *list = job->waits_in;
    *(job->previous ? &job->previous->next : &list->first) = job->next;
    *(job->next ? &job->next->previous : &list->last) = job->previous;
    job->waits_in = NULL;
}

static Job *choose_job(JobPool *pool) {
    Job *plain = pool->waiting[RANK_PLAIN].first, *background = pool->waiting[RANK_BACKGROUND].first;
    if (pool->waiting[RANK_URGENT].first) return pool->waiting[RANK_URGENT].first;
    if (!background || (plain && pool->overtakings++ < PLAIN_JOBS_PER_BACKGROUND)) return plain;
    pool->overtakings = 0;
    return background;
}

static void worker_main(void *argument) {
    Worker *worker = argument;
    JobPool *pool = worker->pool;
    thread_lower_priority();
    monitor_enter(pool->monitor);
    while (!pool->stopping) {
        Job *job = choose_job(pool);
        if (!job) {
            monitor_wait(pool->monitor);
            continue;
        }
        dequeue(job);
        monitor_leave(pool->monitor);
        job->run(job, (int)(worker - pool->workers));
        monitor_enter(pool->monitor);
        list_add(&pool->done, job);
        if (pool->owner_waits) monitor_wake_all(pool->monitor);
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

static void submit(JobPool *pool, Job *job, Rank rank) {
    pool->pending++;
    monitor_enter(pool->monitor);
    enqueue(pool, job, rank);
    monitor_leave(pool->monitor);
    monitor_wake_all(pool->monitor);
}

void job_pool_submit(JobPool *pool, Job *job, bool urgent) {
    submit(pool, job, urgent ? RANK_URGENT : RANK_PLAIN);
}

void job_pool_submit_background(JobPool *pool, Job *job) { submit(pool, job, RANK_BACKGROUND); }

void job_pool_hasten(JobPool *pool, Job *job) {
    monitor_enter(pool->monitor);
    if (job->waits_in && job->waits_in != &pool->waiting[RANK_URGENT]) {
        dequeue(job);
        enqueue(pool, job, RANK_URGENT);
    }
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
    pool->owner_waits = true;
    while (pool->pending && !pool->done.first) monitor_wait(pool->monitor);
    pool->owner_waits = false;
    monitor_leave(pool->monitor);
}

size_t job_pool_pending(const JobPool *pool) { return pool->pending; }
