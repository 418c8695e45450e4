/** @file
 *  Log lines on standard error, from any thread. One call is always one line of clean text.
 */
#pragma once

#include "common/base/error.h"

typedef enum LogLevel { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

void log_write(LogLevel level, const char *format, ...) PRINTF_LIKE(2);

#define log_info(...) log_write(LOG_INFO, __VA_ARGS__)
#define log_warning(...) log_write(LOG_WARNING, __VA_ARGS__)
#define log_error(...) log_write(LOG_ERROR, __VA_ARGS__)
