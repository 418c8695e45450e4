#include "server/connection/view_grid.h"

#include <string.h>

enum {
    /* Walking to and fro does not send the same chunks again. It also keeps what is in reach off the grid's
       rim. */
    UNLOAD_MARGIN = CHUNK_EDGE,
    /* Beyond a jump: for the camera on its boom, and for steps that the server has not heard of yet. */
    CAMERA_SLACK = VIEW_SLACK + 6,
};

_Static_assert(VIEW_SLACK + UNLOAD_MARGIN <= VIEW_MARGIN, "a client leaves a server that sends more");
_Static_assert(HOLLOWS_MAX <= 8, "a byte has a bit for each");

static size_t size_of(const ViewGrid *grid) {
    return (size_t)grid->edge * (size_t)grid->edge * (size_t)grid->edge;
}

static bool find_place(const ViewGrid *grid, ChunkPos pos, LocalPos *place) {
    for (int a = 0; a < 3; a++) {
        int32_t offset = pos.axis[a] - grid->corner.axis[a];
        if (offset < 0 || offset >= grid->edge) return false;
        place->axis[a] = (uint8_t)offset;
    }
    return true;
}

bool view_grid_holds(const ViewGrid *grid, ChunkPos pos) {
    LocalPos place;
    return find_place(grid, pos, &place) && grid->held[view_grid_index(grid, place)];
}

bool view_grid_holds_some_of_column(const ViewGrid *grid, ChunkPos column) {
    LocalPos place;
    if (!find_place(grid, (ChunkPos){{column.x, grid->corner.y, column.z}}, &place)) return false;
    const Openings **held = &grid->held[view_grid_index(grid, place)];
    for (int level = grid->edge; level-- > 0;)
        if (held[level]) return true;
    return false;
}

/* Moves the held chunks of another layout into `grid`, if they are near enough, and frees that layout. */
static void carry_over(ViewGrid *grid, const ViewGrid *old, ViewGridDrop *drop, void *context) {
    for (int z = 0, index = 0; z < old->edge; z++)
        for (int x = 0; x < old->edge; x++)
            for (int y = 0; y < old->edge; y++, index++) {
                if (!old->held[index]) continue;
                ChunkPos pos = {{old->corner.x + x, old->corner.y + y, old->corner.z + z}};
                LocalPos place;
                if (!find_place(grid, pos, &place) ||
                    !view_grid_is_within(grid, place, grid->reach + UNLOAD_MARGIN)) {
                    drop(context, pos, old->held[index]);
                    continue;
                }
                grid->held[view_grid_index(grid, place)] = old->held[index];
                grid->seen[view_grid_index(grid, place)] = old->seen[index];
            }
    free(old->held);
    free(old->seen);
    free(old->is_needed);
}

void view_grid_free(ViewGrid *grid, ViewGridDrop *drop, void *context) {
    carry_over(&(ViewGrid){0}, grid, drop, context);
    ARRAY_FREE(grid->spreading);
    ARRAY_FREE(grid->needs);
    *grid = (ViewGrid){0};
}

void view_grid_forget(ViewGrid *grid) {
    memset(grid->seen, 0, size_of(grid));
    memset(grid->is_needed, 0, size_of(grid));
    grid->needs.count = 0;
}

