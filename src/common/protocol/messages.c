#include "common/protocol/messages.h"

#include "common/base/text.h"
#include "common/protocol/asset_list.h"
#include "common/protocol/block_list.h"
#include "common/protocol/catalog_list.h"
#include "common/protocol/far_codec.h"
#include "common/protocol/land_notice.h"
#include "common/protocol/sky_codec.h"
#include "common/protocol/wire.h"

#include <assert.h>
#include <string.h>

enum {
    ANY_PHASE = PHASE_GREETING | PHASE_PLAYING,
    SPEED_LIMIT = 100,
};

static void chunk_pos_field(Wire *wire, ChunkPos *pos) {
    wire_triple(wire, pos->axis, (WORLD_LIMIT + 2 * VIEW_DISTANCE_MAX) / CHUNK_EDGE);
}

static void cell_field(Wire *wire, Cell *cell) {
    wire_u16(wire, cell);
    wire_require(wire, *cell != CELL_UNLOADED);
}

static void input_field(Wire *wire, MoveInput *input) {
    wire_u8(wire, &input->keys);
    wire_u16(wire, &input->yaw);
    wire_u16(wire, &input->pitch);
}

static void body_field(Wire *wire, Body *body) {
    wire_vec3(wire, &body->position, WORLD_LIMIT + 1);
    wire_vec3(wire, &body->velocity, SPEED_LIMIT);
    wire_bool(wire, &body->on_ground);
}

static void clock_field(Wire *wire, ClockMessage *clock) {
    wire_double(wire, &clock->days, DAYS_MAX);
    wire_require(wire, clock->days >= 0);
    wire_varint(wire, &clock->day_minutes);
    wire_u8(wire, &clock->leaps);
    wire_bool(wire, &clock->paused);
}

static void sign_text_field(Wire *wire, char text[SIGN_TEXT_SIZE]) {
    Span span = {(const uint8_t *)text, strlen(text)};
    wire_span(wire, &span);
    Error error;
    if (!wire->out) wire_require(wire, sign_text_read(text, span, '\n', &error));
}

static void hello_fields(Wire *wire, Message *m) {
    wire_text(wire, m->hello.name, sizeof m->hello.name);
    wire_varint(wire, &m->hello.view_distance);
    wire_bool(wire, &m->hello.skips_assets);
    wire_bytes(wire, m->hello.password.bytes, sizeof m->hello.password.bytes);
}

static void goodbye_fields(Wire *wire, Message *m) {
    wire_text(wire, m->text, sizeof m->text);
    wire_bool(wire, &m->wants_password);
    wire_bool(wire, &m->reconnect);
    wire_bool(wire, &m->moved);
}

static void text_fields(Wire *wire, Message *m) { wire_text(wire, m->text, sizeof m->text); }

static void payload_fields(Wire *wire, Message *m) { wire_span(wire, &m->payload); }

static void revision_fields(Wire *wire, Message *m) { wire_varint(wire, &m->revision); }

static void entities_fields(Wire *wire, Message *m) {
    wire_varint(wire, &m->revision);
    wire_span(wire, &m->payload);
}

static void fetch_fields(Wire *wire, Message *m) {
    wire_varint(wire, &m->fetch.revision);
    wire_count(wire, &m->fetch.first, ASSETS_MAX);
    wire_count(wire, &m->fetch.size, FETCH_BYTES_MAX);
    wire_bytes(wire, m->fetch.bits, m->fetch.size);
}

static void welcome_fields(Wire *wire, Message *m) {
    wire_varint(wire, &m->welcome.id);
    wire_count(wire, &m->welcome.view_distance, VIEW_DISTANCE_MAX);
    wire_require(wire, m->welcome.view_distance >= VIEW_DISTANCE_MIN);
    wire_text(wire, m->welcome.server_name, sizeof m->welcome.server_name);
    input_field(wire, &m->welcome.stance);
    wire_count(wire, &m->welcome.selected, HOTBAR_SLOTS - 1);
    wire_count(wire, &m->welcome.view_distance_max, VIEW_DISTANCE_MAX);
    wire_require(wire, m->welcome.view_distance_max >= m->welcome.view_distance);
    clock_field(wire, &m->welcome.clock);
    wire_count(wire, &m->welcome.far_distance_max, FAR_DISTANCE_MAX);
}

