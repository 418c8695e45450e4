/* hewn-bench: measures the game's own code. */
#include "benchmarks.h"

#include "common/base/json.h"
#include "common/base/parse.h"
#include "common/base/process.h"

static const Usage USAGE = {
    .program = "hewn-bench",
    .synopsis = "Usage: hewn-bench mesh FILE         mesh a volume: best of nine runs on one thread\n"
                "       hewn-bench codec FILE        encode and decode it\n"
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

enum { MESH, CODEC, LINK };

int main(int count, char **arguments) {
    static const char *const NAMES[] = {[MESH] = "mesh", [CODEC] = "codec", [LINK] = "link", NULL};
    process_init();
    Args args;
    args_parse(&args, &USAGE, count, arguments);
    Error error;
    int chosen;
    if (!args.word_count) args_reject(&args, "say what to measure: mesh, codec or link");
    if (!parse_choice(args.words[0], NAMES, &chosen, &error)) args_reject(&args, "%s", error.text);
    if (args.word_count != (chosen == LINK ? 1U : 2U))
        args_reject(&args, "usage: %s%s", NAMES[chosen], chosen == LINK ? "" : " FILE");

    Buffer json = {0};
    json_open(&json, NULL, '{');
    bool ok = chosen == LINK ? bench_link(&args, &json, &error)
                             : (chosen == MESH ? bench_mesh : bench_codec)(args.words[1], &json, &error);
    if (ok) json_print(&json);
    buffer_free(&json);
    return ok ? 0 : args_report(&args, &error);
}
