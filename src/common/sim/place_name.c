#include "common/sim/place_name.h"

#include "common/base/text.h"

/* In the order of the places. */
static const struct {
    const char *name;
    int count; /* Above 1, a number follows the name. */
} RUNS[] = {
    {"bag", BAG_SLOTS}, {"hotbar", HOTBAR_SLOTS}, {"off_hand", 1},   {"head", 1},         {"body", 1},
    {"feet", 1},        {"chest", CHEST_SLOTS},   {"furnace:in", 1}, {"furnace:fuel", 1}, {"furnace:out", 1}};

PlaceName place_name(Place place) {
    int number = (int)place;
    size_t run = 0;
    while (number >= RUNS[run].count) number -= RUNS[run++].count;
    PlaceName name;
    if (RUNS[run].count > 1) text_format(name.text, sizeof name.text, "%s:%d", RUNS[run].name, number);
    else text_copy(name.text, sizeof name.text, RUNS[run].name);
    return name;
}

bool place_parse(const char *text, int selected, Place *place, Error *error) {
    *place = (Place)(PLACE_HOTBAR + selected);
    if (text_same(text, "main_hand")) return true;
    for (int at = 0; at < PLACE_COUNT; at++) {
        *place = (Place)at;
        if (text_same(text, place_name(*place).text)) return true;
    }
    return FAIL(
        error,
        "there is no place \"%s\"; there are bag:0 to bag:%d, hotbar:0 to hotbar:%d, main_hand, off_hand, "
        "head, body, feet, chest:0 to chest:%d, furnace:in, furnace:fuel and furnace:out",
        text, BAG_SLOTS - 1, HOTBAR_SLOTS - 1, CHEST_SLOTS - 1);
}
