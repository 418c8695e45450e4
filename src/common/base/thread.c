#include "common/base/thread.h"

#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

struct Thread {
    pthread_t handle;
    void (*run)(void *argument);
    void *argument;
};

struct Monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

static void *thread_main(void *argument) {
    Thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

Thread *thread_start(void (*run)(void *argument), void *argument) {
    Thread *thread = mem_alloc(sizeof *thread);
    *thread = (Thread){.run = run, .argument = argument};
    int problem = pthread_create(&thread->handle, NULL, thread_main, thread);
    if (problem) {
        log_error("cannot start a thread: %s", strerror(problem));
        abort();
    }
    return thread;
}

void thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

void thread_lower_priority(void) {
    id_t self = (id_t)gettid();
    setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + 5);
}

void thread_wake_gently(void) {
    if (sched_getscheduler(0) == SCHED_OTHER) sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
}

int thread_core_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

Monitor *monitor_create(void) {
    Monitor *monitor = mem_alloc(sizeof *monitor);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&monitor->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&monitor->lock, NULL);
    return monitor;
}

void monitor_destroy(Monitor *monitor) {
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
    free(monitor);
}

void monitor_enter(Monitor *monitor) { pthread_mutex_lock(&monitor->lock); }

void monitor_leave(Monitor *monitor) { pthread_mutex_unlock(&monitor->lock); }

void monitor_wait(Monitor *monitor) { pthread_cond_wait(&monitor->changed, &monitor->lock); }

void monitor_wait_for(Monitor *monitor, double seconds) {
    double until = clock_seconds() + seconds;
    struct timespec deadline = {.tv_sec = (time_t)until};
    deadline.tv_nsec = (long)((until - (double)deadline.tv_sec) * 1e9);
    pthread_cond_timedwait(&monitor->changed, &monitor->lock, &deadline);
}

void monitor_wake_all(Monitor *monitor) { pthread_cond_broadcast(&monitor->changed); }
