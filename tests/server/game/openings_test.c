#include "common/base/random.h"
#include "server/game/openings.h"
#include "support/test_game.h"

static void mark(Hollow *hollow, LocalPos pos) {
    hollow->rooms |= openings_room(pos);
    const int squares[3] = {pos.y / 4 * 8 + pos.z / 4, pos.z / 4 * 8 + pos.x / 4, pos.y / 4 * 8 + pos.x / 4};
    for (int face = 0; face < FACE_COUNT; face++)
        if (pos.axis[face / 2] == (face % 2 ? CHUNK_EDGE - 1 : 0))
            hollow->faces[face] |= (uint64_t)1 << squares[face / 2];
}

/* Fills from one cell, a cell at a time, and closes what it has filled. */
static Hollow plain_hollow(bool *is_open, int start) {
    static int stack[CHUNK_CELLS];
    Hollow hollow = {0};
    is_open[stack[0] = start] = false;
    for (int count = 1; count;) {
        LocalPos pos = cell_local(stack[--count]);
        mark(&hollow, pos);
        for (int face = 0; face < FACE_COUNT; face++) {
            BlockPos next = block_beside((BlockPos){{pos.x, pos.y, pos.z}}, face);
            if ((next.x | next.y | next.z) & -CHUNK_EDGE || !is_open[cell_index(next.x, next.y, next.z)])
                continue;
            is_open[stack[count++] = cell_index(next.x, next.y, next.z)] = false;
        }
    }
    return hollow;
}

static Chunk *random_chunk(Random *random, Cell stone, Cell water) {
    Chunk *chunk = chunk_create(stone);
    int longest = 1 << random_between(random, 2, 5);
    for (int boxes = 1 << random_between(random, 0, 11); boxes; boxes--) {
        LocalBox box;
        for (int a = 0; a < 3; a++) {
            int low = random_between(random, -2, CHUNK_EDGE - 1),
                high = low + random_between(random, 0, longest - 1);
            box.min.axis[a] = (uint8_t)MAX(low, 0);
            box.max.axis[a] = (uint8_t)CLAMP(high, 0, CHUNK_EDGE - 1);
        }
        chunk_fill(chunk, box, (Cell[]){stone, stone, CELL_AIR, water}[boxes % 4 ^ 2]);
    }
    return chunk;
}

TEST(hollows_are_those_that_filling_cell_by_cell_finds) {
    TestGame test = test_game_open("world");
    Random random = {7};
    int exact = 0, merged = 0;
    for (int round = 0; round < 120; round++) {
        Chunk *chunk = random_chunk(&random, test.stone, test.water);
        Openings found = openings_find(chunk, test.folder->registry);
        static bool is_open[CHUNK_CELLS];
        for (int at = 0; at < CHUNK_CELLS; at++) is_open[at] = chunk_cell(chunk, at) != test.stone;
        int count = 0, equal = 0;
        for (int at = 0; at < CHUNK_CELLS; at++) {
            if (!is_open[at]) continue;
            Hollow hollow = plain_hollow(is_open, at);
            if (!memcmp(hollow.faces, (Hollow){0}.faces, sizeof hollow.faces)) continue;
            count++;
            REQUIRE(openings_include(&found, &(Openings){1, &hollow}));
            bool is_there = false;
            for (int i = 0; i < found.count; i++)
                is_there |= !memcmp(&found.hollows[i], &hollow, sizeof hollow);
            equal += is_there;
        }
        ck_assert_int_eq(found.count, MIN(count, HOLLOWS_MAX));
        ck_assert_int_ge(equal, count > HOLLOWS_MAX ? HOLLOWS_MAX - 1 : count);
        exact += count > 1 && count <= HOLLOWS_MAX;
        merged += count > HOLLOWS_MAX;
        openings_free(&found);
        chunk_destroy(chunk);
    }
    REQUIRE(exact > 10 && merged > 10);
    test_game_close(&test);
}

TEST(two_hollows_do_not_include_the_one_that_joins_them) {
    Hollow apart[2] = {{.faces[FACE_WEST] = 1, .rooms = 1}, {.faces[FACE_EAST] = 1, .rooms = 1}};
    Hollow joined = {.faces = {[FACE_WEST] = 1, [FACE_EAST] = 1}, .rooms = 1};
    REQUIRE(!openings_include(&(Openings){2, apart}, &(Openings){1, &joined}));
    REQUIRE(openings_include(&(Openings){1, &joined}, &(Openings){2, apart}));
}
