/* What libFuzzer calls. On disk a step is its kind in one byte, its size in two, and its bytes. */
#include "fuzz/rig/fuzz.h"

#include "common/base/random.h"
#include "fuzz/rig/surroundings.h"

#include <stdio.h>

enum { STEP_HEADER_SIZE = 3, STEP_GROWTH_MAX = 256, MUTATIONS_MAX = 4 };

typedef ARRAY(FuzzStep) Steps;

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t size_max);

/* Every step of every seed, for mutation to bring in. */
static Steps known_steps;
static Buffer seed, words;

/* Where tools/fuzz.sh wants the seeds and the dictionary. To run one input again, neither is needed. */
static void write_out(const char *name, Span bytes) {
    const char *folder = getenv("HEWN_FUZZ_FOLDER");
    if (folder) REQUIRE_OK(file_write(path_join(folder, name).text, bytes, &error));
}

static void put_step(Buffer *out, FuzzStep step) {
    REQUIRE(step.bytes.size <= UINT16_MAX);
    buffer_put(out, step.kind, 1);
    buffer_put(out, step.bytes.size, 2);
    buffer_append(out, step.bytes.data, step.bytes.size);
}

void fuzz_seed_step(unsigned kind, Span bytes) {
    FuzzStep step = {kind, {mem_duplicate(bytes.data, bytes.size), bytes.size}};
    ARRAY_PUSH(known_steps, step);
    put_step(&seed, step);
}

void fuzz_seed_end(void) {
    static int count;
    char name[32];
    text_format(name, sizeof name, "seeds/%04d", count++);
    write_out(name, buffer_span(&seed));
    buffer_free(&seed);
}

void fuzz_seed(unsigned kind, Span bytes) {
    fuzz_seed_step(kind, bytes);
    fuzz_seed_end();
}

void fuzz_words(const char *text) {
    enum { WORD_MAX = 64 };
    for (size_t length; *(text += strspn(text, " \n")); text += length) {
        length = strcspn(text, " \n");
        buffer_printf(&words, "\"");
        for (size_t i = 0; i < MIN(length, WORD_MAX); i++) buffer_printf(&words, "\\x%02x", (uint8_t)text[i]);
        buffer_printf(&words, "\"\n");
    }
}

char *fuzz_string(Span bytes) {
    size_t length = bytes.size ? strnlen((const char *)bytes.data, bytes.size) : 0;
    char *text = mem_alloc(length + 1);
    for (size_t i = 0; i < length; i++) text[i] = (char)bytes.data[i];
    return text;
}

bool fuzz_is_clean(const char *text) {
    size_t length = strlen(text);
    char *clean = mem_alloc(length + 1);
    text_clean(clean, length + 1, text, length);
    bool is_same = !strcmp(clean, text);
    free(clean);
    return is_same;
}

void fuzz_fail(const char *file, int line, const char *what, const char *detail) {
    fprintf(stderr, "%s:%d: failed: %s\n%s\n", file, line, what, detail);
    abort();
}

static Steps split(Span input) {
    Steps steps = {0};
    for (Reader reader = {.rest = input};
         reader.rest.size >= STEP_HEADER_SIZE && steps.count < FUZZ_TARGET.steps_max;) {
        unsigned kind = (unsigned)reader_get(&reader, 1) % FUZZ_TARGET.kind_count;
        size_t size = reader_get(&reader, 2);
        ARRAY_PUSH(steps, (FuzzStep){kind, reader_take(&reader, MIN(size, reader.rest.size))});
    }
    return steps;
}

/* Frees the steps. Those that do not fit are left out. */
static size_t join(Steps *steps, uint8_t *out, size_t size_max) {
    Buffer all = {0};
    for (size_t i = 0; i < MIN(steps->count, FUZZ_TARGET.steps_max); i++)
        if (all.size + STEP_HEADER_SIZE + steps->items[i].bytes.size <= size_max)
            put_step(&all, steps->items[i]);
    size_t size = all.size;
    if (size) memcpy(out, all.data, size);
    buffer_free(&all);
    ARRAY_FREE(*steps);
    return size;
}

static size_t below(Random *random, size_t count) { return random_next(random) % count; }

static void insert(Steps *steps, size_t index, FuzzStep step) {
    ARRAY_PUSH(*steps, step);
    for (size_t i = steps->count - 1; i > index; i--) steps->items[i] = steps->items[i - 1];
    steps->items[index] = step;
}

static void mutate_bytes(FuzzStep *step, Buffer *room) {
    size_t size = step->bytes.size;
    buffer_append(room, step->bytes.data, size);
    memset(buffer_extend(room, STEP_GROWTH_MAX), 0, STEP_GROWTH_MAX);
    step->bytes = (Span){room->data, LLVMFuzzerMutate(room->data, size, MIN(room->size, UINT16_MAX))};
}

static void mutate(Steps *steps, Random *random, Buffer *room) {
    size_t choice = FUZZ_TARGET.steps_max > 1 ? below(random, 10) : SIZE_MAX;
    FuzzStep known = known_steps.items[below(random, known_steps.count)];
    size_t index = steps->count ? below(random, steps->count) : 0;
    if (!steps->count || choice <= 1) insert(steps, below(random, steps->count + 1), known);
    else if (choice == 2) insert(steps, below(random, steps->count + 1), steps->items[index]);
    else if (choice == 3 && steps->count > 1) ARRAY_REMOVE(*steps, index, 1);
    else mutate_bytes(&steps->items[index], room);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned random_seed) {
    Random random = {random_seed};
    Steps steps = split((Span){data, size});
    Buffer rooms[MUTATIONS_MAX] = {0};
    /* A long input is slow to run, so it gets several changes at once. */
    size_t count = 1 + below(&random, MIN(1 + steps.count / 3, MUTATIONS_MAX));
    for (size_t i = 0; i < count; i++) mutate(&steps, &random, &rooms[i]);
    size = join(&steps, data, size_max);
    for (size_t i = 0; i < count; i++) buffer_free(&rooms[i]);
    return size;
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    surroundings_open();
    FUZZ_TARGET.prepare();
    fuzz_words(
        "-1 0 2147483647 -2147483648 2000000000 -2000000000 9223372036854775807 1e308 nan inf %s \xef\xbb\xbf \xc2\xa0 \xcc\x81");
    write_out("words", buffer_span(&words));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Steps steps = split((Span){data, size});
    /* Each gets a block of its own, so that a read past its end is seen. */
    for (size_t i = 0; i < steps.count; i++)
        steps.items[i].bytes.data = mem_duplicate(steps.items[i].bytes.data, steps.items[i].bytes.size);
    surroundings_reset();
    if (steps.count) FUZZ_TARGET.run(steps.items, steps.count);
    for (size_t i = 0; i < steps.count; i++) free((void *)steps.items[i].bytes.data);
    ARRAY_FREE(steps);
    return 0;
}
