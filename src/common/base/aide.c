#include "common/base/aide.h"

#include "common/base/memory.h"
#include "common/base/thread.h"

struct Aide {
    Thread *thread;
    Monitor *monitor; /* Guards the rest. */
    void (*task)(void *argument);
    void *argument;
    bool stopping;
};

static void aide_main(void *argument) {
    Aide *aide = argument;
    monitor_enter(aide->monitor);
    while (aide->task || !aide->stopping) {
        if (!aide->task) {
            monitor_wait(aide->monitor);
            continue;
        }
        monitor_leave(aide->monitor);
        aide->task(aide->argument);
        monitor_enter(aide->monitor);
        aide->task = NULL;
        monitor_wake_all(aide->monitor);
    }
    monitor_leave(aide->monitor);
}

Aide *aide_create(void) {
    Aide *aide = mem_alloc(sizeof *aide);
    aide->monitor = monitor_create();
    aide->thread = thread_start(aide_main, aide);
    return aide;
}

void aide_destroy(Aide *aide) {
    monitor_enter(aide->monitor);
    aide->stopping = true;
    monitor_wake_all(aide->monitor);
    monitor_leave(aide->monitor);
    thread_join(aide->thread);
    monitor_destroy(aide->monitor);
    free(aide);
}

void aide_start(Aide *aide, void (*task)(void *argument), void *argument) {
    monitor_enter(aide->monitor);
    aide->task = task;
    aide->argument = argument;
    monitor_wake_all(aide->monitor);
    monitor_leave(aide->monitor);
}

void aide_wait(Aide *aide) {
    monitor_enter(aide->monitor);
    while (aide->task) monitor_wait(aide->monitor);
    monitor_leave(aide->monitor);
}
