#include "common/base/clock.h"

#include <time.h>

static double read_clock(clockid_t id) {
    struct timespec now;
    clock_gettime(id, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double clock_seconds(void) { return read_clock(CLOCK_MONOTONIC); }

double clock_thread_cpu_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

double clock_process_cpu_seconds(void) { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }

int64_t clock_unix_ms(void) { return (int64_t)(read_clock(CLOCK_REALTIME) * 1000); }

TimeStamp clock_stamp(int64_t unix_ms) {
    TimeStamp stamp = {"?"};
    time_t seconds = (time_t)(unix_ms / 1000);
    struct tm parts;
    if (gmtime_r(&seconds, &parts)) strftime(stamp.text, sizeof stamp.text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return stamp;
}

void clock_sleep(double seconds) {
    if (seconds <= 0) return;
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
    nanosleep(&span, NULL);
}