static void roster_fields(Wire *wire, Message *m) {
    wire_varint(wire, &m->roster.id);
    wire_text(wire, m->roster.name, sizeof m->roster.name);
}

static void teleport_fields(Wire *wire, Message *m) {
    wire_varint(wire, &m->teleport.epoch);
    body_field(wire, &m->teleport.body);
}

static void inputs_fields(Wire *wire, Message *m) {
    wire_varint(wire, &m->inputs.epoch);
    wire_varint(wire, &m->inputs.first_step);
    wire_count(wire, &m->inputs.count, STEPS_AHEAD_MAX);
    for (uint32_t i = 0; i < m->inputs.count; i++) {
        input_field(wire, &m->inputs.steps[i].input);
        wire_u8(wire, &m->inputs.steps[i].edits_before);
    }
    wire_varint(wire, &m->inputs.heard.tick);
    wire_u16(wire, &m->inputs.heard.ages);
}

static void snapshot_fields(Wire *wire, Message *m) {
    SnapshotMessage *snapshot = &m->snapshot;
    wire_varint(wire, &snapshot->tick);
    wire_varint(wire, &snapshot->epoch);
    wire_varint(wire, &snapshot->steps_done);
    body_field(wire, &snapshot->body);
    wire_span(wire, &snapshot->poses);
}

static void chunk_fields(Wire *wire, Message *m) {
    chunk_pos_field(wire, &m->chunk.pos);
    wire_span(wire, &m->chunk.encoded);
}

static void local_box_field(Wire *wire, LocalBox *box) {
    wire_bytes(wire, box->min.axis, 3);
    wire_bytes(wire, box->max.axis, 3);
    wire_require(wire, local_box_is_valid(*box));
}

static void change_fields(Wire *wire, Message *m) {
    chunk_pos_field(wire, &m->change.chunk);
    local_box_field(wire, &m->change.box);
    cell_field(wire, &m->change.cell);
    wire_bool(wire, &m->is_natural);
}

static void edit_header_field(Wire *wire, EditMessage *edit, EditKind kind) {
    if (!wire->out) edit->kind = kind;
    wire_varint(wire, &edit->sequence);
    wire_varint(wire, &edit->epoch);
    wire_varint(wire, &edit->steps_before);
    wire_count(wire, &edit->selected, HOTBAR_SLOTS - 1);
    if (kind == EDIT_BLOCK || kind == EDIT_WRITE) wire_triple(wire, edit->block.axis, WORLD_LIMIT);
}

static void edit_fields(Wire *wire, Message *m) {
    edit_header_field(wire, &m->edit, EDIT_BLOCK);
    cell_field(wire, &m->edit.cell);
    wire_bool(wire, &m->edit.uses);
}

static void result_fields(Wire *wire, Message *m) {
    wire_varint(wire, &m->result.sequence);
    wire_bool(wire, &m->result.ok);
    wire_text(wire, m->result.why, sizeof m->result.why);
}

static void hold_fields(Wire *wire, Message *m) { wire_count(wire, &m->selected, HOTBAR_SLOTS - 1); }

static void say_fields(Wire *wire, Message *m) {
    wire_varint(wire, &m->say.sequence);
    wire_text(wire, m->say.text, sizeof m->say.text);
}

static void sync_fields(Wire *wire, Message *m) {
    wire_varint(wire, &m->sync.sequence);
    wire_bool(wire, &m->sync.whole_view);
}

static void clock_fields(Wire *wire, Message *m) { clock_field(wire, &m->clock); }

static void pause_fields(Wire *wire, Message *m) { wire_bool(wire, &m->pause); }

static void view_fields(Wire *wire, Message *m) { wire_varint(wire, &m->view_distance); }

static void command_fields(Wire *wire, Message *m) {
    wire_bool(wire, &m->command.starts_list);
    wire_text(wire, m->command.name, sizeof m->command.name);
    wire_text(wire, m->command.syntax, sizeof m->command.syntax);
    wire_text(wire, m->command.help, sizeof m->command.help);
}

static void pings_fields(Wire *wire, Message *m) {
    wire_count(wire, &m->pings.count, PINGS_PER_MESSAGE);
    for (uint32_t i = 0; i < m->pings.count; i++) {
        wire_varint(wire, &m->pings.players[i].id);
        wire_varint(wire, &m->pings.players[i].ms);
    }
}

