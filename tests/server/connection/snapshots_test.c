/* Snapshots go from the server's code to the client's over a link that loses, repeats and reorders them. */
#include "server/connection/snapshots.h"
#include "support/box_world.h"
#include "support/test.h"

enum { VIEW = 128, CROWD_MAX = 1200, TICKS_KEPT = 64 };

typedef struct Flight {
    uint32_t arrives_at;
    Buffer packet; /* Empty for a receipt. */
    PoseReceipt receipt;
} Flight;

/* A game of nothing but players, of whom the first is the viewer. */
static struct {
    Game game;
    GridFinds near;
    Player players[CROWD_MAX];
    EntityState past[TICKS_KEPT][CROWD_MAX]; /* By tick and seat. */
    Random random;
    Snapshots snapshots;
    Viewer viewer;
    PoseHistory history;

    double loss;
    int delay_ticks_max;
    ARRAY(Flight) flights;
    size_t bytes, entries, packets;
    bool was_partial;
    int times_heard[CROWD_MAX];
} rig;

/* An id tells the seat. */
static void put_in_seat(uint32_t seat, Vec3 feet) {
    Player *player = &rig.players[seat];
    player->id = player->id ? player->id + CROWD_MAX : CROWD_MAX + seat;
    player->seat = seat;
    player->epoch = 1;
    player->body.position = feet;
    game_note_move(&rig.game, player);
}

static Vec3 somewhere_near(Vec3 centre, double range) {
    for (int a = 0; a < 3; a++) centre.axis[a] += (2 * random_unit(&rig.random) - 1) * range;
    return centre;
}

/* They stand ever further from the viewer. */
static void start(size_t count, Vec3 centre) {
    rig.game.bodies.edge = 64;
    rig.game.near = &rig.near;
    rig.random.state = 5;
    for (uint32_t seat = 0; seat < count; seat++) {
        ARRAY_PUSH(rig.game.seats, &rig.players[seat]);
        put_in_seat(seat, vec3_add(centre, vec3_scale(view_direction(seat * 137.5, 0), 3 * sqrt(seat))));
    }
}

static void end(void) {
    for (size_t seat = 0; seat < rig.game.seats.count; seat++)
        grid_remove(&rig.game.bodies, &rig.players[seat].spot);
    for (size_t i = 0; i < rig.flights.count; i++) buffer_free(&rig.flights.items[i].packet);
    grid_free(&rig.game.bodies);
    ARRAY_FREE(rig.game.seats);
    ARRAY_FREE(rig.near);
    ARRAY_FREE(rig.flights);
    snapshots_free(&rig.snapshots);
    viewer_free(&rig.viewer);
    pose_history_free(&rig.history);
}

static bool happens(double chance) { return random_unit(&rig.random) < chance; }

static void launch(const Message *snapshot, PoseReceipt receipt) {
    for (int copies = happens(rig.loss) ? 0 : 1 + happens(rig.loss / 2); copies > 0; copies--) {
        Flight flight = {rig.game.tick + (uint32_t)random_between(&rig.random, 0, rig.delay_ticks_max),
                         .receipt = receipt};
        if (snapshot) message_encode(snapshot, &flight.packet);
        ARRAY_PUSH(rig.flights, flight);
    }
}

static void send_snapshot(void *context, const Message *snapshot) {
    (void)context;
    rig.packets++;
    launch(snapshot, (PoseReceipt){0});
}

static void check_state(const EntityState *heard, uint32_t tick) {
    const EntityState *truth = &rig.past[tick % TICKS_KEPT][heard->id % CROWD_MAX];
    REQUIRE(heard->id == truth->id && heard->id % CROWD_MAX != 0 && heard->clock == truth->clock);
    for (int a = 0; a < 3; a++) REQUIRE(fabs(heard->position.axis[a] - truth->position.axis[a]) <= 1.0 / 512);
    REQUIRE(abs((int16_t)(heard->stance.yaw - truth->stance.yaw)) <= 8 &&
            abs((int16_t)(heard->stance.pitch - truth->stance.pitch)) <= 8);
    REQUIRE(heard->stance.keys == truth->stance.keys && heard->swings == truth->swings &&
            heard->dead == truth->dead);
    REQUIRE(heard->held == truth->held && !memcmp(heard->worn, truth->worn, sizeof heard->worn));
    REQUIRE(heard->dig.active == truth->dig.active &&
            (!heard->dig.active || block_equal(heard->dig.block, truth->dig.block)));
}

