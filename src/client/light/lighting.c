#include "client/light/lighting.h"

#include "common/base/clock.h"
#include "common/base/samples.h"
#include "common/base/thread.h"

/* How long arriving chunks are lit before the thread looks for edits again. */
#define SLICE_SECONDS 0.003

/* Owns its chunk reference or its heights. Either is NULL for something that has gone. */
typedef struct Order {
    WorldUpdate update;
    HeldChunk *held;
    SkyHeights *sky;
} Order;

typedef ARRAY(Order) Orders;

typedef struct Delivery {
    ChunkPos pos;
    LightGrid *grid; /* NULL for a chunk that has gone. */
} Delivery;

struct Lighting {
    /* The owner's. */
    ClientWorld *world;
    ChunkMap grids;
    Thread *thread;

    /* The thread's. */
    LightFollower follower;
    LightField *field;
    ARRAY(Order *) backlog;
    ChunkMap backlog_by_pos;
    int settled_distance; /* The world's, as of the orders that have been accepted. */

    Monitor *monitor; /* Guards the rest. */
    Orders inbox;
    int inbox_settled_distance;
    ARRAY(Delivery) outbox;
    bool has_work, is_working, stopping;
};

static void carry_out(Lighting *lighting, Order *order) {
    if (order->update.is_sky) light_field_put_sky(lighting->field, order->update.pos, order->sky);
    else light_field_put(lighting->field, order->update.pos, order->held, order->update.box);
    held_chunk_release(order->held);
    free(order->sky);
}

static void accept(Lighting *lighting, Order *order) {
    ChunkPos pos = order->update.pos;
    Order *earlier = order->update.is_sky ? NULL : chunk_map_get(&lighting->backlog_by_pos, pos);

    bool is_edit = local_box_is_one_cell(order->update.box) && light_field_chunk(lighting->field, pos).held;
    if (earlier) {
        held_chunk_release(earlier->held);
        *earlier = (Order){.update = {.pos = pos, .box = WHOLE_CHUNK}, .held = order->held};
    } else if (order->update.is_sky || is_edit) {
        carry_out(lighting, order);
    } else {
        Order *kept = mem_duplicate(order, sizeof *order);
        ARRAY_PUSH(lighting->backlog, kept);
        chunk_map_put(&lighting->backlog_by_pos, pos, kept);
    }
}

static void work_on_backlog(Lighting *lighting) {
    size_t done = 0;
    for (double until = clock_seconds() + SLICE_SECONDS;
         done < lighting->backlog.count && (!done || clock_seconds() < until);) {
        Order *order = lighting->backlog.items[done++];
        chunk_map_remove(&lighting->backlog_by_pos, order->update.pos);
        carry_out(lighting, order);
        free(order);
    }
    if (done) ARRAY_REMOVE(lighting->backlog, 0, done);
}

/* Returns true if there is more to do. */
static bool work(Lighting *lighting, Orders *orders) {
    for (size_t i = 0; i < orders->count; i++) accept(lighting, &orders->items[i]);
    work_on_backlog(lighting);
    FieldChanges *changes = light_field_changes(lighting->field);
    monitor_enter(lighting->monitor);
    for (size_t i = 0; i < changes->count; i++) {
        ChunkPos pos = changes->items[i].pos;
        ARRAY_PUSH(lighting->outbox,
                   (Delivery){pos, light_grid_retain(light_field_chunk(lighting->field, pos).light)});
    }
    monitor_leave(lighting->monitor);
    const LightFollower *follower = &lighting->follower;
    bool follower_has_more =
        follower->follow && follower->follow(follower->context, lighting->field, changes);
    changes->count = 0;
    return follower_has_more || lighting->backlog.count;
}

static void lighting_main(void *argument) {
    Lighting *lighting = argument;
    monitor_enter(lighting->monitor);
    while (!lighting->stopping) {
        if (!lighting->has_work) {
            monitor_wait(lighting->monitor);
            continue;
        }
        Orders orders = lighting->inbox;
        lighting->inbox = (Orders){0};
        lighting->settled_distance = lighting->inbox_settled_distance;
        lighting->has_work = false;
        lighting->is_working = true;
        monitor_leave(lighting->monitor);
        bool has_more = work(lighting, &orders);
        ARRAY_FREE(orders);
        monitor_enter(lighting->monitor);
        lighting->has_work |= has_more;
        lighting->is_working = false;
        monitor_wake_all(lighting->monitor);
    }
    monitor_leave(lighting->monitor);
}

Lighting *lighting_create(ClientWorld *world, LightFollower follower) {
    Lighting *lighting = mem_alloc(sizeof *lighting);
    *lighting = (Lighting){.world = world,
                           .follower = follower,
                           .field = light_field_create(client_world_lend_registry(world)),
                           .monitor = monitor_create()};
    world->tracks_updates = true;
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&world->columns, &cursor));)
        ARRAY_PUSH(world->updates, (WorldUpdate){.pos = slot->pos, .is_sky = true});
    for (size_t cursor = 0; (slot = chunk_map_next(&world->chunks, &cursor));)
        ARRAY_PUSH(world->updates, (WorldUpdate){.pos = slot->pos, .box = WHOLE_CHUNK});
    lighting->thread = thread_start(lighting_main, lighting);
    return lighting;
}

