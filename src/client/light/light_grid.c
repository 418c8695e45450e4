#include "client/light/light_grid.h"

#include <string.h>

static LightGrid *allocate(unsigned count) {
    LightGrid *grid = mem_resize(NULL, sizeof *grid + count * sizeof(Light));
    atomic_init(&grid->references, 1);
    grid->index_mask = count - 1;
    return grid;
}

LightGrid *light_grid_create(Light light) {
    LightGrid *grid = allocate(1);
    grid->cells[0] = light;
    return grid;
}

LightGrid *light_grid_expand(const LightGrid *grid) {
    LightGrid *copy = allocate(CHUNK_CELLS);
    Light only = grid->cells[0];
    if (grid->index_mask) memcpy(copy->cells, grid->cells, CHUNK_CELLS * sizeof(Light));
    else
        for (int at = 0; at < CHUNK_CELLS; at++) copy->cells[at] = only;
    return copy;
}

LightGrid *light_grid_retain(LightGrid *grid) {
    if (grid) atomic_fetch_add(&grid->references, 1);
    return grid;
}

void light_grid_release(LightGrid *grid) {
    if (grid && atomic_fetch_sub(&grid->references, 1) == 1) free(grid);
}
