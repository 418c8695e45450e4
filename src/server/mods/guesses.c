#include "server/mods/guesses.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <string.h>

typedef struct Guess {
    const char *typed; /* Names with spaces between them. */
    const char *meant;
} Guess;

/* The first row counts whose word is known where the name was typed. */
static const Guess WORDS[] = {{"texture textures image inventory_image sprite picture", "icon"},
                              {"tiles textures image picture", "texture"},
                              {"id", "name"},
                              {"label display_name", "title"},
                              {"description", "help"},
                              {"params usage args", "syntax"},
                              {"func callback execute action on_run", "run"},
                              {"privs op admin", "operator"},
                              {"output makes", "result"},
                              {"recipe input inputs needs", "ingredients"},
                              {"amount quantity", "count"},
                              {"transparent translucent opaque alpha drawtype", "draw"},
                              {"glow glows light_source light_level emits luminance", "light"},
                              {"walkable collides", "solid"},
                              {"stack_max max_stack stack", "stack_size"},
                              {"loot", "drops"},
                              {"hp", "health"},
                              {"chance frequency density", "rarity"},
                              {"on_click on_rightclick on_right_click on_interact on_activate", "on_use"},
                              {"on_break on_destroy on_mine on_punch after_dig_node", "on_dig"},
                              {"on_construct after_place_node", "on_place"},
                              {"on_walk on_touch", "on_step"},
                              {"on_submit on_click on_change", "on_answer"},
                              {"placed build on_place block_placed", "place"},
                              {"dug break broken mine destroy on_dig", "dig"},
                              {"used click rightclick right_click interact on_use", "use"},
                              {"joined login connect player_join", "join"},
                              {"left quit logout disconnect", "leave"},
                              {"message say", "chat"},
                              {"damage hit", "hurt"},
                              {"die died", "death"},
                              {"load init ready", "start"}};

static const Guess FUNCTIONS[] = {
    {"register_block register_node add_block new_block define_block node",
     "; write hewn.block { name = \"ruby\" }"},
    {"register_item register_craftitem register_tool add_item new_item tool food weapon",
     "; write hewn.item { name = \"wand\" }"},
    {"register_craft register_recipe add_recipe craft",
     "; write hewn.recipe { result = ..., ingredients = ... }"},
    {"register_entity register_mob register_creature entity mob", "; write hewn.creature { name = \"yak\" }"},
    {"register_chatcommand register_command", "; write hewn.command { name = \"home\", run = ... }"},
    {"register_ore", "; write hewn.ore { block = \"ruby\" }"},
    {"register_biome", "; write hewn.biome { name = \"moor\" }"},
    {"register_decoration schematic", "; see hewn.plant, hewn.tree and hewn.structure"},
    {"register_globalstep on_tick tick timer", "; write hewn.every(seconds, function() ... end)"},
    {"on_join on_leave on_chat on_place on_dig on_use register_on_joinplayer event listen",
     "; write hewn.on(event, function(event) ... end), with an event such as \"join\""},
    {"get_node", "; did you mean \"get_block\"?"},
    {"set_node", "; did you mean \"set_block\"?"},
    {"chat say broadcast message send_message chat_send_all chat_send_player",
     "; hewn.tell(player, text) writes to one player, and hewn.announce(text) to all"},
    {"log print", "; print(text) writes to the log"}};

static const Guess GLOBALS[] = {
    {"os", "; a mod has no os: hewn.clock() tells the time, and hewn.after waits"},
    {"io", "; a mod has no files: hewn.set_data stores values, and print writes to the log"},
    {"dofile loadfile package", "; require \"trees\" runs this mod's trees.lua"},
    {"debug", "; a mod has no debug library"},
    {"minetest core Hewn", "; the game's functions are in the table hewn"},
    {"unpack", "; in Lua 5.4 that is table.unpack"},
    {"loadstring", "; in Lua 5.4 that is load"}};

static bool matches(const Guess *guess, const char *typed, size_t typed_length) {
    for (const char *at = guess->typed; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (length == typed_length && !strncmp(at, typed, length)) return true;
        at += length;
    }
    return false;
}

Suggestion guess_among(const char *typed, const char *const *known) {
    for (const Guess *guess = WORDS; guess < WORDS + COUNT_OF(WORDS); guess++) {
        if (!matches(guess, typed, strlen(typed))) continue;
        Suggestion suggestion = {.typed = guess->meant};
        for (const char *const *name = known; *name; name++)
            if (!strcmp(*name, guess->meant)) suggestion_consider(&suggestion, *name);
        if (suggestion.nearest) return suggestion;
    }
    Suggestion suggestion = {.typed = typed};
    for (; *known; known++) suggestion_consider(&suggestion, *known);
    return suggestion;
}

const char *guess_function(const char *typed) {
    for (const Guess *guess = FUNCTIONS; guess < FUNCTIONS + COUNT_OF(FUNCTIONS); guess++)
        if (matches(guess, typed, strlen(typed))) return guess->meant;
    return NULL;
}

const char *guess_global(const char *error) {
    static const char MARK[] = "a nil value (global '";
    const char *name = strstr(error, MARK);
    if (!name) return "";
    name += strlen(MARK);
    size_t length = strcspn(name, "'");
    for (const Guess *guess = GLOBALS; guess < GLOBALS + COUNT_OF(GLOBALS); guess++)
        if (matches(guess, name, length) && !strcmp(name + length, "')")) return guess->meant;
    return "";
}