static void dig_fields(Wire *wire, Message *m) {
    wire_bool(wire, &m->dig.active);
    wire_triple(wire, m->dig.block.axis, WORLD_LIMIT);
}

static void write_fields(Wire *wire, Message *m) {
    edit_header_field(wire, &m->edit, EDIT_WRITE);
    sign_text_field(wire, m->edit.text);
}

static void request_fields(Wire *wire, Message *m) {
    edit_header_field(wire, &m->edit, EDIT_REQUEST);
    wire_request(wire, &m->edit.request);
}

static void attack_fields(Wire *wire, Message *m) {
    edit_header_field(wire, &m->edit, EDIT_ATTACK);
    wire_varint(wire, &m->edit.attack.target);
    wire_varint(wire, &m->edit.attack.seen_at);
}

static void respawn_fields(Wire *wire, Message *m) { edit_header_field(wire, &m->edit, EDIT_RESPAWN); }

static void answer_fields(Wire *wire, Message *m) {
    edit_header_field(wire, &m->edit, EDIT_ANSWER);
    wire_answer(wire, &m->edit.answer);
}

static void dialog_fields(Wire *wire, Message *m) { wire_dialog(wire, &m->dialog); }

static void hud_text_fields(Wire *wire, Message *m) { wire_hud_text(wire, &m->hud_text); }

static void sound_fields(Wire *wire, Message *m) { wire_sound(wire, &m->sound); }

static void lost_item_fields(Wire *wire, Message *m) { wire_text(wire, m->text, BLOCK_NAME_SIZE); }

static void bag_fields(Wire *wire, Message *m) { wire_bag(wire, &m->bag); }

static void vitals_fields(Wire *wire, Message *m) { wire_vitals(wire, &m->vitals); }

static void happening_fields(Wire *wire, Message *m) { wire_happening(wire, &m->happening); }

static void sign_fields(Wire *wire, Message *m) {
    wire_triple(wire, m->sign.block.axis, WORLD_LIMIT);
    sign_text_field(wire, m->sign.text);
}

static void sky_fields(Wire *wire, Message *m) {
    chunk_pos_field(wire, &m->sky.column);
    local_box_field(wire, &m->sky.area);
    wire_span(wire, &m->sky.encoded);
}

static void far_view_fields(Wire *wire, Message *m) {
    wire_count(wire, &m->far_view.distance, FAR_DISTANCE_MAX);
    wire_count(wire, &m->far_view.detail, FAR_DETAIL_MAX);
    wire_require(wire, m->far_view.detail >= FAR_DETAIL_MIN);
}

static void far_tile_fields(Wire *wire, Message *m) {
    ChunkPos key = far_key(m->far_tile.pos);
    wire_triple(wire, key.axis, WORLD_LIMIT);
    bool has_level = key.y >= FAR_LEVEL_MIN && key.y <= FAR_LEVEL_MAX;
    int32_t limit = has_level ? (WORLD_LIMIT + 2 * FAR_DISTANCE_MAX) / far_tile_blocks(key.y) : -1;
    wire_require(wire, MAX(llabs(key.x), llabs(key.z)) <= limit);
    if (!wire->out) m->far_tile.pos = far_pos_of_key(key);
    wire_span(wire, &m->far_tile.encoded);
}

static void standbys_fields(Wire *wire, Message *m) { wire_standbys(wire, &m->standbys); }

static void travel_fields(Wire *wire, Message *m) { wire_travel(wire, &m->travel); }

static void stay_fields(Wire *wire, Message *m) { wire_stay(wire, &m->stay); }

/* Channels do not wait for each other. So that nothing overtakes Welcome, the server sends nothing
 * but content outside the control channel until the client's first message of play. */
