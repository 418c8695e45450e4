/* Trees are made of limbs and of clumps of leaves, at places that count from the root. Leaves fill only air,
 * and wood replaces anything. Directions come from a table, since sines differ between C libraries. */
#include "server/worldgen/tree_shapes.h"

enum { TURNS = 16, AXIS_X = 0, AXIS_Y = 1, AXIS_Z = 2 };

typedef struct Growth {
    Draft *draft;
    const Tree *kind;
    BlockPos root;
    int height, radius;
    Random random;
} Growth;

static int roll(Growth *tree, int low, int high) { return random_between(&tree->random, low, high); }

static int nearest(double value) { return (int)floor(value + 0.5); }

/* The place `distance` away from the trunk, in one of TURNS directions. */
static BlockPos out_from_trunk(int turn, double distance, int y) {
    static const double SINES[TURNS] = {0, 0.383,  0.707,  0.924,  1,  0.924,  0.707,  0.383,
                                        0, -0.383, -0.707, -0.924, -1, -0.924, -0.707, -0.383};
    return (BlockPos){
        {nearest(SINES[turn % TURNS] * distance), y, nearest(SINES[(turn + TURNS / 4) % TURNS] * distance)}};
}

/* A chunk knows of no tree rooted farther away than TREE_RADIUS_MAX, so none may draw beyond that. */
static Cell *cell_at(const Growth *tree, int x, int y, int z) {
    if (abs(x) > TREE_RADIUS_MAX || abs(z) > TREE_RADIUS_MAX || y > tree->height + CROWN_HEIGHT_MAX)
        return NULL;
    return draft_cell(tree->draft, tree->root.x + x, tree->root.y + y, tree->root.z + z);
}

static void put_wood(const Growth *tree, int x, int y, int z, int axis) {
    Cell *cell = cell_at(tree, x, y, z);
    if (cell) *cell = tree->kind->limb[axis];
}

static void put_leaves(const Growth *tree, int x, int y, int z) {
    Cell *cell = cell_at(tree, x, y, z);
    if (cell && *cell == CELL_AIR) *cell = tree->kind->leaves;
}

/* An upright of wood from the ground at `x`, `z`, however that slopes, to below `top`. */
static void put_post(const Growth *tree, int x, int z, int top) {
    for (int y = -2; y < top; y++) {
        Cell *cell = cell_at(tree, x, y, z);
        if (cell && (y >= 0 || *cell == CELL_AIR))
            *cell = (x || z ? tree->kind->limb : tree->kind->trunk)[AXIS_Y];
    }
}

/* Each piece shares a face with the one before, and lies along the step that led to it. */
static void put_limb(const Growth *tree, BlockPos from, BlockPos to) {
    int done[3] = {0};
    for (BlockPos at = from; !block_equal(at, to);) {
        int axis = 0;
        double least = INFINITY;
        for (int a = 0; a < 3; a++) {
            int length = abs(to.axis[a] - from.axis[a]);
            if (done[a] == length || (done[a] + 0.5) / length >= least) continue;
            least = (done[a] + 0.5) / length;
            axis = a;
        }
        done[axis]++;
        at.axis[axis] += to.axis[axis] > from.axis[axis] ? 1 : -1;
        put_wood(tree, at.x, at.y, at.z, axis);
    }
}

/* One round layer of leaves. */
static void put_disc(const Growth *tree, BlockPos centre, double radius_squared) {
    if (radius_squared < 0 || (unsigned)(tree->root.y + centre.y) >= CHUNK_EDGE) return;
    int radius = (int)sqrt(radius_squared);
    for (int z = -radius; z <= radius; z++)
        for (int x = -radius; x <= radius; x++)
            if (x * x + z * z <= radius_squared) put_leaves(tree, centre.x + x, centre.y, centre.z + z);
}

/* An egg of leaves that reaches `below` and `above` its widest layer. */
static void put_clump(const Growth *tree, BlockPos centre, double radius, double below, double above) {
    for (int y = -(int)below; y <= (int)above; y++) {
        double share = y / (y < 0 ? below : above);
        put_disc(tree, (BlockPos){{centre.x, centre.y + y, centre.z}}, radius * radius * (1 - share * share));
    }
}

static BlockPos on_trunk(int y) { return (BlockPos){{0, y, 0}}; }

static void grow_round(Growth *tree) {
    double radius = tree->radius;
    put_post(tree, 0, 0, tree->height);
    put_clump(tree, on_trunk(tree->height - 1), radius * 0.75 + 0.3, radius * 0.6, radius * 0.6 + 1.1);
    int first = roll(tree, 0, TURNS - 1), lobes = MAX(tree->radius, 3);
    for (int i = 0; i < lobes; i++) {
        int turn = first + i * TURNS / lobes + roll(tree, 0, 1),
            y = tree->height - roll(tree, 1, 2) - tree->radius / 4 * (1 + i % 2);
        put_clump(tree, out_from_trunk(turn, radius * 0.62, y), radius * 0.45 + 0.9, 1.45,
                  radius * 0.3 + 1.3);
    }
}

