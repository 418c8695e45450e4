#include "common/protocol/pose_list.h"

#include "common/base/expect.h"

#include <assert.h>
#include <string.h>

enum {
    UNITS_PER_BLOCK = 256,
    OFFSET_LIMIT = 2 * VIEW_DISTANCE_MAX * UNITS_PER_BLOCK,
    STEPS_PER_TICK = STEPS_PER_SECOND / TICKS_PER_SECOND,
    ANGLE_BITS = 12,

    HEADING_PART = 3,
    HEADING_LAST = 4,
    HEADING_PARTIAL = 8,
    HEADING_ASIDE = 16,
    HEADING_BUSY = 32,

    /* An entry starts with its age, index, rarity, groups of details and size of motion, in this order. */
    HEAD_SIZE = 3,
    INDEX_SHIFT = 4,
    RARITY_SHIFT = 16,
    GROUPS_SHIFT = 18,
    MOTION_SHIFT = 21,
    INDEX_LIMIT = 1 << (RARITY_SHIFT - INDEX_SHIFT),
    /* An id and a clock, for a pose that has no base. */
    INTRODUCTION_SIZE = 6,
    CLOCK_BITS = 4,
    MOTION_SIZE_MAX = 8,
    ENTRY_SIZE_MAX = HEAD_SIZE + INTRODUCTION_SIZE + MOTION_SIZE_MAX + POSE_DETAIL_BYTES,

    /* Details that change together are sent together. */
    STANCE_AT = 0,
    HANDS_AT = 4,
    GEAR_AT = 9,
    GROUP_COUNT = 3,
    HANDS_DEAD = 1,
    HANDS_DIGGING = 2,
};

static const size_t GROUP_STARTS[GROUP_COUNT + 1] = {STANCE_AT, HANDS_AT, GEAR_AT, POSE_DETAIL_BYTES};

_Static_assert(GEAR_AT + 2 * (1 + WORN_SLOTS) == POSE_DETAIL_BYTES, "the gear is the last of the details");
_Static_assert(POSE_TICKS_KEPT == 1 << INDEX_SHIFT, "an age fills its bits");
_Static_assert(POSE_PARTS_MAX *POSES_PER_LIST_MAX <= INDEX_LIMIT, "an index fits its bits");

static uint8_t *store(uint8_t *out, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) out[i] = (uint8_t)(value >> 8 * i);
    return out + size;
}

