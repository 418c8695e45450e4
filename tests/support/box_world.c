#include "support/box_world.h"

#include "support/test.h"

typedef struct Filled {
    BlockBox box;
    Cell cell;
} Filled;

static int32_t ground_level;
static ARRAY(Filled) boxes;

void test_blocks_define(Registry *registry) {
    static const BlockType TYPES[] = {
        {.name = "test:stone"},
        {.name = "test:dirt"},
        {.name = "test:glass", .draw = DRAW_CUTOUT},
        {.name = "test:leaves", .draw = DRAW_FOLIAGE},
        {.name = "test:red_glass", .draw = DRAW_TRANSLUCENT},
        {.name = "test:water", .draw = DRAW_TRANSLUCENT, .liquid = true, .flow.reach = LIQUID_REACH_MAX}};
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) REQUIRE_OK(registry_define(registry, &TYPES[i], &error));
}

static Cell cell_at(void *world, BlockPos block) {
    (void)world;
    for (size_t i = boxes.count; i-- > 0;) {
        bool inside = true;
        for (int a = 0; a < 3; a++)
            inside &= block.axis[a] >= boxes.items[i].box.min.axis[a] &&
                      block.axis[a] <= boxes.items[i].box.max.axis[a];
        if (inside) return boxes.items[i].cell;
    }
    return block.y < ground_level ? STONE : CELL_AIR;
}

const WorldView *box_world_start(int32_t ground) {
    static WorldView view = {.cell_at = cell_at};
    if (!view.registry) {
        Registry *registry = registry_create();
        test_blocks_define(registry);
        view.registry = registry;
    }
    ground_level = ground;
    boxes.count = 0;
    return &view;
}

void box_world_fill(BlockPos a, BlockPos b, Cell cell) {
    ARRAY_PUSH(boxes, (Filled){box_between(a, b), cell});
}
