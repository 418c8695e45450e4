/* hewn-bench: measures the game's own code. */
#include "benchmarks.h"

#include "common/base/json.h"
#include "common/base/parse.h"
#include "common/base/process.h"

static const Usage USAGE = {
    .program = "hewn-bench",
    .synopsis = "Usage: hewn-bench mesh FILE         mesh a volume: best of nine runs on one thread\n"
                "       hewn-bench codec FILE        encode and decode it\n"
                "       hewn-bench edit FILE         build in it, and time light and meshes\n"
                "       hewn-bench link [OPTION]...  download a view over a slow link, on loopback\n\n"
                "FILE holds 256 x 128 x 256 bytes, plain or in zstd. Each prints one JSON object.\n",
    .options = (const Option[]){{"--bandwidth", "KB_PER_SECOND", "link: default 250"},
                                {"--round-trip", "MS", "link: default 50"},
                                {"--jitter", "MS", "link: default 0"},
                                {"--loss", "PERCENT", "link: default 0"},
                                {"--view-distance", "BLOCKS", "link: default 384"},
                                {0}},
    .takes_words = true,
};

enum { MESH, CODEC, EDIT, LINK };

int main(int count, char **arguments) {
    static const char *const NAMES[] = {
        [MESH] = "mesh", [CODEC] = "codec", [EDIT] = "edit", [LINK] = "link", NULL};
    static bool (*const ON_A_VOLUME[])(const char *, Buffer *, Error *) = {
        [MESH] = bench_mesh, [CODEC] = bench_codec, [EDIT] = bench_edit};
    process_init();
    Args args;
    args_parse(&args, &USAGE, count, arguments);
    Error error;
    int chosen;
    if (!args.word_count) args_reject(&args, "say what to measure: mesh, codec, edit or link");
    if (!parse_choice(args.words[0], NAMES, &chosen, &error)) args_reject(&args, "%s", error.text);
    if (args.word_count != (chosen == LINK ? 1U : 2U))
        args_reject(&args, "usage: %s%s", NAMES[chosen], chosen == LINK ? "" : " FILE");

    Buffer json = {0};
    json_open(&json, NULL, '{');
    bool ok =
        chosen == LINK ? bench_link(&args, &json, &error) : ON_A_VOLUME[chosen](args.words[1], &json, &error);
    if (ok) json_print(&json);
    buffer_free(&json);
    return ok ? 0 : args_report(&args, &error);
}
