#include "common/protocol/travel_messages.h"

void wire_standbys(Wire *wire, StandbysMessage *standbys) {
    wire_count(wire, &standbys->lease_seconds, STANDBYS_LEASE_SECONDS_MAX);
    wire_count(wire, &standbys->count, STANDBYS_MAX);
    for (uint32_t i = 0; i < standbys->count; i++)
        wire_text(wire, standbys->addresses[i], sizeof standbys->addresses[i]);
}

void wire_travel(Wire *wire, TravelMessage *travel) {
    wire_varint(wire, &travel->ticket);
    wire_require(wire, travel->ticket != 0);
    wire_text(wire, travel->name, sizeof travel->name);
    wire_text(wire, travel->address, sizeof travel->address);
    wire_bytes(wire, travel->key, sizeof travel->key);
    wire_bool(wire, &travel->is_answer);
}

void wire_stay(Wire *wire, StayMessage *stay) {
    wire_varint(wire, &stay->ticket);
    wire_text(wire, stay->why, sizeof stay->why);
}
