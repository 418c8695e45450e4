#include "common/sim/placement.h"

static int facing_of_yaw(double yaw) { return (angle_from_degrees(yaw + 45) >> 14) & VARIANT_FACING; }

static int facing_of_face(Face face) {
    int facing = 0;
    while (facing < FACING_COUNT && facing_face(facing) != face) facing++;
    return facing;
}

static bool can_bear(const WorldView *view, BlockPos block, Face face) {
    const BlockType *type = view_block(view, block_beside(block, (int)face));
    return !block_gives_way(type) && block_support(type) == FACE_COUNT;
}

/* The Facing of a wall to hang on: the one that was clicked, or else the one most nearly ahead. */
static int find_wall(const WorldView *view, BlockPos block, Face against, int ahead) {
    if (facing_of_face(against) < FACING_COUNT) return facing_of_face(against);
    static const int TURNS[] = {0, 1, 3, 2};
    for (size_t i = 0; i < COUNT_OF(TURNS); i++)
        if (can_bear(view, block, facing_face(ahead + TURNS[i]))) return (ahead + TURNS[i]) & VARIANT_FACING;
    return ahead;
}

/* `against` leads from the new block to the one that was clicked. */
static int choose_variant(const WorldView *view, BlockPos block, BlockShape shape, Face against,
                          double height, int ahead) {
    bool on_wall = against / 2 != 1, high = on_wall ? height > 0.5 : against == FACE_TOP;
    switch (shape) {
    case SHAPE_PILLAR: return !on_wall ? 0 : against / 2 == 0 ? PILLAR_ALONG_X : PILLAR_ALONG_Z;
    case SHAPE_SLAB: return high ? SLAB_TOP : 0;
    case SHAPE_STAIRS: return ahead | (high ? STAIRS_UPSIDE_DOWN : 0);
    case SHAPE_DOOR: {
        /* A door to the right of another makes a pair with it. */
        const BlockType *left = view_block(view, block_beside(block, (int)facing_face(ahead + 3)));
        bool pairs = left->shape == SHAPE_DOOR && !(left->variant & DOOR_RIGHT_HINGED);
        return ((ahead + 2) & VARIANT_FACING) | (pairs ? DOOR_RIGHT_HINGED : 0);
    }
    case SHAPE_FRONTED:
    case SHAPE_BED:
    case SHAPE_BOXES:
    case SHAPE_HEADSTONE: return ahead;
    case SHAPE_LADDER: return find_wall(view, block, against, ahead);
    case SHAPE_SIGN: return on_wall ? facing_of_face(against) | SIGN_ON_WALL : ahead;
    case SHAPE_TORCH: return on_wall ? TORCH_ON_WALL + facing_of_face(against) : 0;
    default: return 0;
    }
}

static Edit place(const WorldView *view, BlockPos block, Cell held, Face against, double height, double yaw) {
    BlockShape shape = registry_block(view->registry, held)->shape;
    int variant = choose_variant(view, block, shape, against, height, facing_of_yaw(yaw));
    return (Edit){.block = block, .cell = registry_variant(view->registry, held, variant)};
}

static bool is_single_slab(const WorldView *view, BlockPos block, Cell held) {
    const BlockType *type = view_block(view, block);
    return type->shape == SHAPE_SLAB && type->first_variant == held && type->variant != SLAB_DOUBLE;
}

Edit placement_at_hit(const WorldView *view, const RayHit *hit, Cell held, double yaw) {
    const BlockType *clicked = view_block(view, hit->block);
    if (clicked->shape == SHAPE_PLANT && !clicked->needs_soil && view_cell(view, hit->block) != held)
        return place(view, hit->block, held, FACE_BOTTOM, 0, yaw);
    bool into_slab =
        is_single_slab(view, hit->block, held) && hit->face == (clicked->variant ? FACE_BOTTOM : FACE_TOP);
    BlockPos block = into_slab ? hit->block : block_beside(hit->block, (int)hit->face);
    if (is_single_slab(view, block, held))
        return (Edit){.block = block, .cell = registry_variant(view->registry, held, SLAB_DOUBLE)};
    return place(view, block, held, hit->face ^ 1, hit->height, yaw);
}

Edit placement_in_cell(const WorldView *view, BlockPos block, Cell held, double yaw) {
    Face wall = facing_face(find_wall(view, block, FACE_BOTTOM, facing_of_yaw(yaw)));
    bool hangs = !can_bear(view, block, FACE_BOTTOM) && can_bear(view, block, wall);
    return place(view, block, held, hangs ? wall : FACE_BOTTOM, 0, yaw);
}
