/* Players: where and how they are, and what they are told and hear. */
#include "common/base/text.h"
#include "common/world/raycast.h"
#include "server/game/arrival.h"
#include "server/game/chat.h"
#include "server/game/items/health.h"
#include "server/game/items/owner.h"
#include "server/mods/runtime_state.h"

enum { HEALTH_MAX = 1000000, CAUSE_SIZE = 96, EARSHOT = 48, COST_OF_HARM = 16, COST_OF_MODE = 16 };

static const char *const MODE_NAMES[] = {
    [MODE_DEFAULT] = "default", [MODE_SURVIVAL] = "survival", [MODE_CREATIVE] = "creative", NULL};

Vec3 runtime_feet(const Player *player) {
    return player_is_embodied(player) ? player->body.position : player->arrival.target;
}

static int most_health(const Game *game, const Player *player) {
    return bag_stats(game->catalog, &player->character.bag).values[STAT_HEALTH];
}

static int players(Arguments *arguments) {
    const Game *game = arguments->game;
    lua_newtable(arguments->lua);
    for (size_t i = 0, listed = 0; i < game->players.count; i++) {
        if (!game->players.items[i]->is_greeted) continue;
        lua_pushstring(arguments->lua, player_name(game->players.items[i]));
        lua_rawseti(arguments->lua, -2, (lua_Integer)++listed);
    }
    return 1;
}

static void put_look(lua_State *lua, const Game *game, const Player *player) {
    const WorldView *view = world_view(game->world);
    double yaw = angle_to_degrees(player->stance.yaw), pitch = angle_to_degrees(player->stance.pitch);
    runtime_put_number(lua, "yaw", yaw);
    runtime_put_number(lua, "pitch", pitch);
    RayHit hit;
    if (!raycast(view, body_eyes(runtime_feet(player)), view_direction(yaw, pitch), PLAYER_REACH,
                 RAY_AT_BLOCKS, &hit) ||
        view_cell(view, hit.block) == CELL_UNLOADED)
        return;
    lua_newtable(lua);
    runtime_put_position(lua, hit.block);
    runtime_put_text(lua, "block", view_block(view, hit.block)->name);
    lua_setfield(lua, -2, "aim");
}

static int get_player(Arguments *arguments) {
    lua_State *lua = arguments->lua;
    const Game *game = arguments->game;
    const char *name = lua_tostring(lua, arguments_take(arguments, LUA_TSTRING, "a player's name"));
    const Player *player = game_player_of(game, accounts_find(&game->accounts, name));
    if (!player) {
        lua_pushnil(lua);
        return 1;
    }
    lua_newtable(lua);
    runtime_put_text(lua, "name", player_name(player));
    runtime_put_point(lua, runtime_feet(player));
    put_look(lua, game, player);
    runtime_put_integer(lua, "health", player->character.health);
    runtime_put_integer(lua, "max_health", most_health(game, player));
    runtime_put_text(lua, "mode", MODE_NAMES[MODE_SURVIVAL + player->character.creative]);
    runtime_put_text(lua, "role", ROLE_NAMES[player_role(player)]);
    runtime_put_flag(lua, "operator", player_is_operator(player));
    return 1;
}

static int teleport(Arguments *arguments) {
    Player *player = arguments_player(arguments);
    arrival_near(player, arguments_point(arguments));
    game_save_player(arguments->game, player);
    return 0;
}

static int hurt(Arguments *arguments) {
    Player *player = arguments_player(arguments);
    int amount = arguments_integer(arguments, 0, HEALTH_MAX);
    char cause[CAUSE_SIZE] = "died";
    if (!arguments_skip_nil(arguments)) arguments_text(arguments, cause, sizeof cause);
    runtime_spend_changes(arguments, COST_OF_HARM);
    lua_pushinteger(arguments->lua, health_harm(arguments->game, player, (Harm){amount, .cause = cause}));
    return 1;
}

static int heal(Arguments *arguments) {
    Player *player = arguments_player(arguments);
    int amount = arguments_integer(arguments, 0, HEALTH_MAX), health = (int)player->character.health;
    int lacking = health ? most_health(arguments->game, player) - health : 0,
        gained = CLAMP(lacking, 0, amount);
    player->character.health += (uint32_t)gained;
    lua_pushinteger(arguments->lua, gained);
    return 1;
}

static int set_mode(Arguments *arguments) {
    Player *player = arguments_player(arguments);
    PlayMode mode = (PlayMode)arguments_choice(arguments, MODE_NAMES);
    runtime_spend_changes(arguments, COST_OF_MODE);
    player->known->record.residence.mode = mode;
    game_save_player(arguments->game, player);
    owner_load(arguments->game, player);
    return 0;
}

static int tell(Arguments *arguments) {
    const Player *player = arguments_player(arguments);
    char text[LINE_TEXT_SIZE];
    arguments_text(arguments, text, sizeof text);
    runtime_spend_line(arguments);
    game_tell(arguments->game, player, "%s", text);
    return 0;
}

static int announce(Arguments *arguments) {
    char text[LINE_TEXT_SIZE];
    arguments_text(arguments, text, sizeof text);
    runtime_spend_line(arguments);
    chat_announce(arguments->game, "%s", text);
    return 0;
}

static Message read_sound(Arguments *arguments) {
    Message message = {.type = MSG_SOUND, .sound.volume_percent = 100};
    Error error;
    if (!api_find_sound(arguments->runtime->context, arguments_name(arguments, BLOCK_NAME_SIZE),
                        message.sound.name, &error))
        arguments_reject(arguments, error.text);
    if (!arguments_skip_nil(arguments))
        message.sound.volume_percent = (uint8_t)lround(arguments_number(arguments, 0, 1) * 100);
    runtime_spend_line(arguments);
    return message;
}

static int play_sound(Arguments *arguments) {
    Game *game = arguments->game;
    Vec3 point = arguments_point(arguments);
    Message message = read_sound(arguments);
    message.sound.has_position = true;
    message.sound.position = point;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        if (player->is_listening && vec3_distance(runtime_feet(player), point) <= EARSHOT)
            game_send(game, player->id, message);
    }
    return 0;
}

static int play_sound_to(Arguments *arguments) {
    const Player *player = arguments_player(arguments);
    Message message = read_sound(arguments);
    if (player->is_listening) game_send(arguments->game, player->id, message);
    return 0;
}

const RuntimeFunction PLAYER_FUNCTIONS[] = {
    {"players", "", FUNCTION_PLAYS, players},
    {"get_player", "player", FUNCTION_PLAYS, get_player},
    {"teleport", "player, x, y, z", FUNCTION_CHANGES, teleport},
    {"hurt", "player, amount, cause", FUNCTION_CHANGES, hurt},
    {"heal", "player, amount", FUNCTION_CHANGES, heal},
    {"set_mode", "player, mode", FUNCTION_CHANGES, set_mode},
    {"tell", "player, text", FUNCTION_PLAYS, tell},
    {"announce", "text", FUNCTION_PLAYS, announce},
    {"play_sound", "x, y, z, sound, volume", FUNCTION_PLAYS, play_sound},
    {"play_sound_to", "player, sound, volume", FUNCTION_PLAYS, play_sound_to},
    {0}};
