#include "server/storage/postgres_values.h"

#include "common/base/text.h"

#include <string.h>
#include <utf8proc.h>

enum {
    OID_BOOL = 16,
    OID_BYTEA = 17,
    OID_INT8 = 20,
    OID_INT2 = 21,
    OID_INT4 = 23,
    OID_TEXT = 25,
    OID_OID = 26,
    OID_FLOAT8 = 701,
    OID_NUMERIC = 1700,
};

static Span put_number(uint8_t *out, uint64_t bits, size_t size) {
    for (size_t i = 0; i < size; i++) out[i] = (uint8_t)(bits >> (8 * (size - 1 - i)));
    return (Span){out, size};
}

static bool is_storable(Span text) {
    for (size_t at = 0; at < text.size;) {
        int32_t character;
        utf8proc_ssize_t size =
            utf8proc_iterate(text.data + at, (utf8proc_ssize_t)(text.size - at), &character);
        if (size <= 0 || !character) return false;
        at += (size_t)size;
    }
    return true;
}

/* PostgreSQL refuses text that is not UTF-8, which would hold up its batch for ever. It is stored as
 * sql_text() would have read it. */
static Span storable(Span text, char **cleaned) {
    if (is_storable(text)) return text;
    size_t size = 3 * text.size + 1;
    *cleaned = mem_alloc(size);
    text_clean(*cleaned, size, (const char *)text.data, text.size);
    return (Span){(const uint8_t *)*cleaned, strlen(*cleaned)};
}

void postgres_values_encode(PostgresValues *values, const SqlStatement *statement) {
    *values = (PostgresValues){0};
    for (int i = 0; i < statement->count; i++) {
        const SqlValue *value = &statement->values[i];
        Span bytes = value->bytes;
        uint64_t bits = (uint64_t)value->integer;
        if (value->type == 'd') memcpy(&bits, &value->real, sizeof bits);
        switch (value->type) {
        case 'i': values->types[i] = OID_INT4; break;
        case 'l': values->types[i] = OID_INT8; break;
        case 'd': values->types[i] = OID_FLOAT8; break;
        case 't': values->types[i] = OID_TEXT; break;
        default: values->types[i] = OID_BYTEA;
        }
        if (value->type == 't') bytes = storable(bytes, &values->cleaned[i]);
        else if (values->types[i] != OID_BYTEA)
            bytes = put_number(values->numbers[i], bits, value->type == 'i' ? 4 : 8);
        values->data[i] = bytes.size ? (const char *)bytes.data : value->type == 'b' ? NULL : "";
        values->sizes[i] = (int)bytes.size;
        values->formats[i] = 1;
        values->total_size += bytes.size;
    }
}

void postgres_values_free(PostgresValues *values) {
    for (int i = 0; i < SQL_VALUES_MAX; i++) free(values->cleaned[i]);
}

void postgres_translate(const char *text, Buffer *out) {
    static const char HINT[] = "INDEXED BY ";
    for (long highest = 0; *text;) {
        if (text_starts_with(text, HINT)) {
            text += strlen(HINT);
            text += strcspn(text, " ");
        } else if (*text != '?') {
            buffer_append(out, text++, 1);
        } else {
            size_t digits = strspn(++text, "0123456789");
            long number = digits ? strtol(text, NULL, 10) : highest + 1;
            highest = MAX(highest, number);
            buffer_printf(out, "$%ld", number);
            text += digits;
        }
    }
}

SqlType postgres_value_type(const PGresult *result, int row, int column) {
    if (PQgetisnull(result, row, column)) return SQL_NULL;
    switch (PQftype(result, column)) {
    case OID_BOOL:
    case OID_INT2:
    case OID_INT4:
    case OID_INT8:
    case OID_OID: return SQL_INTEGER;
    case OID_FLOAT8:
    case OID_NUMERIC: return SQL_REAL;
    case OID_BYTEA: return SQL_BLOB;
    default: return SQL_TEXT;
    }
}

Span postgres_value_bytes(const PGresult *result, int row, int column) {
    return (Span){(const uint8_t *)PQgetvalue(result, row, column), (size_t)PQgetlength(result, row, column)};
}

static int64_t get_signed(Span bytes) {
    uint64_t bits = bytes.size && bytes.data[0] >> 7 ? UINT64_MAX : 0;
    for (size_t i = 0; i < bytes.size; i++) bits = bits << 8 | bytes.data[i];
    return (int64_t)bits;
}

/* The count of digits, the weight of the first, the sign and the scale, then digits to the base 10,000. */
static double get_numeric(Span bytes) {
    Reader reader = {.rest = bytes};
    int64_t header[4];
    for (size_t i = 0; i < COUNT_OF(header); i++) header[i] = get_signed(reader_take(&reader, 2));
    double value = 0;
    for (int64_t i = 0; i < header[0]; i++)
        value = value * 10000 + (double)get_signed(reader_take(&reader, 2));
    for (int64_t i = header[0]; i <= header[1]; i++) value *= 10000;
    for (int64_t i = header[1] + 1; i < header[0]; i++) value /= 10000;
    return header[2] ? -value : value;
}

double postgres_value_real(const PGresult *result, int row, int column) {
    SqlType type = postgres_value_type(result, row, column);
    Span bytes = postgres_value_bytes(result, row, column);
    if (type != SQL_REAL) return type == SQL_INTEGER ? (double)get_signed(bytes) : 0;
    if (PQftype(result, column) == OID_NUMERIC) return get_numeric(bytes);
    int64_t bits = get_signed(bytes);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

int64_t postgres_value_integer(const PGresult *result, int row, int column) {
    if (postgres_value_type(result, row, column) == SQL_INTEGER)
        return get_signed(postgres_value_bytes(result, row, column));
    double value = postgres_value_real(result, row, column);
    return value > -0x1p63 && value < 0x1p63 ? (int64_t)value : 0;
}