/* clang-format off */
static const MessageRule RULES[MSG_TYPE_END] = {
    [MSG_HELLO]       = {"Hello",      FROM_CLIENT, CHANNEL_CONTROL, PHASE_GREETING, 480,  hello_fields},
    [MSG_GOODBYE]     = {"Goodbye",    FROM_SERVER, CHANNEL_CONTROL, ANY_PHASE,      2048, goodbye_fields},
    [MSG_BLOCK_TYPES] = {"BlockTypes", FROM_SERVER, CHANNEL_WORLD,   ANY_PHASE,      BLOCK_LIST_SIZE_MAX + 64, payload_fields},
    [MSG_WELCOME]     = {"Welcome",    FROM_SERVER, CHANNEL_CONTROL, PHASE_GREETING, 1024, welcome_fields},
    [MSG_ROSTER]      = {"Roster",     FROM_SERVER, CHANNEL_CONTROL, PHASE_PLAYING,  512,  roster_fields},
    [MSG_TELEPORT]    = {"Teleport",   FROM_SERVER, CHANNEL_CONTROL, PHASE_PLAYING,  256,  teleport_fields},
    [MSG_INPUTS]      = {"Inputs",     FROM_CLIENT, CHANNEL_MOTION,  PHASE_PLAYING,  DATAGRAM_LIMIT, inputs_fields},
    [MSG_SNAPSHOT]    = {"Snapshot",   FROM_SERVER, CHANNEL_MOTION,  PHASE_PLAYING,  DATAGRAM_LIMIT, snapshot_fields},
    [MSG_CHUNK]       = {"Chunk",      FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  CHUNK_ENCODED_MAX + 64, chunk_fields},
    [MSG_CHANGE]      = {"Change",     FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  256,  change_fields},
    [MSG_LAND]        = {"Land",       FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  LAND_NOTICE_BYTES_MAX + 16, payload_fields},
    [MSG_EDIT]        = {"Edit",       FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  128,  edit_fields},
    [MSG_EDIT_RESULT] = {"EditResult", FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  2048, result_fields},
    [MSG_HOLD]        = {"Hold",       FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  64,   hold_fields},
    [MSG_SAY]         = {"Say",        FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  1024, say_fields},
    [MSG_SAY_RESULT]  = {"SayResult",  FROM_SERVER, CHANNEL_CONTROL, PHASE_PLAYING,  2048, result_fields},
    [MSG_CHAT]        = {"Chat",       FROM_SERVER, CHANNEL_CONTROL, PHASE_PLAYING,  2048, text_fields},
    [MSG_SYNC]        = {"Sync",       FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  64,   sync_fields},
    [MSG_SYNCED]      = {"Synced",     FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  64,   sync_fields},
    [MSG_CLOCK]       = {"Clock",      FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  128,  clock_fields},
    [MSG_PAUSE]       = {"Pause",      FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  64,   pause_fields},
    [MSG_VIEW]        = {"View",       FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  64,   view_fields},
    [MSG_COMMAND]     = {"Command",    FROM_SERVER, CHANNEL_CONTROL, PHASE_PLAYING,  1024, command_fields},
    [MSG_PINGS]       = {"Pings",      FROM_SERVER, CHANNEL_MOTION,  PHASE_PLAYING,  DATAGRAM_LIMIT, pings_fields},
    [MSG_DIG]         = {"Dig",        FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  64,   dig_fields},
    [MSG_WRITE]       = {"Write",      FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  512,  write_fields},
    [MSG_SIGN]        = {"Sign",       FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  512,  sign_fields},
    [MSG_SKY]         = {"Sky",        FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  SKY_ENCODED_MAX + 64, sky_fields},
    [MSG_CATALOG]     = {"Catalog",    FROM_SERVER, CHANNEL_WORLD,   ANY_PHASE,      CATALOG_PART_SIZE_MAX + 64, payload_fields},
    [MSG_LOST_ITEM]   = {"LostItem",   FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  128,  lost_item_fields},
    [MSG_BAG]         = {"Bag",        FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  2048, bag_fields},
    [MSG_VITALS]      = {"Vitals",     FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  1024, vitals_fields},
    [MSG_REQUEST]     = {"Request",    FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  128,  request_fields},
    [MSG_ATTACK]      = {"Attack",     FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  128,  attack_fields},
    [MSG_RESPAWN]     = {"Respawn",    FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  128,  respawn_fields},
    [MSG_HAPPENING]   = {"Happening",  FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  128,  happening_fields},
    [MSG_CREATURE_TYPE] = {"CreatureType", FROM_SERVER, CHANNEL_WORLD,   ANY_PHASE,      32768, payload_fields},
    [MSG_ENTITIES]    = {"Entities",   FROM_SERVER, CHANNEL_MOTION,  PHASE_PLAYING,  DATAGRAM_LIMIT, entities_fields},
    [MSG_DIALOG]      = {"Dialog",     FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  2048, dialog_fields},
    [MSG_ANSWER]      = {"Answer",     FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  512,  answer_fields},
    [MSG_HUD_TEXT]    = {"HudText",    FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  512,  hud_text_fields},
    [MSG_SOUND]       = {"Sound",      FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  256,  sound_fields},
    [MSG_ASSET_LIST]  = {"AssetList",  FROM_SERVER, CHANNEL_WORLD,   ANY_PHASE,      ASSET_LIST_SIZE_MAX + 64, payload_fields},
    [MSG_CONTENT]     = {"Content",    FROM_SERVER, CHANNEL_WORLD,   ANY_PHASE,      64,   revision_fields},
    [MSG_FETCH]       = {"Fetch",      FROM_CLIENT, CHANNEL_CONTROL, ANY_PHASE,      1024, fetch_fields},
    [MSG_ASSET_BYTES] = {"AssetBytes", FROM_SERVER, CHANNEL_WORLD,   ANY_PHASE,      ASSET_PIECE_SIZE + 64, payload_fields},
    [MSG_READY]       = {"Ready",      FROM_CLIENT, CHANNEL_CONTROL, ANY_PHASE,      64,   revision_fields},
    [MSG_FAR_VIEW]    = {"FarView",    FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  64,   far_view_fields},
    [MSG_FAR_TILE]    = {"FarTile",    FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  FAR_ENCODED_MAX + 64, far_tile_fields},
    [MSG_STOCK]       = {"Stock",      FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  DATAGRAM_LIMIT, payload_fields},
    [MSG_SHELF]       = {"Shelf",      FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  DATAGRAM_LIMIT, payload_fields},
    [MSG_PIECES]      = {"Pieces",     FROM_SERVER, CHANNEL_WORLD,   PHASE_PLAYING,  CHUNK_ENCODED_MAX + 64, payload_fields},
    [MSG_STANDBYS]    = {"Standbys",   FROM_SERVER, CHANNEL_CONTROL, PHASE_PLAYING,  4096, standbys_fields},
    [MSG_TRAVEL]      = {"Travel",     FROM_SERVER, CHANNEL_CONTROL, PHASE_PLAYING,  1024, travel_fields},
    [MSG_STAY]        = {"Stay",       FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING,  512,  stay_fields},
};
/* clang-format on */

