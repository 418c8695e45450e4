/* Stands in for common/base/jobs.c. Jobs run when they are collected, on the owner's thread, so always in the
 * same order. */
#include "common/base/jobs.h"
#include "common/base/memory.h"

struct JobPool {
    ARRAY(Job *) waiting;
};

JobPool *job_pool_create(int workers) {
    (void)workers;
    return mem_alloc(sizeof(JobPool));
}

void job_pool_destroy(JobPool *pool) {
    while (pool->waiting.count) job_pool_collect(pool);
    ARRAY_FREE(pool->waiting);
    free(pool);
}

void job_pool_submit(JobPool *pool, Job *job, bool urgent) {
    (void)urgent;
    ARRAY_PUSH(pool->waiting, job);
}

void job_pool_submit_background(JobPool *pool, Job *job) { job_pool_submit(pool, job, false); }

void job_pool_hasten(JobPool *pool, Job *job) {
    (void)pool;
    (void)job;
}

void job_pool_collect(JobPool *pool) {
    for (size_t left = pool->waiting.count; left && pool->waiting.count; left--) {
        Job *job = pool->waiting.items[0];
        ARRAY_REMOVE(pool->waiting, 0, 1);
        job->run(job, 0);
        job->finish(job);
    }
}

void job_pool_wait(JobPool *pool) { (void)pool; }

size_t job_pool_pending(const JobPool *pool) { return pool->waiting.count; }
