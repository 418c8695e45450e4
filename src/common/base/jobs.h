/** @file
 *  Worker threads. One thread owns a pool: it submits jobs and collects them when they are done.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { JOB_WORKERS_MAX = 8 };

/** The first member of a struct that holds the job's input and output. */
typedef struct Job Job;
struct Job {
    void (*run)(Job *job, int worker); /**< On a worker, whose number is below JOB_WORKERS_MAX. */
    void (*finish)(Job *job);          /**< On the owner, in job_pool_collect(). Frees the job. */
    Job *next;
};

typedef struct JobPool JobPool;

/** Starts `workers` threads, or for 0 as many as suit the machine. Free with job_pool_destroy(). */
JobPool *job_pool_create(int workers);

/** Runs and finishes every job that is left, then stops the threads. */
void job_pool_destroy(JobPool *pool);

/** Queues a job. An urgent one goes before all that wait. */
void job_pool_submit(JobPool *pool, Job *job, bool urgent);

/** Finishes the jobs that have run. Never waits. */
void job_pool_collect(JobPool *pool);

/** Waits until there is a job to collect, unless none is pending. */
void job_pool_wait(JobPool *pool);

/** Counts the jobs that are submitted and not yet finished. */
size_t job_pool_pending(const JobPool *pool);