const MessageRule *message_rule(MessageType type) {
    assert(type >= MSG_HELLO && type < MSG_TYPE_END);
    return &RULES[type];
}

void message_encode(const Message *message, Buffer *out) {
    const MessageRule *rule = message_rule(message->type);
    size_t start = out->size;
    buffer_put(out, message->type, 1);
    rule->fields(&(Wire){.out = out}, (Message *)message);
    assert(out->size - start <= rule->size_limit);
}

bool message_decode(Span packet, Sender sender, Channel channel, Phase phase, Message *message,
                    Error *error) {
    Wire wire = {.in = {.rest = packet}};
    unsigned type = (unsigned)reader_get(&wire.in, 1);
    if (type < MSG_HELLO || type >= MSG_TYPE_END) return FAIL(error, "a message of unknown type %u", type);
    const MessageRule *rule = &RULES[type];
    if (rule->sender != sender) return FAIL(error, "%s, which only the other side may send", rule->name);
    if (rule->channel != channel) return FAIL(error, "%s on the wrong channel", rule->name);
    if (!(rule->phases & phase)) return FAIL(error, "%s at the wrong time", rule->name);
    if (packet.size > rule->size_limit)
        return FAIL(error, "%s of %zu bytes, which is too large", rule->name, packet.size);
    memset(message, 0, sizeof *message);
    message->type = (MessageType)type;
    /* Bytes after the known fields are a later version's optional ones. */
    rule->fields(&wire, message);
    return !wire.in.failed || FAIL(error, "a malformed %s", rule->name);
}

Message message_with_text(MessageType type, const char *format, ...) {
    Message message = {.type = type};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    return message;
}

Message message_result(MessageType type, uint32_t sequence, const char *why) {
    Message message = {.type = type, .result = {.sequence = sequence, .ok = !why}};
    if (why) text_copy(message.result.why, sizeof message.result.why, why);
    return message;
}
