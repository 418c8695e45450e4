#include "server/worldgen/draft.h"

static Cell cover_cell(const Materials *materials, Cover cover, int depth) {
    switch (cover) {
    case COVER_TURF: return depth ? materials->soil : materials->turf;
    case COVER_SAND: return materials->sand;
    case COVER_GRAVEL: return materials->gravel;
    case COVER_SNOW: return depth < 2 ? materials->snow : materials->stone;
    case COVER_ROCK: break;
    }
    return materials->stone;
}

void ground_lay(Draft *draft) {
    enum { LAYER = CHUNK_EDGE * CHUNK_EDGE };
    const Materials materials = draft->recipe->materials;
    int16_t heights[LAYER];
    for (int z = 0; z < CHUNK_EDGE; z++)
        for (int x = 0; x < CHUNK_EDGE; x++) {
            draft->columns[z][x] = landscape_column(&draft->land, x, z);
            heights[cell_index(x, 0, z)] =
                (int16_t)CLAMP(draft->columns[z][x].height - draft->origin.y, 0, CHUNK_EDGE);
        }

    Cell open = draft->origin.y < 0 ? materials.water : CELL_AIR;
    for (int y = 0; y < CHUNK_EDGE; y++)
        for (int i = 0; i < LAYER; i++) draft->cells[y * LAYER + i] = y < heights[i] ? materials.stone : open;

    for (int z = 0; z < CHUNK_EDGE; z++)
        for (int x = 0; x < CHUNK_EDGE; x++) {
            const Column *column = &draft->columns[z][x];
            for (int depth = 0; depth < column->cover_depth; depth++) {
                int y = column->height - 1 - depth - draft->origin.y;
                if (y >= 0 && y < CHUNK_EDGE)
                    draft->cells[cell_index(x, y, z)] = cover_cell(&materials, column->cover, depth);
            }
        }
}
