#include "client/audio/named_clips.h"

#include "common/base/log.h"
#include "common/base/text.h"

#include <string.h>

/* Past either, decoding starts afresh. A few kilobytes of Ogg can hold megabytes of samples. */
enum { CLIPS_KEPT = 1024, SAMPLES_KEPT = 32 << 20 };

static void load(NamedClips *clips, const char *name) {
    NamedClip entry = {0};
    text_copy(entry.name, sizeof entry.name, name);
    Buffer file = {0};
    Error error;
    if (!asset_store_read(clips->assets, name, &file, &error) ||
        !clip_decode(buffer_span(&file), &entry.clip, &error))
        log_warning("cannot play %s: %s", name, error.text);
    buffer_free(&file);
    clips->samples += (size_t)entry.clip.count;
    ARRAY_PUSH(clips->clips, entry);
}

const Clip *named_clips_get(NamedClips *clips, const char *name) {
    if (clips->clips.count > CLIPS_KEPT || clips->samples > SAMPLES_KEPT) named_clips_clear(clips);
    size_t index = 0;
    while (index < clips->clips.count && strcmp(clips->clips.items[index].name, name) != 0) index++;
    if (index == clips->clips.count) load(clips, name);
    const Clip *clip = &clips->clips.items[index].clip;
    return clip->count ? clip : NULL;
}

void named_clips_clear(NamedClips *clips) {
    for (size_t i = 0; i < clips->clips.count; i++) clip_free(&clips->clips.items[i].clip);
    ARRAY_FREE(clips->clips);
    clips->samples = 0;
}
