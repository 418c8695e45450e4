#include "client/audio/takes.h"

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/text.h"

Takes takes_load(const char *folder, const char *name) {
    Takes takes = {0};
    for (int take = 1;; take++) {
        Path path;
        text_format(path.text, sizeof path.text, "%s/%s_%d.wav", folder, name, take);
        if (take > 1 && !file_exists(path.text)) return takes;
        Clip clip;
        Error error;
        if (clip_load(path.text, &clip, &error)) ARRAY_PUSH(takes.clips, clip);
        else log_warning("%s", error.text);
    }
}

void takes_free(Takes *takes) {
    for (size_t i = 0; i < takes->clips.count; i++) clip_free(&takes->clips.items[i]);
    ARRAY_FREE(takes->clips);
}

const Clip *takes_pick(Takes *takes, Random *random) {
    size_t count = takes->clips.count;
    if (!count) return NULL;
    if (count > 1) takes->last = (takes->last + 1 + random_next(random) % (count - 1)) % count;
    return &takes->clips.items[takes->last];
}