typedef struct RankedUpdate {
    double distance; /* First, for sorting. */
    WorldUpdate update;
} RankedUpdate;

void lighting_begin_near(Lighting *lighting, Vec3 viewer) {
    ClientWorld *world = lighting->world;
    RankedUpdate *ranked = mem_alloc((world->updates.count + 1) * sizeof *ranked);
    for (size_t i = 0; i < world->updates.count; i++) {
        WorldUpdate update = world->updates.items[i];
        ranked[i] = (RankedUpdate){update.is_sky ? -1 : chunk_distance(update.pos, viewer), update};
    }
    qsort(ranked, world->updates.count, sizeof *ranked, samples_ascending);
    for (size_t i = 0; i < world->updates.count; i++) world->updates.items[i] = ranked[i].update;
    free(ranked);
}

static void take_deliveries(Lighting *lighting) {
    for (size_t i = 0; i < lighting->outbox.count; i++) {
        Delivery delivery = lighting->outbox.items[i];
        light_grid_release(chunk_map_remove(&lighting->grids, delivery.pos));
        if (delivery.grid) chunk_map_put(&lighting->grids, delivery.pos, delivery.grid);
    }
    lighting->outbox.count = 0;
}

void lighting_destroy(Lighting *lighting) {
    if (!lighting) return;
    monitor_enter(lighting->monitor);
    lighting->stopping = true;
    monitor_wake_all(lighting->monitor);
    monitor_leave(lighting->monitor);
    thread_join(lighting->thread);

    take_deliveries(lighting);
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&lighting->grids, &cursor));)
        light_grid_release(slot->value);
    for (size_t i = 0; i < lighting->backlog.count; i++) {
        ARRAY_PUSH(lighting->inbox, *lighting->backlog.items[i]);
        free(lighting->backlog.items[i]);
    }
    for (size_t i = 0; i < lighting->inbox.count; i++) {
        held_chunk_release(lighting->inbox.items[i].held);
        free(lighting->inbox.items[i].sky);
    }
    lighting->world->tracks_updates = false;
    lighting->world->updates.count = 0;
    light_field_destroy(lighting->field);
    client_world_end_loan(lighting->world);
    chunk_map_free(&lighting->grids);
    chunk_map_free(&lighting->backlog_by_pos);
    ARRAY_FREE(lighting->backlog);
    ARRAY_FREE(lighting->inbox);
    ARRAY_FREE(lighting->outbox);
    monitor_destroy(lighting->monitor);
    free(lighting);
}

static Order order_for(const ClientWorld *world, WorldUpdate update) {
    if (!update.is_sky)
        return (Order){update, .held = held_chunk_retain(chunk_map_get(&world->chunks, update.pos))};
    const HeldColumn *column = chunk_map_get(&world->columns, update.pos);
    return (Order){update, .sky = column ? mem_duplicate(&column->sky, sizeof column->sky) : NULL};
}

void lighting_update(Lighting *lighting) {
    ClientWorld *world = lighting->world;
    monitor_enter(lighting->monitor);
    for (size_t i = 0; i < world->updates.count; i++)
        ARRAY_PUSH(lighting->inbox, order_for(world, world->updates.items[i]));
    bool has_news = world->updates.count || lighting->inbox_settled_distance != world->settled_distance;
    lighting->inbox_settled_distance = world->settled_distance;
    take_deliveries(lighting);
    monitor_leave(lighting->monitor);
    if (has_news) lighting_wake(lighting);
    world->updates.count = 0;
}

void lighting_wake(Lighting *lighting) {
    monitor_enter(lighting->monitor);
    lighting->has_work = true;
    monitor_wake_all(lighting->monitor);
    monitor_leave(lighting->monitor);
}

void lighting_finish(Lighting *lighting, double seconds) {
    double deadline = clock_seconds() + seconds;
    lighting_update(lighting);
    monitor_enter(lighting->monitor);
    while ((lighting->has_work || lighting->is_working) && clock_seconds() < deadline)
        monitor_wait_for(lighting->monitor, MIN(deadline - clock_seconds(), 1));
    take_deliveries(lighting);
    monitor_leave(lighting->monitor);
}

bool lighting_is_idle(Lighting *lighting) {
    monitor_enter(lighting->monitor);
    bool is_idle = !lighting->has_work && !lighting->is_working;
    monitor_leave(lighting->monitor);
    return is_idle;
}

bool lighting_expects(const Lighting *lighting, ChunkPos pos, double distance) {
    const Order *order = chunk_map_get(&lighting->backlog_by_pos, pos);
    return order ? order->held != NULL : distance >= lighting->settled_distance;
}

Light lighting_at(const Lighting *lighting, BlockPos block) {
    const LightGrid *grid = chunk_map_get(&lighting->grids, block_chunk(block));
    LocalPos pos = block_local(block);
    return grid ? light_grid_at(grid, cell_index(pos.x, pos.y, pos.z)) : LIGHT_MAX;
}
