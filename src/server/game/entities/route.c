#include "server/game/entities/route.h"

#include "common/base/random.h"

#include <assert.h>
#include <string.h>

enum { SIDES = 4, NODES_MAX = 2 * SIDES * ROUTE_SEARCH_MAX + 1, SLOTS = 1 << 14 };

_Static_assert(NODES_MAX < SLOTS, "the table keeps a free slot");

/* Above 1 a search looks at far fewer cells, for a way that may be a little longer. */
#define HASTE 1.3
#define SWIM_COST 2.5
#define CLIMB_COST 0.5
/* About how high in its cell a swimmer's feet are. */
#define SWIM_HEIGHT 0.125

typedef struct Node {
    Vec3 feet;
    double cost;
    uint16_t parent;
    bool closed;
} Node;

typedef struct Candidate {
    float estimate;
    uint16_t node;
} Candidate;

struct Router {
    const WorldView *view;
    Hull hull;
    Vec3 goal;
    int node_count, open_count;
    Node nodes[NODES_MAX + 1]; /* From 1, which is the start. */
    uint16_t slots[SLOTS];     /* A hash table from cell to node. */
    Candidate
        open[NODES_MAX]; /* A binary heap. A node is in it once for each better way that was found to it. */
};

Router *router_create(void) { return mem_alloc(sizeof(Router)); }

bool route_landing(const WorldView *view, Hull hull, Vec3 feet, Vec3 *landing) {
    double fall = hull_sweep(view, hull, feet, 1, -ROUTE_DROP - 0.25);
    *landing = vec3_add(feet, (Vec3){{0, fall, 0}});
    BlockPos block = block_at(feet);
    int32_t feet_y = block.y, bottom = block_at(*landing).y;
    for (block.y = (int32_t)floor(feet.y + hull.height); block.y >= bottom; block.y--) {
        const BlockType *type = view_block(view, block);
        if (type->damage) return false;
        if (!type->liquid || block.y > feet_y) continue;
        landing->y = MAX(landing->y, block.y + SWIM_HEIGHT);
        return true;
    }
    return fall >= -ROUTE_DROP;
}

static bool slide(const Router *router, Vec3 *feet, Vec3 to, int first_axis) {
    for (int axis = first_axis, i = 0; i < 2; i++, axis = 2 - axis) {
        double distance = to.axis[axis] - feet->axis[axis];
        if (hull_sweep(router->view, router->hull, *feet, axis, distance) != distance) return false;
        feet->axis[axis] = to.axis[axis];
    }
    return true;
}

/* Tries to get to the middle of the cell on one side, whatever its height. */
static bool stride(const Router *router, Vec3 from, int side, Vec3 *landing) {
    Face face = facing_face(side);
    Vec3 to = block_floor(block_beside(block_at(from), (int)face)), feet = from;
    if (!slide(router, &feet, to, (int)face / 2)) {
        feet = from;
        feet.y += hull_sweep(router->view, router->hull, from, 1, ROUTE_CLIMB);
        if (!slide(router, &feet, to, (int)face / 2)) return false;
    }
    return route_landing(router->view, router->hull, feet, landing);
}

static void push(Router *router, Candidate candidate) {
    int at = router->open_count++;
    for (; at && router->open[(at - 1) / 2].estimate > candidate.estimate; at = (at - 1) / 2)
        router->open[at] = router->open[(at - 1) / 2];
    router->open[at] = candidate;
}

static uint16_t pop(Router *router) {
    Candidate *heap = router->open, first = heap[0], last = heap[--router->open_count];
    int at = 0;
    for (int child = 1; child < router->open_count; at = child, child = 2 * child + 1) {
        child += child + 1 < router->open_count && heap[child + 1].estimate < heap[child].estimate;
        if (heap[child].estimate >= last.estimate) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first.node;
}

static uint16_t *slot_of(Router *router, BlockPos cell) {
    size_t at = random_at(0, cell.x, cell.y, cell.z) % SLOTS;
    while (router->slots[at] && !block_equal(block_at(router->nodes[router->slots[at]].feet), cell))
        at = (at + 1) % SLOTS;
    return &router->slots[at];
}

static void reach(Router *router, uint16_t parent, Vec3 feet) {
    const Node *from = &router->nodes[parent];
    double cost = parent ? from->cost +
                               vec3_distance(from->feet, feet) *
                                   (view_is_liquid(router->view, block_at(feet)) ? SWIM_COST : 1) +
                               (feet.y > from->feet.y ? CLIMB_COST : 0)
                         : 0;
    uint16_t *slot = slot_of(router, block_at(feet));
    if (*slot && (router->nodes[*slot].closed || router->nodes[*slot].cost <= cost)) return;
    if (!*slot) *slot = (uint16_t)++router->node_count;
    router->nodes[*slot] = (Node){feet, cost, parent, false};
    push(router, (Candidate){(float)(cost + HASTE * vec3_distance(feet, router->goal)), *slot});
}

static void expand(Router *router, uint16_t node) {
    Vec3 from = router->nodes[node].feet, beside[SIDES];
    bool is_level[SIDES];
    for (int side = 0; side < SIDES; side++) {
        bool is_open = stride(router, from, side, &beside[side]);
        if (is_open) reach(router, node, beside[side]);
        is_level[side] = is_open && beside[side].y == from.y;
    }
    /* A corner is cut only where all four cells are level ground. */
    for (int side = 0; side < SIDES; side++) {
        int next = (side + 1) % SIDES;
        if (!is_level[side] || !is_level[next]) continue;
        uint16_t known = *slot_of(router, block_beside(block_at(beside[side]), (int)facing_face(next)));
        Vec3 corner;
        if (!(known && router->nodes[known].closed) && stride(router, beside[side], next, &corner) &&
            corner.y == from.y)
            reach(router, node, corner);
    }
}

static void trace(const Router *router, uint16_t end, Route *route) {
    int length = 0;
    for (uint16_t at = end; router->nodes[at].parent; at = router->nodes[at].parent) length++;
    route->count = MIN(length, ROUTE_POINTS_MAX);
    route->next = 0;
    for (uint16_t at = end; length-- > 0; at = router->nodes[at].parent)
        if (length < ROUTE_POINTS_MAX) route->points[length] = router->nodes[at].feet;
}

/* The goal may be anywhere in its cell, or in the air above it. */
static bool is_at_goal(Vec3 feet, Vec3 goal) {
    return fabs(feet.x - goal.x) < 0.6 && fabs(feet.z - goal.z) < 0.6 && goal.y - feet.y > -0.75 &&
           goal.y - feet.y < 1.5;
}

int route_find(Router *router, const WorldView *view, Hull hull, Vec3 from, Vec3 goal, int most,
               Route *route) {
    assert(most <= ROUTE_SEARCH_MAX);
    router->view = view;
    router->hull = hull;
    router->goal = goal;
    router->node_count = router->open_count = 0;
    memset(router->slots, 0, sizeof router->slots);
    reach(router, 0, from);

    uint16_t best = 1;
    int searched = 0;
    while (router->open_count && searched < most) {
        uint16_t at = pop(router);
        Node *node = &router->nodes[at];
        if (node->closed) continue;
        node->closed = true;
        searched++;
        bool has_arrived = is_at_goal(node->feet, goal);
        if (has_arrived || vec3_distance(node->feet, goal) < vec3_distance(router->nodes[best].feet, goal))
            best = at;
        if (has_arrived) break;
        expand(router, at);
    }
    trace(router, best, route);
    return searched;
}