void view_grid_need(ViewGrid *grid, LocalPos place, bool is_column) {
    int index = view_grid_index(grid, place);
    if (!is_column && (grid->held[index] || grid->is_needed[index])) return;
    grid->is_needed[index] |= !is_column;
    Need need = {(float)(grid->gaps[0][place.x] + grid->gaps[1][place.y] + grid->gaps[2][place.z]), place,
                 is_column};
    size_t at = grid->needs.count;
    ARRAY_PUSH(grid->needs, need);
    Need *heap = grid->needs.items;
    for (; at && heap[(at - 1) / 2].distance_squared > need.distance_squared; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = need;
}

Need view_grid_take_need(ViewGrid *grid) {
    Need *heap = grid->needs.items, nearest = heap[0], last = heap[--grid->needs.count];
    size_t at = 0;
    for (size_t child = 1; child < grid->needs.count; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < grid->needs.count && heap[child + 1].distance_squared < heap[child].distance_squared;
        if (heap[child].distance_squared >= last.distance_squared) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return nearest;
}

static LocalPos place_beside(LocalPos place, int face) {
    place.axis[face / 2] = (uint8_t)(place.axis[face / 2] + (face % 2 ? 1 : -1));
    return place;
}

static void see(ViewGrid *grid, LocalPos place, unsigned hollows) {
    uint8_t *seen = &grid->seen[view_grid_index(grid, place)];
    if (!(hollows & ~(unsigned)*seen)) return;
    *seen |= (uint8_t)hollows;
    ARRAY_PUSH(grid->spreading, place);
}

/* Lets what is seen of one chunk out through a face. */
static inline void pass(ViewGrid *grid, LocalPos from, int face) {
    int axis = face / 2;
    if (face % 2 ? from.axis[axis] < grid->eyes.min.axis[axis] : from.axis[axis] > grid->eyes.max.axis[axis])
        return;
    LocalPos to = place_beside(from, face);
    if (!view_grid_is_within(grid, to, grid->reach)) return;
    int index = view_grid_index(grid, from);
    uint64_t window = 0;
    for (unsigned left = grid->seen[index]; left; left &= left - 1)
        window |= grid->held[index]->hollows[__builtin_ctz(left)].faces[face];
    if (!window) return;
    const Openings *beyond = grid->held[view_grid_index(grid, to)];
    unsigned entered = 0;
    for (int i = 0; beyond && i < beyond->count; i++)
        entered |= (unsigned)!!(beyond->hollows[i].faces[face ^ 1] & window) << i;
    if (beyond) see(grid, to, entered);
    else view_grid_need(grid, to, false);
}

static void spread(ViewGrid *grid) {
    while (grid->spreading.count) {
        LocalPos from = grid->spreading.items[--grid->spreading.count];
#pragma GCC unroll 6
        for (int face = 0; face < FACE_COUNT; face++) pass(grid, from, face);
    }
}

bool view_grid_look(ViewGrid *grid, BlockPos eyes) {
    LocalPos place;
    const Openings *openings =
        find_place(grid, block_chunk(eyes), &place) ? grid->held[view_grid_index(grid, place)] : NULL;
    if (!openings) return false;
    uint64_t room = openings_room(block_local(eyes));
    unsigned hollows = 0;
    for (int i = 0; i < openings->count; i++) hollows |= (unsigned)!!(openings->hollows[i].rooms & room) << i;
    see(grid, place, hollows);
    spread(grid);
    return true;
}

static void let_in(ViewGrid *grid, LocalPos place) {
    for (int face = 0; face < FACE_COUNT; face++) pass(grid, place_beside(place, face), face ^ 1);
    spread(grid);
}

void view_grid_hold(ViewGrid *grid, LocalPos place, const Openings *openings) {
    grid->held[view_grid_index(grid, place)] = openings;
    let_in(grid, place);
}

void view_grid_reopen(ViewGrid *grid, const ChunkPos *chunks, size_t count) {
    LocalPos place;
    /* Their hollows are numbered anew, so all bits go before sight spreads from any. */
    for (size_t i = 0; i < count; i++)
        if (find_place(grid, chunks[i], &place)) grid->seen[view_grid_index(grid, place)] = 0;
    for (size_t i = 0; i < count; i++)
        if (find_place(grid, chunks[i], &place) && view_grid_is_within(grid, place, grid->reach))
            let_in(grid, place);
}

static void measure_gaps(ViewGrid *grid) {
    for (int a = 0; a < 3; a++)
        for (int i = 0; i < grid->edge; i++)
            grid->gaps[a][i] = chunk_gap_squared(grid->corner.axis[a] + i, grid->anchor.axis[a]);
}

static void lay_out(ViewGrid *grid, Vec3 anchor, int view_distance) {
    int radius = (view_distance + VIEW_SLACK + UNLOAD_MARGIN) / CHUNK_EDGE + 1;
    grid->anchor = anchor;
    grid->reach = view_distance + VIEW_SLACK;
    grid->edge = 2 * radius + 1;
    ChunkPos centre = block_chunk(block_at(anchor));
    ChunkBox eyes = box_chunks(box_around(block_at(body_eyes(anchor)), CAMERA_SLACK));
    for (int a = 0; a < 3; a++) {
        grid->corner.axis[a] = centre.axis[a] - radius;
        grid->eyes.min.axis[a] = (uint8_t)(eyes.min.axis[a] - grid->corner.axis[a]);
        grid->eyes.max.axis[a] = (uint8_t)(eyes.max.axis[a] - grid->corner.axis[a]);
    }
    measure_gaps(grid);
    grid->held = mem_alloc(size_of(grid) * sizeof(const Openings *));
    grid->seen = mem_alloc(size_of(grid));
    grid->is_needed = mem_alloc(size_of(grid));
}

/* What was seen from some chunks holds for as long as the camera keeps to them. */
static bool keep_eyes(ViewGrid *grid, const ViewGrid *old) {
    LocalBox eyes;
    if (!old->edge || !find_place(grid, view_grid_pos(old, old->eyes.min), &eyes.min) ||
        !find_place(grid, view_grid_pos(old, old->eyes.max), &eyes.max) ||
        !local_box_contains(eyes, grid->eyes.min) || !local_box_contains(eyes, grid->eyes.max))
        return false;
    grid->eyes = eyes;
    return true;
}

/* Lets sight into the chunks that were out of reach before. */
static void see_farther(ViewGrid *grid, ViewGrid *old) {
    old->corner = grid->corner;
    old->edge = grid->edge;
    measure_gaps(old);
    const uint8_t last = (uint8_t)(grid->edge - 2);
    const LocalBox inner = {{{1, 1, 1}}, {{last, last, last}}};
    FOR_BOX (LocalPos, place, inner)
        if (view_grid_is_within(grid, place, grid->reach) && !view_grid_is_within(old, place, old->reach))
            let_in(grid, place);
}

void view_grid_move(ViewGrid *grid, Vec3 anchor, int view_distance, bool keeps_sight, ViewGridDrop *drop,
                    void *context) {
    ViewGrid old = *grid;
    lay_out(grid, anchor, view_distance);
    carry_over(grid, &old, drop, context);
    if (keeps_sight && keep_eyes(grid, &old)) see_farther(grid, &old);
    else view_grid_forget(grid);
}
