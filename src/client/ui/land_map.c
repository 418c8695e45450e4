#include "client/ui/land_map.h"

#include "common/base/clock.h"

#define SWEEP_SECONDS 1.0

enum { UNKNOWN = INT32_MIN, DEEPEST_SEEN = 14 };

/* The loaded chunks of one column. */
typedef struct Column {
    int32_t top, bottom;
} Column;

struct LandMap {
    const Client *client;
    const Tiles *tiles;
    int32_t west, north; /* The chunk at the top left. */
    int columns_across;
    Column *columns;
    int32_t *heights; /* One for each pixel. */
    Picture picture;
    int next_column;
    double swept_at;
};

typedef struct Ground {
    int32_t height;
    Cell cell, liquid;
    int depth; /* Of the liquid above it. */
} Ground;

LandMap *land_map_create(const Client *client, const Tiles *tiles) {
    int reach =
        (int)CLAMP(client->welcome.view_distance, VIEW_DISTANCE_MIN, VIEW_DISTANCE_MAX) / CHUNK_EDGE + 1;
    int across = 2 * reach + 1;
    ChunkPos centre = block_chunk(block_at(client->self.body.position));
    Image blank = image_create(across * CHUNK_EDGE, across * CHUNK_EDGE);
    LandMap *map = mem_alloc(sizeof *map);
    *map = (LandMap){.client = client,
                     .tiles = tiles,
                     .west = centre.x - reach,
                     .north = centre.z - reach,
                     .columns_across = across,
                     .columns = mem_alloc((size_t)across * (size_t)across * sizeof(Column)),
                     .heights = mem_alloc((size_t)blank.width * (size_t)blank.height * sizeof(int32_t)),
                     .picture = picture_create(&blank, true),
                     .swept_at = -SWEEP_SECONDS};
    image_free(&blank);
    return map;
}

void land_map_destroy(LandMap *map) {
    picture_free(&map->picture);
    free(map->columns);
    free(map->heights);
    free(map);
}

const Picture *land_map_picture(const LandMap *map) { return &map->picture; }

Point land_map_locate(const LandMap *map, Vec3 position) {
    return (Point){(float)(position.x - (double)map->west * CHUNK_EDGE),
                   (float)(position.z - (double)map->north * CHUNK_EDGE)};
}

static Rgba colour_of(const LandMap *map, Cell cell) {
    Rgba colour = tiles_colour(map->tiles, cell);
    return colour.a ? (Rgba){colour.r, colour.g, colour.b, 255} : COLOUR_FAINT;
}

static void find_columns(LandMap *map) {
    int across = map->columns_across;
    for (int i = 0; i < across * across; i++) map->columns[i] = (Column){INT32_MIN, INT32_MAX};
    size_t cursor = 0;
    for (const ChunkMapSlot *slot; (slot = chunk_map_next(&map->client->world->chunks, &cursor));) {
        int32_t x = slot->pos.x - map->west, z = slot->pos.z - map->north;
        if (x < 0 || z < 0 || x >= across || z >= across) continue;
        Column *column = &map->columns[z * across + x];
        *column = (Column){MAX(column->top, slot->pos.y), MIN(column->bottom, slot->pos.y)};
    }
}

/* Goes on down through one chunk. Returns true once the ground is found. */
static bool sound_depth(const Registry *registry, const Chunk *chunk, int32_t base, int x, int z,
                        Ground *ground) {
    for (int y = CHUNK_EDGE - 1; y >= 0; y--) {
        Cell cell = chunk_cell(chunk, cell_index(x, y, z));
        if (cell == CELL_AIR) continue;
        const BlockType *type = registry_block(registry, cell);
        if (type->shape == SHAPE_PLANT || type->draw == DRAW_NONE) continue;
        if (ground->height == UNKNOWN) ground->height = base + y;
        ground->cell = cell;
        if (!type->liquid) return true;
        ground->liquid = cell;
        ground->depth++;
    }
    return false;
}

