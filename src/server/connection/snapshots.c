#include "server/connection/snapshots.h"
#include "common/base/expect.h"

/* Distances are sorted into bands, eight for each doubling of their square. */
enum { BAND_SHIFT = 20, BAND_COUNT = 8 * 22 };

_Static_assert(VIEW_DISTANCE_MAX *VIEW_DISTANCE_MAX < 1 << (BAND_COUNT / 8 - 1), "every distance has a band");

static PackedPose pose_of_player(const Player *player) {
    const Bag *bag = &player->character.bag;
    EntityState state = {.id = player->id,
                         .clock = player->clock,
                         .position = player->body.position,
                         .stance = player->stance,
                         .held = bag->slots[bag_main_hand(bag)].item,
                         .dead = !player->character.health,
                         .swings = player->swings,
                         .dig = player->dig};
    for (int i = 0; i < WORN_SLOTS; i++) state.worn[i] = bag->slots[PLACE_OFF_HAND + i].item;
    state.dig.active = state.dig.active && edit_in_reach(state.position, state.dig.block);
    return pose_of(&state);
}

void snapshots_capture(Snapshots *snapshots, const Game *game) {
    SeatedPoses *poses = &snapshots->poses[game->tick % POSE_TICKS_KEPT];
    ARRAY_RESERVE(*poses, game->seats.count);
    poses->count = game->seats.count;
    for (size_t seat = 0; seat < poses->count; seat++) {
        const Player *player = game->seats.items[seat];
        poses->items[seat] = player && player_is_embodied(player) ? pose_of_player(player) : (PackedPose){0};
    }
}

/* The bits of a float rise with it, nearly as its logarithm does. */
static size_t band_of(const GridFind *find) {
    union {
        float number;
        uint32_t bits;
    } one = {1}, pun = {find->distance_squared + 1};
    return (pun.bits - one.bits) >> BAND_SHIFT;
}

/* Puts the nearest first, to within a twentieth of their distance. A few need no order. */
static const GridFinds *rank(Snapshots *snapshots, const GridFinds *finds) {
    if (finds->count <= SNAPSHOT_NEAREST) return finds;
    uint32_t starts[BAND_COUNT + 1] = {0};
    for (size_t i = 0; i < finds->count; i++) starts[band_of(&finds->items[i]) + 1]++;
    for (size_t band = 0; band < BAND_COUNT; band++) starts[band + 1] += starts[band];
    GridFinds *ranked = &snapshots->ranked;
    ARRAY_RESERVE(*ranked, finds->count);
    ranked->count = finds->count;
    for (size_t i = 0; i < finds->count; i++)
        ranked->items[starts[band_of(&finds->items[i])]++] = finds->items[i];
    return ranked;
}

static unsigned rarity_at(size_t place) {
    unsigned rarity = 0;
    while (rarity < POSE_RARITY_MAX && place / SNAPSHOT_NEAREST >= (2U << rarity) - 1) rarity++;
    return rarity;
}

/* Seats spread the turns evenly. The client was told how soon the next would come, and that is kept to. */
static bool is_due(const Viewer *viewer, uint32_t seat, unsigned rarity) {
    const SeatRecord *record = &viewer->seats.items[seat];
    unsigned interval = 1U << MIN(rarity, record->rarity);
    return ((viewer->round + seat) & (interval - 1)) == 0 ||
           (uint8_t)(viewer->round - record->listed_in_round) > interval;
}

static PoseBase base_for(const Snapshots *snapshots, uint32_t tick, const SeatRecord *record, uint32_t seat,
                         PlayerId id) {
    uint32_t age = tick - record->base_tick;
    if (!record->base_tick || !age || age >= POSE_TICKS_KEPT) return (PoseBase){0};
    const PackedPose *pose = &snapshots->poses[record->base_tick % POSE_TICKS_KEPT].items[seat];
    return pose->id == id ? (PoseBase){pose, age, record->base_index} : (PoseBase){0};
}

/* The snapshots of one order. */
typedef struct Dispatch {
    const SnapshotOrder *order;
    uint32_t tick;
    PoseHeading heading;
    PoseList list;
} Dispatch;

static void send_part(Dispatch *dispatch) {
    const Player *player = dispatch->order->player;
    Message message;
    message.type = MSG_SNAPSHOT;
    message.snapshot = (SnapshotMessage){dispatch->tick, player->epoch, player->steps_done, player->body,
                                         pose_list_finish(&dispatch->list, dispatch->heading)};
    dispatch->order->send(dispatch->order->context, &message);
}

