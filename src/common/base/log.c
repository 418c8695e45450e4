#include "common/base/log.h"

#include "common/base/clock.h"
#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

void log_write(LogLevel level, const char *format, ...) {
    static const char *const LEVELS[] = {"info", "warning", "error"};
    char raw[2048], line[2048];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(raw, sizeof raw, format, arguments);
    va_end(arguments);
    text_clean(line, sizeof line, raw, strlen(raw));
    fprintf(stderr, "%s %s: %s\n", clock_stamp(clock_unix_ms()).text, LEVELS[level], line);
}
