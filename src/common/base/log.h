/** @file
 *  Log lines on standard error, from any thread. One call is always one line of clean text.
 */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

typedef enum LogLevel { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

typedef enum LogFormat { LOG_TEXT, LOG_JSON } LogFormat;

/** Each ends with NULL. */
extern const char *const LOG_LEVEL_NAMES[], *const LOG_FORMAT_NAMES[];

void log_write(LogLevel level, const char *format, ...) PRINTF_LIKE(2);

#define log_info(...) log_write(LOG_INFO, __VA_ARGS__)
#define log_warning(...) log_write(LOG_WARNING, __VA_ARGS__)
#define log_error(...) log_write(LOG_ERROR, __VA_ARGS__)

/** Says why a program fails, perhaps in several lines. As text it is `program: cause`. It is never dropped.
 */
void log_last_words(const char *program, const char *cause);

/** From now on no call waits for the log's reader: lines are queued, and when the queue is full they are
 *  dropped and counted. The queue is written out when the process exits or crashes. Call it once, before any
 *  other thread starts. */
void log_start_service(LogFormat format, LogLevel least);

/** Says how many lines were dropped, once there is room again. Call it now and then. */
void log_update(void);

uint64_t log_dropped_count(void);