static uint64_t load(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static uint32_t coarse_angle(Angle angle) {
    return (uint32_t)(Angle)(angle + (1 << (15 - ANGLE_BITS))) >> (16 - ANGLE_BITS);
}

PackedPose pose_of(const EntityState *state) {
    PackedPose pose = {.id = state->id, .clock = state->clock};
    uint8_t *stance = pose.details + STANCE_AT, *hands = pose.details + HANDS_AT;
    for (int a = 0; a < 3; a++) {
        pose.place[a] = (uint32_t)(int64_t)floor(state->position.axis[a] * UNITS_PER_BLOCK + 0.5);
        hands[2 + a] = state->dig.active ? (uint8_t)state->dig.block.axis[a] : 0;
    }
    stance[0] = state->stance.keys;
    store(stance + 1, coarse_angle(state->stance.yaw) | coarse_angle(state->stance.pitch) << ANGLE_BITS, 3);
    hands[0] = state->swings;
    hands[1] = (uint8_t)(state->dead * HANDS_DEAD | state->dig.active * HANDS_DIGGING);
    uint8_t *gear = store(pose.details + GEAR_AT, state->held, 2);
    for (int i = 0; i < WORN_SLOTS; i++) gear = store(gear, state->worn[i], 2);
    return pose;
}

static PackedPose blank_pose(BlockPos origin) {
    PackedPose pose = {0};
    for (int a = 0; a < 3; a++) pose.place[a] = (uint32_t)origin.axis[a] * UNITS_PER_BLOCK;
    return pose;
}

/* Returns false if the pose is too far from the origin. */
static bool find_state(const PackedPose *pose, BlockPos origin, EntityState *state) {
    const uint8_t *stance = pose->details + STANCE_AT, *hands = pose->details + HANDS_AT,
                  *gear = pose->details + GEAR_AT;
    uint64_t angles = load(stance + 1, 3);
    *state = (EntityState){.id = pose->id,
                           .clock = pose->clock,
                           .stance = {stance[0], (Angle)(angles << (16 - ANGLE_BITS)),
                                      (Angle)(angles >> ANGLE_BITS << (16 - ANGLE_BITS))},
                           .held = (ItemId)load(gear, 2),
                           .dead = hands[1] & HANDS_DEAD,
                           .swings = hands[0],
                           .dig.active = hands[1] & HANDS_DIGGING};
    for (size_t i = 0; i < WORN_SLOTS; i++) state->worn[i] = (ItemId)load(gear + 2 * (1 + i), 2);
    for (int a = 0; a < 3; a++) {
        int32_t offset = (int32_t)(pose->place[a] - (uint32_t)origin.axis[a] * UNITS_PER_BLOCK);
        if (offset < -OFFSET_LIMIT || offset > OFFSET_LIMIT) return false;
        state->position.axis[a] = origin.axis[a] + (double)offset / UNITS_PER_BLOCK;
        if (!state->dig.active) continue;
        int32_t block = origin.axis[a] + offset / UNITS_PER_BLOCK;
        state->dig.block.axis[a] = block + (int8_t)(uint8_t)(hands[2 + a] - (uint32_t)block);
    }
    return true;
}

static unsigned bits_per_axis(size_t motion_size) { return (unsigned)(8 * motion_size - CLOCK_BITS) / 3; }

/* Packs the way from one pose to another into as few bytes as it can. Returns 0 if it does not fit. */
static size_t pack_motion(const PackedPose *from, const PackedPose *to, unsigned age, uint64_t *motion) {
    uint32_t moves[3],
        lateness = zigzag_encode((uint32_t)(int16_t)(to->clock - from->clock - age * STEPS_PER_TICK));
    for (int a = 0; a < 3; a++) moves[a] = zigzag_encode(to->place[a] - from->place[a]);
    unsigned needed = 32 - (unsigned)__builtin_clz(moves[0] | moves[1] | moves[2] | 1);
    size_t size = (3 * needed + CLOCK_BITS + 7) / 8;
    if (size > MOTION_SIZE_MAX || lateness >> CLOCK_BITS) return 0;
    *motion = lateness;
    for (unsigned a = 0; a < 3; a++) *motion |= (uint64_t)moves[a] << (CLOCK_BITS + a * bits_per_axis(size));
    return size;
}

static void apply_motion(PackedPose *pose, uint64_t motion, size_t size, unsigned age) {
    unsigned bits = bits_per_axis(size);
    pose->clock =
        (uint16_t)(pose->clock + age * STEPS_PER_TICK + zigzag_decode(motion & ((1U << CLOCK_BITS) - 1)));
    for (unsigned a = 0; a < 3; a++)
        pose->place[a] += zigzag_decode((uint32_t)(motion >> (CLOCK_BITS + a * bits)) & ((1U << bits) - 1));
}

static size_t group_size(int group) { return GROUP_STARTS[group + 1] - GROUP_STARTS[group]; }

void pose_list_start(PoseList *list, BlockPos origin) {
    list->origin = origin;
    list->size = 1;
}

bool pose_list_add(PoseList *list, const PackedPose *pose, PoseBase base, unsigned rarity) {
    if (list->size + ENTRY_SIZE_MAX > POSE_LIST_SIZE_MAX) return false;
    uint8_t *start = list->bytes + list->size, *out = start + HEAD_SIZE;
    uint64_t motion = 0;
    size_t motion_size = base.pose ? pack_motion(base.pose, pose, base.age, &motion) : 0;
    PackedPose blank;
    if (!motion_size) {
        blank = blank_pose(list->origin);
        blank.clock = pose->clock;
        base = (PoseBase){.pose = &blank};
        motion_size = pack_motion(&blank, pose, 0, &motion);
        assert(motion_size);
        out = store(store(out, pose->id, 4), pose->clock, 2);
    }
    /* The bytes past its size are zeros, and are written over. */
    store(out, motion, MOTION_SIZE_MAX);
    out += motion_size;
    uint64_t head =
        base.age | base.index << INDEX_SHIFT | rarity << RARITY_SHIFT | (motion_size - 1) << MOTION_SHIFT;
    for (int group = 0; group < GROUP_COUNT; group++) {
        const uint8_t *details = pose->details + GROUP_STARTS[group];
        if (!memcmp(details, base.pose->details + GROUP_STARTS[group], group_size(group))) continue;
        head |= 1U << (GROUPS_SHIFT + group);
        memcpy(out, details, group_size(group));
        out += group_size(group);
    }
    store(start, head, HEAD_SIZE);
    list->size = (size_t)(out - list->bytes);
    return true;
}

Span pose_list_finish(PoseList *list, PoseHeading heading) {
    list->bytes[0] =
        (uint8_t)((heading.is_aside ? HEADING_ASIDE : heading.part) | heading.is_last * HEADING_LAST |
                  heading.is_partial * HEADING_PARTIAL | heading.is_busy * HEADING_BUSY);
    return (Span){list->bytes, list->size};
}

static bool find_base(const PoseHistory *history, uint32_t tick, size_t index, PackedPose *pose) {
    const PoseFrame *frame = &history->frames[tick % POSE_TICKS_KEPT];
    if (frame->tick != tick || index >= frame->poses.count) return false;
    *pose = frame->poses.items[index];
    return true;
}

static bool read_entry(const PoseHistory *history, Reader *reader, BlockPos origin, PackedPose *pose,
                       EntityState *state) {
    uint32_t head = (uint32_t)reader_get(reader, HEAD_SIZE), age = head % POSE_TICKS_KEPT;
    if (age) {
        if (!find_base(history, history->newest_tick - age, (head >> INDEX_SHIFT) % INDEX_LIMIT, pose))
            return false;
    } else {
        *pose = blank_pose(origin);
        pose->id = (PlayerId)reader_get(reader, 4);
        pose->clock = (uint16_t)reader_get(reader, 2);
    }
    size_t motion_size = (head >> MOTION_SHIFT) + 1;
    apply_motion(pose, reader_get(reader, motion_size), motion_size, age);
    for (int group = 0; group < GROUP_COUNT; group++) {
        if (!(head >> (GROUPS_SHIFT + group) & 1)) continue;
        Span details = reader_take(reader, group_size(group));
        if (details.size) memcpy(pose->details + GROUP_STARTS[group], details.data, group_size(group));
    }
    if (reader->failed || !find_state(pose, origin, state)) return false;
    state->rarity = head >> RARITY_SHIFT & POSE_RARITY_MAX;
    return true;
}

/* Returns the frame that a list adds to, or NULL if it is not kept: an index counts from a tick's first. */
static PoseFrame *frame_for(PoseHistory *history, unsigned heading) {
    if (heading & HEADING_ASIDE) return NULL;
    PoseFrame *frame = &history->frames[history->newest_tick % POSE_TICKS_KEPT];
    if (frame->tick != history->newest_tick) {
        frame->tick = history->newest_tick;
        mem_expect(frame->poses.items, frame->poses.count * sizeof(PackedPose));
        frame->poses.count = frame->parts = 0;
        frame->is_whole = false;
    }
    if (frame->is_whole || frame->parts != (heading & HEADING_PART)) return NULL;
    frame->parts++;
    frame->is_whole = heading & HEADING_LAST;
    if (frame->is_whole) {
        uint32_t age = frame->tick - history->receipt.tick;
        uint32_t earlier = age < POSE_TICKS_KEPT ? (uint32_t)history->receipt.ages << age : 0;
        history->receipt = (PoseReceipt){frame->tick, (uint16_t)(earlier | 1)};
    }
    return frame;
}

/* Most entries of a list refer to the same frame as its first. */
static void expect_frame(const PoseHistory *history, unsigned age) {
    const PoseFrame *frame = &history->frames[(history->newest_tick - age) % POSE_TICKS_KEPT];
    mem_expect(frame->poses.items, frame->poses.count * sizeof(PackedPose));
}

bool pose_history_read(PoseHistory *history, const SnapshotMessage *snapshot, PoseNews *news, Error *error) {
    news->tick = history->newest_tick;
    news->is_partial = true;
    news->count = 0;
    if (history->has_begun && (int32_t)(snapshot->tick - history->newest_tick) < 0) return true;
    history->has_begun = true;
    news->tick = history->newest_tick = snapshot->tick;

    Reader reader = {.rest = snapshot->poses};
    unsigned heading = (unsigned)reader_get(&reader, 1);
    if (reader.failed || snapshot->poses.size > POSE_LIST_SIZE_MAX)
        return FAIL(error, "a malformed list of players");
    news->is_partial = heading & HEADING_PARTIAL;
    history->server_is_busy = heading & HEADING_BUSY;
    PoseFrame *frame = frame_for(history, heading);
    BlockPos origin = block_at(snapshot->body.position);
    if (reader.rest.size) expect_frame(history, reader.rest.data[0] % POSE_TICKS_KEPT);
    for (PackedPose pose; reader.rest.size; news->count++) {
        if (news->count == POSES_PER_LIST_MAX ||
            !read_entry(history, &reader, origin, &pose, &news->players[news->count]))
            return FAIL(error, "a malformed list of players");
        if (frame) ARRAY_PUSH(frame->poses, pose);
    }
    return true;
}

void pose_history_free(PoseHistory *history) {
    for (int i = 0; i < POSE_TICKS_KEPT; i++) ARRAY_FREE(history->frames[i].poses);
}
