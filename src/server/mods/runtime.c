#include "server/mods/runtime.h"

void runtime_install(lua_State *lua, ModContext *context) { (void)lua, (void)context; }
void runtime_free(ModContext *context) { (void)context; }
void runtime_attach(ModContext *context, Game *game) { context->game = game; }
void runtime_detach(ModContext *context) { context->game = NULL; }
void runtime_read_block(const Fields *fields, Cell first_variant) { (void)fields, (void)first_variant; }
void runtime_read_item(const Fields *fields, ItemId item) { (void)fields, (void)item; }
void runtime_read_creature(const Fields *fields, const char *name) { (void)fields, (void)name; }