static void take_snapshot(Span packet) {
    static PoseNews news;
    Message message;
    REQUIRE_OK(message_decode(packet, FROM_SERVER, CHANNEL_MOTION, PHASE_PLAYING, &message, &error));
    REQUIRE_OK(pose_history_read(&rig.history, &message.snapshot, &news, &error));
    for (size_t i = 0; i < news.count; i++) {
        check_state(&news.players[i], message.snapshot.tick);
        rig.times_heard[news.players[i].id % CROWD_MAX]++;
    }
    rig.bytes += message.snapshot.poses.size;
    rig.entries += news.count;
    rig.was_partial = news.is_partial;
}

static void land_flights(void) {
    for (size_t i = 0; i < rig.flights.count;) {
        Flight flight = rig.flights.items[i];
        if (flight.arrives_at > rig.game.tick) {
            i++;
            continue;
        }
        if (flight.packet.size) take_snapshot(buffer_span(&flight.packet));
        else rig.viewer.heard = flight.receipt;
        buffer_free(&flight.packet);
        ARRAY_REMOVE(rig.flights, i, 1);
    }
}

static void send_to_viewer(bool is_aside) {
    snapshots_send(&rig.snapshots, &rig.game, &rig.viewer,
                   (SnapshotOrder){rig.players, VIEW, is_aside, send_snapshot, NULL});
    land_flights();
}

static void run_tick(void) {
    rig.game.tick++;
    for (size_t seat = 0; seat < rig.game.seats.count; seat++) {
        Player *player = &rig.players[seat];
        const Bag *bag = &player->character.bag;
        player->clock += 3;
        game_note_move(&rig.game, player);
        EntityState *state = &rig.past[rig.game.tick % TICKS_KEPT][seat];
        *state = (EntityState){player->id,
                               player->clock,
                               0,
                               player->body.position,
                               player->stance,
                               bag->slots[bag_main_hand(bag)].item,
                               .dead = !player->character.health,
                               .swings = player->swings,
                               .dig = player->dig};
        for (int i = 0; i < WORN_SLOTS; i++) state->worn[i] = bag->slots[PLACE_OFF_HAND + i].item;
    }
    snapshots_capture(&rig.snapshots, &rig.game);
    send_to_viewer(false);
    launch(NULL, pose_history_receipt(&rig.history));
    land_flights();
}

static void do_anything(Player *player, Vec3 centre) {
    Random *random = &rig.random;
    player->body.position = somewhere_near(player->body.position, happens(0.9) ? 0.3 : 3);
    player->clock = (uint16_t)(player->clock + random_between(random, -3, happens(0.95) ? 3 : 20));
    if (happens(0.01)) player->body.position = somewhere_near(centre, VIEW);
    if (happens(0.01)) put_in_seat(player->seat, player->body.position);
    if (happens(0.3))
        player->stance =
            (MoveInput){(uint8_t)random_next(random), (Angle)random_next(random), (Angle)random_next(random)};
    if (happens(0.05))
        player->character.bag.slots[random_between(random, PLACE_HOTBAR, CARRIED_SLOTS - 1)].item =
            (ItemId)random_next(random);
    player->character.health = !happens(0.02);
    player->swings = (uint8_t)(player->swings + happens(0.1));
    player->dig = (DigMessage){happens(0.1), block_at(somewhere_near(player->body.position, 2))};
}

static void check_bad_link(Vec3 centre) {
    start(300, centre);
    for (int tick = 0; tick < 400; tick++) {
        /* It has good and bad spells, and one in which nothing arrives for longer than lists are kept. */
        rig.loss = tick >= 200 && tick < 220 ? 1 : tick % 100 < 50 ? 0.3 : 0.05;
        rig.delay_ticks_max = tick < 300 ? 2 : 20;
        for (size_t seat = 0; seat < rig.game.seats.count; seat++) do_anything(&rig.players[seat], centre);
        if (tick % 10 == 0) rig.players[0].body.position = centre;
        run_tick();
        if (happens(0.05)) send_to_viewer(true);
    }
    REQUIRE(rig.entries > 20000);
    end();
}

TEST(every_pose_that_arrives_is_right_whatever_was_lost_repeated_or_reordered) { check_bad_link((Vec3){0}); }

/* At 2^24 blocks a pose's place wraps. */
TEST(so_it_is_far_from_the_origin) { check_bad_link(POINT(1 << 24, -(1 << 23), 1000 - WORLD_LIMIT)); }

