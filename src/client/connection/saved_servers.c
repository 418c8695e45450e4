#include "client/connection/saved_servers.h"

#include "common/base/files.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "common/net/address.h"
#include "common/protocol/messages.h"

#include <string.h>

#define KEY "server"

bool saved_servers_check(const char *address, Error *error) {
    NamedAddress named;
    if (!*address)
        return FAIL(error, "type the address of a server, such as 192.168.1.20 or example.org:29500");
    if (strlen(address) >= SAVED_ADDRESS_SIZE)
        return FAIL(error, "the address is longer than %d bytes", SAVED_ADDRESS_SIZE - 1);
    if (*address == ':' || parse_count_words(address) != 1 || strpbrk(address, "/,"))
        return FAIL(error, "\"%s\" is not HOST or HOST:PORT", address);
    return address_split(address, DEFAULT_PORT, &named, error);
}

static bool on_pair(void *user, const ConfigPair *pair, Error *error) {
    SavedServers *servers = user;
    if (!config_same_key(pair->key, KEY))
        return FAIL(error, "there is no setting \"%s\"; write " KEY " = HOST:PORT", pair->key);
    if (!saved_servers_check(pair->value, error)) return false;
    for (size_t i = 0; i < servers->count; i++)
        if (address_same(servers->items[i].address, pair->value, DEFAULT_PORT)) return true;
    SavedServer server;
    text_copy(server.address, sizeof server.address, pair->value);
    ARRAY_PUSH(*servers, server);
    return true;
}

void saved_servers_read(const char *path, SavedServers *servers, ConfigProblems *problems) {
    servers->count = problems->count = 0;
    if (file_exists(path)) config_visit(path, on_pair, servers, problems);
}

static size_t find_line(const ConfigFile *file, const char *address) {
    for (size_t i = 0; i < file->count; i++) {
        ConfigPair pair;
        Error error;
        if (config_parse_line(file->items[i], &pair, &error) && config_same_key(pair.key, KEY) &&
            address_same(pair.value, address, DEFAULT_PORT))
            return i;
    }
    return file->count;
}

bool saved_servers_add(const char *path, const char *address, Error *error) {
    ConfigFile file = {0};
    bool ok = saved_servers_check(address, error) && config_read(&file, path, error);
    if (ok && find_line(&file, address) == file.count) {
        config_put_pair(&file, file.count, KEY, address);
        ok = config_write(&file, path, error);
    }
    config_free(&file);
    return ok;
}

bool saved_servers_remove(const char *path, const char *address, Error *error) {
    ConfigFile file = {0};
    bool ok = config_read(&file, path, error);
    for (size_t line; (line = find_line(&file, address)) < file.count;) config_remove_line(&file, line);
    ok = ok && config_write(&file, path, error);
    config_free(&file);
    return ok;
}
