/* A flowing cell is fed by liquid above it, or by a neighbour that has run less far. No ring of cells can
 * feed itself, so all flow ends when its sources do. A cell that loses its feed dries at once and does not
 * sink level by level, which makes receding one change a cell. */
#include "server/game/claims.h"
#include "server/game/nature/workings.h"

enum {
    DRY = -1,
    /* How far a liquid looks for a way down. */
    LOOK_AHEAD = 4,
    LOOK_EDGE = 2 * LOOK_AHEAD + 1,
    ALL_FACINGS = (1 << FACING_COUNT) - 1,
};

static BlockPos beside(BlockPos block, int facing) { return block_beside(block, (int)facing_face(facing)); }

static BlockPos below(BlockPos block) { return block_beside(block, FACE_BOTTOM); }

static bool is_same(const BlockType *type, const BlockType *liquid) {
    return type->first_variant == liquid->first_variant;
}

static bool is_source(const BlockType *type, const BlockType *liquid) {
    return is_same(type, liquid) && !type->variant;
}

static bool is_open(const BlockType *type) {
    return type->draw == DRAW_NONE || type->shape == SHAPE_PLANT || type->shape == SHAPE_TORCH;
}

static bool lets_through(const BlockType *type, const BlockType *liquid) {
    return is_open(type) || (is_same(type, liquid) && type->variant);
}

static bool has_way_down(const Game *game, BlockPos block, const BlockType *liquid) {
    const BlockType *floor = nature_block(game, below(block));
    return is_open(floor) || is_same(floor, liquid);
}

static int count_sources_beside(const Game *game, BlockPos block, const BlockType *liquid) {
    int count = 0;
    for (int facing = 0; facing < FACING_COUNT; facing++)
        count += is_source(nature_block(game, beside(block, facing)), liquid) &&
                 claims_let_in(game, beside(block, facing), block);
    return count;
}

/* What can fall does only that; but a lake pours out of its side whatever is under it. */
static bool spreads(const Game *game, BlockPos block, const BlockType *liquid) {
    if (block_cells_run(liquid) >= liquid->flow.reach) return false;
    if (liquid->variant) return !has_way_down(game, block, liquid);
    return !lets_through(nature_block(game, below(block)), liquid) ||
           count_sources_beside(game, block, liquid);
}

/* The best variant that a cell's surroundings give it, or DRY. */
static int feed_of(const Game *game, BlockPos block, const BlockType *liquid) {
    if (liquid->flow.renews && count_sources_beside(game, block, liquid) >= 2 &&
        !lets_through(nature_block(game, below(block)), liquid))
        return 0;
    if (is_same(nature_block(game, block_beside(block, FACE_TOP)), liquid)) return LIQUID_FALLING;
    int best = DRY;
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        const BlockType *other = nature_block(game, beside(block, facing));
        if (is_same(other, liquid) && (best == DRY || block_cells_run(other) + 1 < best) &&
            spreads(game, beside(block, facing), other) && claims_let_in(game, beside(block, facing), block))
            best = block_cells_run(other) + 1;
    }
    return best;
}

/* What a flowing cell should become. A worse feed than it had may be its own outflow, so that does not count.
 */
static int next_variant(const Game *game, BlockPos block, const BlockType *liquid) {
    int feed = feed_of(game, block, liquid);
    return feed == LIQUID_FALLING || feed <= block_cells_run(liquid) ? feed : DRY;
}

static void become(Game *game, BlockPos block, const BlockType *liquid, int variant) {
    nature_displace(game, block,
                    variant == DRY ? CELL_AIR
                                   : registry_variant(game->parts.registry, liquid->first_variant, variant));
}

