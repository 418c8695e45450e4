#include "common/base/json.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void write_quoted(Buffer *json, const char *value) {
    size_t length = strlen(value), size = 3 * length + 1;
    char *clean = mem_alloc(size);
    text_clean(clean, size, value, length);
    buffer_append(json, "\"", 1);
    for (const char *at = clean; *at; at++) {
        if (*at == '"' || *at == '\\') buffer_append(json, "\\", 1);
        buffer_append(json, at, 1);
    }
    buffer_append(json, "\"", 1);
    free(clean);
}

static void start_value(Buffer *json, const char *key) {
    if (json->size && !strchr("{[", json->data[json->size - 1])) buffer_append(json, ",", 1);
    if (!key) return;
    write_quoted(json, key);
    buffer_append(json, ":", 1);
}

void json_open(Buffer *json, const char *key, char bracket) {
    start_value(json, key);
    buffer_append(json, &bracket, 1);
}

void json_close(Buffer *json, char bracket) { buffer_append(json, &bracket, 1); }

void json_string(Buffer *json, const char *key, const char *value) {
    start_value(json, key);
    if (value) write_quoted(json, value);
    else buffer_printf(json, "null");
}

void json_integer(Buffer *json, const char *key, int64_t value) {
    start_value(json, key);
    buffer_printf(json, "%" PRId64, value);
}

void json_number(Buffer *json, const char *key, double value) {
    start_value(json, key);
    /* Adding 0 turns -0 into 0. */
    if (isfinite(value)) buffer_printf(json, "%.15g", round(value * 1e4) / 1e4 + 0.0);
    else buffer_printf(json, "null");
}

void json_bool(Buffer *json, const char *key, bool value) {
    start_value(json, key);
    buffer_printf(json, "%s", value ? "true" : "false");
}

void json_print(Buffer *json) {
    json_close(json, '}');
    puts(buffer_text(json));
    fflush(stdout);
    buffer_free(json);
}

void json_print_failure(const Error *why) {
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", false);
    json_string(&json, "why", why->text);
    json_print(&json);
}
