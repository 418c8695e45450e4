#include "common/base/jobs.h"
#include "common/base/thread.h"
#include "support/test.h"

typedef struct Numbered {
    Job job;
    int number, square;
} Numbered;

static Monitor *gate;
static int finished[2000], finished_count;

static void run_square(Job *job, int worker) {
    (void)worker;
    monitor_enter(gate);
    monitor_leave(gate);
    ((Numbered *)job)->square = ((Numbered *)job)->number * ((Numbered *)job)->number;
}

static void note_square(Job *job) {
    finished[finished_count++] = ((Numbered *)job)->square;
    free(job);
}

static void submit(JobPool *pool, int number, bool urgent) {
    job_pool_submit(
        pool,
        mem_duplicate(&(Numbered){{.run = run_square, .finish = note_square}, number, 0}, sizeof(Numbered)),
        urgent);
}

TEST(every_job_runs_and_finishes_once) {
    gate = monitor_create();
    JobPool *pool = job_pool_create(4);
    for (int i = 1; i <= 1000; i++) {
        submit(pool, i, i % 3 == 0);
        if (i % 100 == 0) job_pool_collect(pool);
    }
    job_pool_destroy(pool);
    long sum = 0;
    for (int i = 0; i < finished_count; i++) sum += finished[i];
    ck_assert_int_eq(finished_count, 1000);
    ck_assert_int_eq(sum, 333833500);
}

TEST(an_urgent_job_goes_before_those_that_wait) {
    gate = monitor_create();
    JobPool *pool = job_pool_create(1);
    monitor_enter(gate);
    for (int i = 1; i <= 4; i++) submit(pool, i, i == 4);
    monitor_leave(gate);
    job_pool_destroy(pool);
    /* The worker may already have taken the first. */
    REQUIRE(finished[0] == 16 || finished[1] == 16);
    REQUIRE(finished[2] == 4 && finished[3] == 9);
}

TEST(jobs_run_by_rank_and_then_by_age_and_one_that_waits_can_be_hastened) {
    gate = monitor_create();
    JobPool *pool = job_pool_create(1);
    monitor_enter(gate);
    submit(pool, 1, true);
    Numbered *jobs[3];
    for (int i = 0; i < 3; i++)
        jobs[i] = mem_duplicate(&(Numbered){{.run = run_square, .finish = note_square}, 6 - i, 0},
                                sizeof(Numbered));
    job_pool_submit_background(pool, &jobs[0]->job);
    job_pool_submit(pool, &jobs[1]->job, false);
    job_pool_submit(pool, &jobs[2]->job, false);
    submit(pool, 2, true);
    submit(pool, 3, true);
    job_pool_hasten(pool, &jobs[2]->job);
    monitor_leave(gate);
    job_pool_destroy(pool);
    for (int i = 0; i < 6; i++) ck_assert_int_eq(finished[i], (long)(i + 1) * (i + 1));
}

TEST(background_jobs_get_their_turns_while_plain_ones_keep_waiting) {
    gate = monitor_create();
    JobPool *pool = job_pool_create(1);
    monitor_enter(gate);
    submit(pool, 0, true);
    for (int i = 0; i < 200; i++) submit(pool, 0, false);
    for (int i = 1; i <= 2; i++) {
        Numbered *job =
            mem_duplicate(&(Numbered){{.run = run_square, .finish = note_square}, i, 0}, sizeof *job);
        job_pool_submit_background(pool, &job->job);
    }
    monitor_leave(gate);
    job_pool_destroy(pool);
    ck_assert_int_eq(finished[65], 1);
    ck_assert_int_eq(finished[130], 4);
}
