#include "swarm_content.h"

#include "common/protocol/block_list.h"
#include "common/protocol/catalog_list.h"
#include "common/protocol/creature_list.h"

#include <string.h>

void contents_gather(Buffer *parts, const Message *message) {
    buffer_put(parts, message->type, 1);
    buffer_put(parts, message->payload.size, 4);
    buffer_append(parts, message->payload.data, message->payload.size);
}

static bool decode(Span parts, Registry *registry, Error *error) {
    for (Reader reader = {.rest = parts}; reader.rest.size;) {
        uint64_t type = reader_get(&reader, 1);
        Span part = reader_take(&reader, reader_get(&reader, 4));
        bool ok = type == MSG_BLOCK_TYPES ? block_list_decode(part, registry, error)
                  : type == MSG_CATALOG   ? catalog_list_decode(part, &registry->catalog, error)
                                          : creature_list_decode(part, registry, error);
        if (!ok) return false;
    }
    return true;
}

const Registry *contents_resolve(KnownContents *known, Buffer *parts, Error *error) {
    for (size_t i = known->count; i-- > 0;) {
        const Buffer *other = &known->items[i].parts;
        if (other->size != parts->size || memcmp(buffer_text(other), buffer_text(parts), parts->size) != 0)
            continue;
        buffer_free(parts);
        return known->items[i].registry;
    }
    Registry *registry = registry_create();
    if (!decode(buffer_span(parts), registry, error)) {
        registry_destroy(registry);
        buffer_free(parts);
        return NULL;
    }
    ARRAY_PUSH(*known, (KnownContent){*parts, registry});
    *parts = (Buffer){0};
    return registry;
}

void contents_free(KnownContents *known) {
    for (size_t i = 0; i < known->count; i++) {
        buffer_free(&known->items[i].parts);
        registry_destroy(known->items[i].registry);
    }
    ARRAY_FREE(*known);
}