/* Returns false if this tick has no room for more. */
static bool add(Dispatch *dispatch, const PackedPose *pose, PoseBase base, unsigned rarity) {
    if (pose_list_add(&dispatch->list, pose, base, rarity)) return true;
    dispatch->heading.is_partial = true;
    if (!dispatch->heading.is_aside && dispatch->heading.part + 1 == POSE_PARTS_MAX) return false;
    send_part(dispatch);
    dispatch->heading.part++;
    pose_list_start(&dispatch->list, dispatch->list.origin);
    return pose_list_add(&dispatch->list, pose, base, rarity);
}

static void list_aside(Dispatch *dispatch, Viewer *viewer, const GridFind *other, unsigned rarity) {
    PackedPose pose = pose_of_player(other->member);
    SeatRecord *record = &viewer->seats.items[other->tag];
    record->rarity = (uint8_t)MIN(rarity, record->rarity);
    add(dispatch, &pose, (PoseBase){0}, rarity);
}

static void list_if_due(Dispatch *dispatch, const Snapshots *snapshots, Viewer *viewer, uint32_t seat,
                        unsigned rarity) {
    size_t slot = dispatch->tick % POSE_TICKS_KEPT;
    const PackedPose *pose = &snapshots->poses[slot].items[seat];
    SeatRecord *record = &viewer->seats.items[seat];
    if (!is_due(viewer, seat, rarity) ||
        !add(dispatch, pose, base_for(snapshots, dispatch->tick, record, seat, pose->id), rarity)) {
        dispatch->heading.is_partial = true;
        return;
    }
    record->listed_in_round = viewer->round;
    record->rarity = (uint8_t)rarity;
    ARRAY_PUSH(viewer->sent[slot].seats, (uint16_t)seat);
}

static void take_receipt(Viewer *viewer) {
    PoseReceipt receipt = viewer->heard;
    for (uint32_t age = 0; age < POSE_TICKS_KEPT; age++) {
        uint32_t tick = receipt.tick - age;
        SentLists *sent = &viewer->sent[tick % POSE_TICKS_KEPT];
        if (!(receipt.ages >> age & 1) || sent->tick != tick) continue;
        for (size_t i = 0; i < sent->seats.count; i++) {
            SeatRecord *record = &viewer->seats.items[sent->seats.items[i]];
            if (tick <= record->base_tick) continue;
            record->base_tick = tick;
            record->base_index = (uint16_t)i;
        }
        sent->seats.count = 0;
    }
}

void snapshots_send(Snapshots *snapshots, const Game *game, Viewer *viewer, SnapshotOrder order) {
    while (viewer->seats.count < game->seats.count) ARRAY_PUSH(viewer->seats, (SeatRecord){0});
    mem_expect_line(viewer->sent[viewer->heard.tick % POSE_TICKS_KEPT].seats.items);
    mem_expect_line(viewer->sent[game->tick % POSE_TICKS_KEPT].seats.items);
    Vec3 feet = order.player->body.position;
    const GridFinds *near = rank(snapshots, game_players_near(game, feet, order.view_distance));
    /* These were last touched a tick ago. Asked for together, they come from memory together. */
    for (size_t i = 0; i < MIN(near->count, SNAPSHOT_NEAREST); i++)
        mem_expect_line(&viewer->seats.items[near->items[i].tag]);
    take_receipt(viewer);
    if (!order.is_aside) {
        viewer->round++;
        viewer->sent[game->tick % POSE_TICKS_KEPT].tick = game->tick;
        viewer->sent[game->tick % POSE_TICKS_KEPT].seats.count = 0;
    }
    Dispatch dispatch;
    dispatch.order = &order;
    dispatch.tick = game->tick;
    dispatch.heading =
        (PoseHeading){.is_aside = order.is_aside, .is_busy = game->players.count > SNAPSHOT_BUSY_PLAYERS};
    pose_list_start(&dispatch.list, block_at(feet));
    for (size_t i = 0, place = 0; i < near->count && place < SNAPSHOT_PLAYERS_MAX; i++) {
        const GridFind *other = &near->items[i];
        if (other->member == order.player) continue;
        if (order.is_aside) list_aside(&dispatch, viewer, other, rarity_at(place++));
        else list_if_due(&dispatch, snapshots, viewer, other->tag, rarity_at(place++));
    }
    dispatch.heading.is_last = true;
    send_part(&dispatch);
}

void snapshots_free(Snapshots *snapshots) {
    for (int i = 0; i < POSE_TICKS_KEPT; i++) ARRAY_FREE(snapshots->poses[i]);
    ARRAY_FREE(snapshots->ranked);
}

void viewer_free(Viewer *viewer) {
    ARRAY_FREE(viewer->seats);
    for (int i = 0; i < POSE_TICKS_KEPT; i++) ARRAY_FREE(viewer->sent[i].seats);
}
