#include "server/mods/runtime_values.h"

#include <lauxlib.h>
#include <math.h>
#include <string.h>

enum { DEPTH_MAX = 16 };

/* The values are stored. */
typedef enum Tag { TAG_END, TAG_FALSE, TAG_TRUE, TAG_INTEGER, TAG_FLOAT, TAG_STRING, TAG_TABLE } Tag;

typedef struct Encoder {
    lua_State *lua;
    size_t size_max;
    Buffer *out;
    Error *error;
} Encoder;

static bool has_room(const Encoder *encoder, size_t size) {
    return encoder->out->size + size <= encoder->size_max ||
           FAIL(encoder->error, "it takes more than %zu KiB; spread it over several keys",
                encoder->size_max >> 10);
}

static void put_number(const Encoder *encoder, int index) {
    uint64_t bits = (uint64_t)lua_tointeger(encoder->lua, index);
    if (lua_isinteger(encoder->lua, index)) {
        buffer_put(encoder->out, TAG_INTEGER, 1);
    } else {
        double number = lua_tonumber(encoder->lua, index);
        memcpy(&bits, &number, sizeof bits);
        buffer_put(encoder->out, TAG_FLOAT, 1);
    }
    buffer_put(encoder->out, bits, sizeof bits);
}

static bool encode(const Encoder *encoder, int index, int depth);

// NOLINTNEXTLINE(misc-no-recursion): DEPTH_MAX bounds it.
static bool encode_table(const Encoder *encoder, int index, int depth) {
    lua_State *lua = encoder->lua;
    if (depth == DEPTH_MAX)
        return FAIL(encoder->error, "its tables nest more than %d deep, or one holds itself", DEPTH_MAX);
    luaL_checkstack(lua, 3, NULL);
    buffer_put(encoder->out, TAG_TABLE, 1);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        int value = lua_gettop(lua);
        if (lua_istable(lua, value - 1)) return FAIL(encoder->error, "it has a table as a key");
        if (!encode(encoder, value - 1, depth + 1) || !encode(encoder, value, depth + 1)) return false;
    }
    buffer_put(encoder->out, TAG_END, 1);
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool encode(const Encoder *encoder, int index, int depth) {
    lua_State *lua = encoder->lua;
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN: buffer_put(encoder->out, lua_toboolean(lua, index) ? TAG_TRUE : TAG_FALSE, 1); break;
    case LUA_TNUMBER: put_number(encoder, index); break;
    case LUA_TSTRING: {
        size_t size;
        const char *bytes = lua_tolstring(lua, index, &size);
        if (!has_room(encoder, size)) return false;
        buffer_put(encoder->out, TAG_STRING, 1);
        buffer_put_varint(encoder->out, size);
        buffer_append(encoder->out, bytes, size);
        break;
    }
    case LUA_TTABLE: return encode_table(encoder, index, depth) && has_room(encoder, 0);
    default:
        return FAIL(encoder->error,
                    "a %s cannot be stored, but only booleans, numbers, strings and tables of those",
                    luaL_typename(lua, index));
    }
    return has_room(encoder, 0);
}

bool value_encode(lua_State *lua, int index, size_t size_max, Buffer *out, Error *error) {
    int top = lua_gettop(lua);
    bool ok = encode(&(Encoder){lua, size_max, out, error}, lua_absindex(lua, index), 0);
    lua_settop(lua, top);
    return ok;
}

/* Pushes one value, whatever the bytes. */
// NOLINTNEXTLINE(misc-no-recursion): DEPTH_MAX bounds it.
static void decode(lua_State *lua, Reader *reader, int depth) {
    luaL_checkstack(lua, 3, NULL);
    uint64_t tag = reader_get(reader, 1);
    if (tag == TAG_FALSE || tag == TAG_TRUE) {
        lua_pushboolean(lua, tag == TAG_TRUE);
    } else if (tag == TAG_INTEGER) {
        lua_pushinteger(lua, (lua_Integer)reader_get(reader, 8));
    } else if (tag == TAG_FLOAT) {
        uint64_t bits = reader_get(reader, 8);
        double number;
        memcpy(&number, &bits, sizeof number);
        lua_pushnumber(lua, number);
    } else if (tag == TAG_STRING) {
        Span text = reader_take(reader, reader_varint(reader, UINT32_MAX));
        lua_pushlstring(lua, (const char *)text.data, text.size);
    } else if (tag == TAG_TABLE && depth < DEPTH_MAX) {
        lua_newtable(lua);
        while (!reader->failed && reader->rest.size && *reader->rest.data != TAG_END) {
            decode(lua, reader, depth + 1);
            decode(lua, reader, depth + 1);
            reader->failed |= lua_type(lua, -2) == LUA_TNUMBER && isnan(lua_tonumber(lua, -2));
            if (reader->failed) lua_pop(lua, 2);
            else lua_rawset(lua, -3);
        }
        reader_take(reader, 1);
    } else {
        reader->failed = true;
        lua_pushnil(lua);
    }
}

void value_push(lua_State *lua, Span bytes) {
    Reader reader = {.rest = bytes};
    decode(lua, &reader, 0);
    if (!reader.failed) return;
    lua_pop(lua, 1);
    lua_pushnil(lua);
}
