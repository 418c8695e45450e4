#include "common/protocol/creature_list.h"

void creature_list_encode(const CreatureType *type, Buffer *out) { (void)type, (void)out; }
bool creature_list_decode(Span bytes, Registry *registry, Error *error) {
    return (void)bytes, (void)registry, (void)error, true;
}
