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
    Job *next, *previous;              /**< The pool's. */
    struct JobList *waits_in;          /**< Likewise. */
};

typedef struct JobPool JobPool;

/** Starts `workers` threads, or for 0 as many as suit the machine. Free with job_pool_destroy(). */
JobPool *job_pool_create(int workers);

/** Runs and finishes every job that is left, then stops the threads. */
void job_pool_destroy(JobPool *pool);

/** Queues a job. Urgent ones go before the others, and each kind runs oldest first. */
void job_pool_submit(JobPool *pool, Job *job, bool urgent);

/** Queues a job that gives way to all urgent ones, and to 64 others. It should be short, since nothing
 *  interrupts it. */
void job_pool_submit_background(JobPool *pool, Job *job);

/** Makes a pending job urgent, if it has not started yet. */
void job_pool_hasten(JobPool *pool, Job *job);

/** Finishes the jobs that have run. Never waits. */
void job_pool_collect(JobPool *pool);

/** Waits until there is a job to collect, unless none is pending. */
void job_pool_wait(JobPool *pool);

/** Counts the jobs that are submitted and not yet finished. */
size_t job_pool_pending(const JobPool *pool);