/* Returns a bit for each Facing that starts a shortest path to a way down, or all of them if none is near. */
static unsigned find_ways_down(Game *game, BlockPos start, const BlockType *liquid) {
    struct {
        uint8_t steps, facings;
    } seen[LOOK_EDGE][LOOK_EDGE] = {[LOOK_AHEAD][LOOK_AHEAD] = {0, ALL_FACINGS}};
    BlockPos queue[LOOK_EDGE * LOOK_EDGE] = {start};
    int count = 1, limit = MIN(LOOK_AHEAD, liquid->flow.reach - block_cells_run(liquid));
    unsigned found = 0;
    for (int next = 0; next < count; next++) {
        BlockPos at = queue[next];
        int row = at.z - start.z + LOOK_AHEAD, column = at.x - start.x + LOOK_AHEAD,
            steps = seen[row][column].steps;
        if (steps > limit) break;
        if (steps && has_way_down(game, at, liquid)) {
            found |= seen[row][column].facings;
            limit = steps;
        }
        for (int facing = 0; steps < limit && facing < FACING_COUNT; facing++) {
            BlockPos step = beside(at, facing);
            __typeof__(seen[0][0]) *mark = &seen[row + step.z - at.z][column + step.x - at.x];
            if (!mark->facings) {
                if (!lets_through(nature_block(game, step), liquid) || !claims_let_in(game, at, step))
                    continue;
                mark->steps = (uint8_t)(steps + 1);
                queue[count++] = step;
            }
            if (mark->steps == steps + 1)
                mark->facings |= steps ? seen[row][column].facings : (uint8_t)(1 << facing);
        }
    }
    nature_spend(game, count * 4 / READS_PER_COST);
    return found ? found : ALL_FACINGS;
}

static void spread(Game *game, BlockPos block, const BlockType *liquid) {
    unsigned open = 0;
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        BlockPos side = beside(block, facing);
        const BlockType *type = nature_block(game, side);
        open |= (unsigned)(is_open(type) && claims_let_in(game, block, side)) << facing;
        /* Whether this cell feeds it can change without a change to either. */
        if (is_same(type, liquid) && type->variant && next_variant(game, side, type) != type->variant)
            liquids_book(game, side, type);
    }
    if (!open || !spreads(game, block, liquid)) return;
    open &= find_ways_down(game, block, liquid);
    for (int facing = 0; facing < FACING_COUNT; facing++)
        if (open >> facing & 1)
            become(game, beside(block, facing), liquid, feed_of(game, beside(block, facing), liquid));
}

/* The liquid that hardens does so where it is; but poured from above, it takes the other's place. Returns
 * whether `block` is still liquid. */
static bool meet_others(Game *game, BlockPos block, const BlockType *liquid) {
    for (int face = 0; face < FACE_COUNT; face++) {
        BlockPos next = block_beside(block, face);
        const BlockType *other = nature_block(game, next);
        Cell stone = liquid->flow.hardens_to ? liquid->flow.hardens_to : other->flow.hardens_to;
        if (!other->liquid || is_same(other, liquid) || !stone) continue;
        bool is_here = face / 2 == 1 ? face == FACE_TOP : liquid->flow.hardens_to != CELL_AIR;
        if (!claims_let_in(game, is_here ? next : block, is_here ? block : next)) continue;
        nature_set(game, is_here ? block : next, stone);
        if (is_here) return false;
    }
    return true;
}

bool liquids_may_move(const Game *game, BlockPos block) {
    const BlockType *liquid = nature_block(game, block);
    bool may = block_is_flowing(liquid);
    for (int face = 0; !may && face < FACE_COUNT; face++) {
        const BlockType *type = nature_block(game, block_beside(block, face));
        may = (face != FACE_TOP && is_open(type)) || (type->liquid && !is_source(type, liquid));
    }
    return may;
}

void liquids_book(Game *game, BlockPos block, const BlockType *liquid) {
    nature_book(game, block, TASK_SETTLE, MAX(liquid->flow.step_ms * TICKS_PER_SECOND / 1000, 1));
}

void liquids_settle(Game *game, Task task) {
    BlockPos block = task.block;
    BlockBox around = box_around(block, LOOK_AHEAD);
    around.min.y = block.y - 2;
    around.max.y = block.y + 1;
    if (!nature_can_see(game, task, around)) return;
    const BlockType *liquid = nature_block(game, block);
    if (!meet_others(game, block, liquid)) return;
    int variant = liquid->variant ? next_variant(game, block, liquid) : 0;
    if (variant != liquid->variant) {
        become(game, block, liquid, variant);
        return;
    }
    const BlockType *floor = nature_block(game, below(block));
    if (is_open(floor)) become(game, below(block), liquid, feed_of(game, below(block), liquid));
    spread(game, block, liquid);
}
