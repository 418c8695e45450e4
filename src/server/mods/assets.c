#include "server/mods/assets.h"

bool assets_add(Assets *assets, const char *name, const char *path, Error *error) {
    return (void)assets, (void)name, (void)path, (void)error, true;
}
bool assets_has(const Assets *assets, const char *name) { return (void)assets, (void)name, true; }
void assets_free(Assets *assets) { (void)assets; }
