#include "client/platform/speaker.h"
#include "support/programs.h"

#include <glob.h>
#include <math.h>

static glob_t list(const char *folder) {
    glob_t files;
    REQUIRE(glob(path_join(folder, "*").text, 0, NULL, &files) == 0);
    return files;
}

static Clip load(const char *path) {
    Clip clip;
    REQUIRE_OK(clip_load(path, &clip, &error));
    return clip;
}

TEST(the_committed_sounds_are_what_hewn_sound_makes) {
    expect_exit(0, "hewn-sound", ARGS("made"));
    glob_t committed = list(path_of_asset("sounds").text), made = list("made");
    ck_assert_msg(committed.gl_pathc == made.gl_pathc, "sounds/ holds other files than make sounds writes");
    for (size_t i = 0; i < made.gl_pathc; i++) {
        ck_assert_str_eq(path_name(committed.gl_pathv[i]), path_name(made.gl_pathv[i]));
        Clip old = load(committed.gl_pathv[i]), fresh = load(made.gl_pathv[i]);
        bool same = old.count == fresh.count && old.rate == fresh.rate;
        /* C libraries differ in the last bit of sin() and exp(), which may round a sample the other way. */
        for (int at = 0; same && at < old.count; at++) same = abs(old.samples[at] - fresh.samples[at]) <= 1;
        ck_assert_msg(same, "%s: run make sounds", committed.gl_pathv[i]);
        clip_free(&old);
        clip_free(&fresh);
    }
    globfree(&committed);
    globfree(&made);
}

TEST(hewn_sound_says_what_it_needs_and_what_it_cannot_write) {
    REQUIRE_CONTAINS(expect_exit(2, "hewn-sound", ARGS()), "name one folder");
    test_write("taken", "");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-sound", ARGS("taken")), "taken");
}

/* The RMS of the loudest tenth of a second, without the bass, which the ear hears less. */
static double loudest_db(const Clip *clip) {
    int window = clip->rate / 10;
    double energy = 0, most = 0, bass = 0, *squares = mem_alloc(clip->count * sizeof *squares);
    for (int i = 0; i < clip->count; i++) {
        bass += (clip->samples[i] - bass) * 2 * M_PI * 250 / clip->rate;
        squares[i] = pow(clip->samples[i] - bass, 2);
        energy += squares[i] - (i < window ? 0 : squares[i - window]);
        most = fmax(most, energy);
    }
    free(squares);
    return 20 * log10(sqrt(most / window) / INT16_MAX);
}

TEST(sounds_match_in_loudness_and_have_no_clipping_offset_or_click) {
    glob_t files = list(path_of_asset("sounds").text);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *name = path_name(files.gl_pathv[i]);
        Clip clip = load(files.gl_pathv[i]);
        double sum = 0, changes = 0, peak = 0;
        for (int at = 0; at < clip.count; at++) {
            sum += clip.samples[at];
            changes += at ? pow(clip.samples[at] - clip.samples[at - 1], 2) : 0;
            peak = fmax(peak, abs(clip.samples[at]));
        }
        ck_assert_msg(fabs(loudest_db(&clip) + 25) < 3, "%s is at %.1f dB", name, loudest_db(&clip));
        ck_assert_msg(peak < INT16_MAX && fabs(sum / clip.count) < 2, "%s clips or has an offset", name);
        int first = clip.samples[0], last = clip.samples[clip.count - 1];
        bool loops = text_starts_with(name, "lapping") || text_starts_with(name, "underwater") ||
                     text_starts_with(name, "seething");
        bool smooth = loops ? abs(first - last) < 3 * sqrt(changes / clip.count) : !first && !last;
        ck_assert_msg(smooth, "%s clicks at its ends", name);
        clip_free(&clip);
    }
    globfree(&files);
}
