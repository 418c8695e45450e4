#include "common/base/error.h"

#include "common/base/text.h"

void error_set(Error *error, const char *format, ...) {
    Error fresh;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    *error = fresh;
}
