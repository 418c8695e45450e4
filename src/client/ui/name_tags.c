#include "client/ui/name_tags.h"

#include "common/base/samples.h"

static bool overlap(Rect a, Rect b) {
    Rect shared = rect_overlap(a, b);
    return shared.width > 0 && shared.height > 0;
}

void name_tags_thin(NameTags *tags, Rect screen) {
    if (tags->count) qsort(tags->items, tags->count, sizeof(NameTag), samples_ascending);
    size_t kept = 0;
    for (size_t i = 0; i < tags->count && kept < NAME_TAGS_MAX; i++) {
        bool shows = overlap(tags->items[i].box, screen);
        for (size_t k = 0; shows && k < kept; k++) shows = !overlap(tags->items[i].box, tags->items[k].box);
        if (shows) tags->items[kept++] = tags->items[i];
    }
    tags->count = kept;
}