/* A wide crown gets a trunk of four posts, with roots. */
static void grow_branching(Growth *tree) {
    static const int ROOTS[][2] = {{-1, 0}, {1, -1}, {2, 1}, {0, 2}};
    int fork = tree->height / 2, first = roll(tree, 0, TURNS - 1);
    double clump = tree->radius * 0.3 + 1;
    put_post(tree, 0, 0, tree->height);
    for (int i = 0; tree->radius > 5 && i < 4; i++) {
        put_post(tree, i % 2, i / 2, fork + roll(tree, -1, 1));
        put_post(tree, ROOTS[i][0], ROOTS[i][1], roll(tree, 0, 2));
    }
    for (int i = 0; i < 5; i++) {
        int turn = first + i * TURNS / 5, y = fork + 1 + i * 2 % 5 * (tree->height - fork) / 5;
        BlockPos end = out_from_trunk(turn, tree->radius - clump + 1, y);
        put_limb(tree, on_trunk(MAX(y - 2, 0)), end);
        end.y++;
        put_clump(tree, end, clump, 1.7, 2.4);
    }
    put_clump(tree, on_trunk(tree->height + 1), clump + 0.6, 2.3, 2.7);
}

static void grow_slender(Growth *tree) {
    int widest = tree->height * 2 / 3;
    put_post(tree, 0, 0, tree->height);
    put_clump(tree, on_trunk(widest), tree->radius + 0.45, tree->height * 0.22 + 0.4,
              tree->height - widest + 2.3);
    put_clump(tree, out_from_trunk(roll(tree, 0, TURNS - 1), 1.2, widest + 1), tree->radius - 0.2, 1.5, 2.2);
}

/* Wide tiers alternate with narrow ones. */
static void grow_cone(Growth *tree) {
    int bare = roll(tree, 2, 3) + tree->height / 14;
    bare = MIN(bare, tree->height);
    put_post(tree, 0, 0, MAX(tree->height - 4, bare));
    for (int y = bare; y <= tree->height + 1; y++) {
        int from_tip = tree->height + 1 - y;
        double radius = 0.8 + (tree->radius - 0.3) * from_tip / (tree->height + 1 - bare);
        if (from_tip % 2) radius = radius * 0.6;
        put_disc(tree, on_trunk(y), from_tip < 2 ? 0 : radius * radius);
    }
}

static void grow_weeping(Growth *tree) {
    double radius = tree->radius + 0.4;
    int rim = tree->height - 1, first = roll(tree, 0, TURNS - 1);
    put_post(tree, 0, 0, tree->height);
    for (int i = 0; i < 3; i++) {
        put_limb(tree, on_trunk(MAX(rim - 3, 0)), out_from_trunk(first + i * 5, radius * 0.5, rim));
        BlockPos root = out_from_trunk(first + i * 5 + 2, 1, 0);
        put_post(tree, root.x, root.z, roll(tree, 0, 1));
    }
    put_clump(tree, on_trunk(rim), radius, 0.5, 3.3);
    for (int turn = 0; turn < TURNS; turn++) {
        BlockPos strand = out_from_trunk(turn, radius - 0.75, rim);
        for (int y = rim - roll(tree, 1, 2) - turn % 2 * 2; y < rim; y++)
            put_leaves(tree, strand.x, y, strand.z);
    }
}

static void grow_umbrella(Growth *tree) {
    int fork = tree->height / 2, turn = roll(tree, 0, TURNS - 1);
    put_post(tree, 0, 0, fork + 1);
    for (int i = 0; i < 2; i++) {
        BlockPos end = out_from_trunk(turn + i * 7, 2 + i, tree->height - 1 - 2 * i);
        put_limb(tree, on_trunk(MAX(fork - i, 0)), end);
        end.y++;
        put_clump(tree, end, MAX(tree->radius + 0.4 - i * 1.2, 1), 0.5, 1.3);
    }
}

