#include "server/mods/problems.h"

#include "common/base/text.h"

#include <string.h>

void problems_add(Problems *problems, const char *format, ...) {
    Error raw, line;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(raw.text, sizeof raw.text, format, arguments);
    va_end(arguments);
    text_clean(line.text, sizeof line.text, raw.text, strlen(raw.text));
    for (size_t i = 0; i < problems->count; i++)
        if (!strcmp(problems->items[i].text, line.text)) return;
    if (problems->count < PROBLEMS_MAX) ARRAY_PUSH(*problems, line);
}

void problems_summarise(const Problems *problems, Error *error) {
    enum { ROOM = sizeof error->text * 3 / 4 };
    *error = problems->items[0];
    size_t told = 1;
    for (; told < problems->count && strlen(error->text) + strlen(problems->items[told].text) < ROOM; told++)
        error_set(error, "%s\n%s", error->text, problems->items[told].text);
    if (told < problems->count)
        error_set(error, "%s\nand %zu more; hewn-server --check-mods lists them all", error->text,
                  problems->count - told);
}
