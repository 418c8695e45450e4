/* hewn-sound: synthesises every file in sounds/. */
#include "score.h"

#include "common/base/args.h"
#include "common/base/files.h"
#include "common/base/process.h"
#include "common/base/text.h"

static const Usage USAGE = {
    .program = "hewn-sound",
    .synopsis = "Usage: hewn-sound DIR\n\nSynthesises the game's sounds into a folder.\n",
    .options = (const Option[]){{0}},
    .takes_words = true,
};

static bool finish(Track *track, const char *folder, const char *file, Error *error) {
    Buffer wav = {0};
    track_master(track);
    track_encode(track, &wav);
    bool ok = file_write(path_join(folder, file).text, buffer_span(&wav), error);
    buffer_free(&wav);
    track_free(track);
    return ok;
}

/* Each file is seeded by its own name, so adding a sound changes no other. */
static bool record_gesture(const Gesture *gesture, const Material *material, const char *folder,
                           Error *error) {
    for (int take = 1; take <= gesture->takes; take++) {
        char file[64];
        text_format(file, sizeof file, "%s_%s_%d.wav", material->name, gesture->name, take);
        Track track = track_create(gesture->seconds, false, text_hash(file));
        gesture->play(&track, material);
        if (!finish(&track, folder, file, error)) return false;
    }
    return true;
}

static bool record_piece(const Piece *piece, const char *folder, Error *error) {
    for (int take = 1; take <= piece->takes; take++) {
        char file[64];
        text_format(file, sizeof file, "%s_%d.wav", piece->name, take);
        Track track = track_create(piece->seconds, piece->loops, text_hash(file));
        piece->play(&track);
        if (!finish(&track, folder, file, error)) return false;
    }
    return true;
}

int main(int count, char **arguments) {
    static const Piece *const TABLES[] = {PIECES, ITEM_PIECES, VOICE_PIECES};
    process_init();
    Args args;
    args_parse(&args, &USAGE, count, arguments);
    if (args.word_count != 1) args_reject(&args, "name one folder to write into");
    const char *folder = args.words[0];
    Error error;
    bool ok = folder_create(folder, &error);
    for (const Material *material = MATERIALS; material->name; material++)
        for (const Gesture *gesture = GESTURES; ok && gesture->name; gesture++)
            ok = record_gesture(gesture, material, folder, &error);
    for (size_t i = 0; i < COUNT_OF(TABLES); i++)
        for (const Piece *piece = TABLES[i]; ok && piece->name; piece++)
            ok = record_piece(piece, folder, &error);
    return ok ? 0 : args_report(&args, &error);
}