static void grow_palm(Growth *tree) {
    int lean = roll(tree, 0, 3) * TURNS / 4;
    BlockPos top = {0};
    for (int y = 0; y < tree->height; y++) {
        BlockPos next = out_from_trunk(lean, 2.4 * y * y / (tree->height * tree->height), y);
        put_wood(tree, next.x, y, next.z, AXIS_Y);
        if (next.x != top.x || next.z != top.z) put_wood(tree, top.x, y, top.z, AXIS_Y);
        top = next;
    }
    for (int y = 1; y <= 2; y++) put_leaves(tree, top.x, top.y + y, top.z);
    /* Fronds arch: the straight ones lie low and long, and the slanting ones ride above them. */
    for (int frond = 0; frond < 8; frond++) {
        BlockPos step = out_from_trunk(frond * 2, 1, 0);
        int slanting = frond % 2, length = tree->radius - slanting;
        for (int i = 1; i <= length; i++) {
            int x = top.x + step.x * i, z = top.z + step.z * i;
            int y = top.y + 1 + (slanting && i > 1) - (i == length) - (!slanting && i >= length - 1);
            put_leaves(tree, x, y, z);
            if (slanting && i < length) put_leaves(tree, x - step.x, y, z);
        }
    }
}

static void grow_cactus(Growth *tree) {
    put_post(tree, 0, 0, tree->height);
    put_leaves(tree, 0, tree->height, 0);
    int turn = roll(tree, 0, 3) * TURNS / 4;
    for (int arm = 0; arm < 2 && arm + 5 <= tree->height; arm++) {
        BlockPos elbow = out_from_trunk(turn + arm * TURNS / 2, 2, 2 + arm);
        put_limb(tree, on_trunk(elbow.y), elbow);
        for (int y = 0; y <= 1 + (tree->height > 6); y++)
            put_wood(tree, elbow.x, elbow.y + y, elbow.z, AXIS_Y);
    }
}

static void grow_bush(Growth *tree) {
    put_post(tree, 0, 0, 1);
    put_clump(tree, on_trunk(0), tree->radius + 0.45, 1.5, tree->radius * 0.5 + 0.95);
    put_clump(tree, out_from_trunk(roll(tree, 0, TURNS - 1), 1.3, 0), tree->radius + 0.1, 1.5, 1.1);
}

/* It lies only as far as the ground is level. */
static void grow_fallen(Growth *tree) {
    BlockPos step = out_from_trunk(roll(tree, 0, 3) * TURNS / 4, 1, 0);
    int ground = tree->draft->origin.y + tree->root.y;
    for (int i = 0; i < MIN(tree->height, TREE_RADIUS_MAX); i++) {
        int x = step.x * i, z = step.z * i;
        Cell *cell = cell_at(tree, x, 0, z);
        if (cell && *cell == CELL_AIR &&
            patch_height(&tree->draft->patch, tree->root.x + x, tree->root.z + z) == ground)
            *cell = tree->kind->trunk[step.x ? AXIS_X : AXIS_Z];
    }
}

static void grow_boulder(Growth *tree) {
    double size[3], centre[3];
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = (tree->radius + 0.5) * (0.7 + 0.3 * random_unit(&tree->random));
        centre[axis] = random_unit(&tree->random) - 0.5;
    }
    /* One that lies under water stays there. */
    int ground = tree->draft->origin.y + tree->root.y,
        top = ground < 0 ? MIN(-2 - ground, tree->radius) : tree->radius;
    BlockBox box = {{{-tree->radius, -tree->radius, -tree->radius}}, {{tree->radius, top, tree->radius}}};
    FOR_BOX (BlockPos, at, box) {
        double reach = 0;
        for (int axis = 0; axis < 3; axis++) {
            double share = (at.axis[axis] - centre[axis]) / size[axis];
            reach += share * share;
        }
        if (reach <= 1) put_wood(tree, at.x, at.y, at.z, AXIS_Y);
    }
}

void tree_draw(Draft *draft, Sapling sapling) {
    static void (*const SHAPES[TREE_SHAPE_COUNT])(Growth *) = {
        [TREE_ROUND] = grow_round,   [TREE_BRANCHING] = grow_branching, [TREE_SLENDER] = grow_slender,
        [TREE_CONE] = grow_cone,     [TREE_WEEPING] = grow_weeping,     [TREE_UMBRELLA] = grow_umbrella,
        [TREE_PALM] = grow_palm,     [TREE_CACTUS] = grow_cactus,       [TREE_BUSH] = grow_bush,
        [TREE_FALLEN] = grow_fallen, [TREE_BOULDER] = grow_boulder};
    const Tree *kind = sapling.kind;
    SHAPES[kind->shape](&(Growth){draft, kind, sapling.root, sapling.height, kind->radius, sapling.random});
}

Chunk *tree_model(const Tree *kind, Random random) {
    Draft *draft = mem_alloc(sizeof *draft);
    int height = random_between(&random, kind->height_min, kind->height_max);
    tree_draw(draft, (Sapling){kind, chunk_block(draft->pos, TREE_MODEL_ROOT), height, random});
    Chunk *model = chunk_pack(draft->cells);
    free(draft);
    return model;
}