static void survey(const LandMap *map, ChunkPos pos, Column column, Ground grounds[CHUNK_EDGE][CHUNK_EDGE]) {
    const ClientWorld *world = map->client->world;
    bool found[CHUNK_EDGE][CHUNK_EDGE] = {0};
    for (int i = 0; i < CHUNK_EDGE * CHUNK_EDGE; i++)
        grounds[i / CHUNK_EDGE][i % CHUNK_EDGE] = (Ground){.height = UNKNOWN};
    for (pos.y = column.top; pos.y >= column.bottom; pos.y--) {
        const HeldChunk *held = chunk_map_get(&world->chunks, pos);
        if (!held || (!held->cells->bits && held->cells->palette[0] == CELL_AIR)) continue;
        for (int z = 0; z < CHUNK_EDGE; z++)
            for (int x = 0; x < CHUNK_EDGE; x++)
                found[z][x] = found[z][x] || sound_depth(world->registry, held->cells, pos.y * CHUNK_EDGE, x,
                                                         z, &grounds[z][x]);
    }
}

/* How much higher a pixel is than one to its north or west, which are always drawn before it. */
static float rise(const LandMap *map, int x, int z, int back_x, int back_z) {
    if (x < back_x || z < back_z) return 0;
    int32_t here = map->heights[z * map->picture.width + x],
            there = map->heights[(z - back_z) * map->picture.width + x - back_x];
    return there == UNKNOWN ? 0 : (float)((int64_t)here - there);
}

/* The sun stands in the north-west: slopes toward it are bright, and what is tall casts a short shadow. */
static Rgba shade(const LandMap *map, Ground ground, int x, int z) {
    Rgba colour = colour_of(map, ground.cell);
    if (ground.depth) {
        float deep = fminf((float)ground.depth / DEEPEST_SEEN, 1);
        Rgba water = colour_mix(colour_of(map, ground.liquid), COLOUR_NIGHT, 0.4F * deep);
        return colour_mix(colour, water, 0.55F + 0.45F * sqrtf(deep));
    }
    float slope =
        rise(map, x, z, 1, 0) + rise(map, x, z, 0, 1) + (rise(map, x, z, 4, 0) + rise(map, x, z, 0, 4)) / 3;
    float light = 0.3F * tanhf(slope / 4);
    for (int back = 1; back <= 4; back++)
        if (rise(map, x, z, back, back) < -1.5F * (float)back) light -= 0.06F;
    return light > 0 ? colour_mix(colour, (Rgba){255, 250, 225, 255}, light * 0.8F)
                     : colour_mix(colour, (Rgba){14, 20, 44, 255}, -light);
}

static void draw_column(LandMap *map, int index) {
    int across = index % map->columns_across, down = index / map->columns_across;
    Column column = map->columns[index];
    Ground grounds[CHUNK_EDGE][CHUNK_EDGE];
    Rgba pixels[CHUNK_EDGE][CHUNK_EDGE];
    survey(map, (ChunkPos){{map->west + across, 0, map->north + down}}, column, grounds);
    for (int z = 0; z < CHUNK_EDGE; z++)
        for (int x = 0; x < CHUNK_EDGE; x++) {
            Ground ground = grounds[z][x];
            int map_x = across * CHUNK_EDGE + x, map_z = down * CHUNK_EDGE + z;
            /* Ground that touches the top of what is loaded is a cut through a hill, not its surface. */
            bool known =
                ground.height != UNKNOWN && ground.height != column.top * CHUNK_EDGE + CHUNK_EDGE - 1;
            map->heights[map_z * map->picture.width + map_x] = known ? ground.height : UNKNOWN;
            pixels[z][x] = known ? shade(map, ground, map_x, map_z) : colour_faded(COLOUR_NIGHT, 0);
        }
    picture_update(&map->picture, across * CHUNK_EDGE, down * CHUNK_EDGE,
                   &(Image){CHUNK_EDGE, CHUNK_EDGE, pixels[0]});
}

void land_map_update(LandMap *map, double seconds) {
    double start = clock_seconds();
    if (!map->next_column) {
        if (start < map->swept_at + SWEEP_SECONDS) return;
        find_columns(map);
    }
    do {
        draw_column(map, map->next_column);
        map->next_column = (map->next_column + 1) % (map->columns_across * map->columns_across);
    } while (map->next_column && clock_seconds() < start + seconds);
    map->swept_at = start;
}