static double bytes_for_each_walker(int ticks) {
    rig.bytes = rig.entries = 0;
    while (ticks-- > 0) {
        for (size_t seat = 0; seat < rig.game.seats.count; seat++) rig.players[seat].body.position.x += 0.225;
        run_tick();
    }
    return (double)rig.bytes / (double)rig.entries;
}

TEST(a_walker_takes_seven_bytes_once_a_list_is_acknowledged) {
    start(40, (Vec3){0});
    REQUIRE(bytes_for_each_walker(1) > 14);
    REQUIRE(bytes_for_each_walker(40) < 7.1);
    rig.loss = 0.2;
    REQUIRE(bytes_for_each_walker(40) < 7.2);
    end();
}

TEST(a_few_players_are_in_every_snapshot_while_they_are_in_view) {
    start(SNAPSHOT_NEAREST, (Vec3){0});
    rig.players[5].body.position = POINT(0, VIEW + 1, 0);
    for (int tick = 0; tick < 20; tick++) run_tick();
    for (int seat = 1; seat < SNAPSHOT_NEAREST; seat++)
        REQUIRE(rig.times_heard[seat] == (seat == 5 ? 0 : 20));
    REQUIRE(!rig.was_partial);
    end();
}

TEST(in_a_crowd_the_nearest_are_in_every_snapshot_and_the_rest_take_turns) {
    enum { TICKS = 32 };
    static const struct {
        int first, last, times;
    } RINGS[] = {{1, 56, TICKS},
                 {72, 170, TICKS / 2},
                 {215, 400, TICKS / 4},
                 {500, 900, TICKS / 8},
                 {1160, CROWD_MAX - 1, 0}};
    start(CROWD_MAX, (Vec3){0});
    bytes_for_each_walker(TICKS);
    memset(rig.times_heard, 0, sizeof rig.times_heard);
    rig.packets = 0;
    bytes_for_each_walker(TICKS);
    for (size_t i = 0; i < COUNT_OF(RINGS); i++)
        for (int seat = RINGS[i].first; seat <= RINGS[i].last; seat++)
            ck_assert_int_eq(rig.times_heard[seat], RINGS[i].times);
    REQUIRE(rig.was_partial && rig.packets <= (size_t)2 * TICKS);

    rig.entries = 0;
    send_to_viewer(true);
    ck_assert_uint_eq(rig.entries, SNAPSHOT_PLAYERS_MAX);
    end();
}

TEST(a_client_that_acknowledges_nothing_still_gets_the_nearest_within_the_limit) {
    start(CROWD_MAX, (Vec3){0});
    for (int tick = 0; tick < 10; tick++) {
        run_tick();
        viewer_free(&rig.viewer);
    }
    REQUIRE(rig.packets == (size_t)10 * POSE_PARTS_MAX);
    for (int seat = 1; seat <= SNAPSHOT_NEAREST; seat++) REQUIRE(rig.times_heard[seat] == 10);
    end();
}

TEST(a_list_that_is_cut_short_or_refers_to_nothing_is_refused) {
    static PoseNews news;
    PackedPose pose = pose_of(
        &(EntityState){.id = 1, .position = POINT(-VIEW_DISTANCE_MAX, 0, VIEW_DISTANCE_MAX + 1), .held = 9});
    PoseList list;
    pose_list_start(&list, AT(0, 0, 0));
    REQUIRE(pose_list_add(&list, &pose, (PoseBase){0}, 0));
    SnapshotMessage snapshot = {.tick = 5, .poses = pose_list_finish(&list, (PoseHeading){.is_last = true})};
    REQUIRE_OK(pose_history_read(&rig.history, &snapshot, &news, &error));
    REQUIRE(news.count == 1 && news.players[0].position.z == VIEW_DISTANCE_MAX + 1);
    while (--snapshot.poses.size > 1)
        REQUIRE_ERROR(pose_history_read(&rig.history, &snapshot, &news, &error), "malformed");

    static const struct {
        unsigned age, index;
        bool is_held;
    } BASES[] = {{1, 0, true}, {1, 1, false}, {2, 0, false}};
    for (size_t i = 0; i < COUNT_OF(BASES); i++) {
        pose_list_start(&list, AT(0, 0, 0));
        REQUIRE(pose_list_add(&list, &pose, (PoseBase){&pose, BASES[i].age, BASES[i].index}, 0));
        snapshot = (SnapshotMessage){.tick = 6, .poses = pose_list_finish(&list, (PoseHeading){0})};
        REQUIRE(pose_history_read(&rig.history, &snapshot, &news, &(Error){""}) == BASES[i].is_held);
    }
    pose_history_free(&rig.history);
}
