/** @file
 *  What happens on the stage when nobody misbehaves. The seeds are made of it.
 */
#pragma once

#include "fuzz/rig/stage.h"

/** What a player sends, scene by scene. A message with no type ends a scene, and time passes there. */
typedef ARRAY(Message) Play;

/** Writes the mod that the stage has besides `base` into a folder, given as for fuzz_path(). */
void play_write_mod(const char *folder);

/** Leaves a former name, and a change whose history is then forgotten. */
void play_long_ago(Stage *stage);

/** Leaves a row in every other table. */
void play_furnish(Stage *stage);

/** Every message that a client sends while playing. The caller calls ARRAY_FREE(). */
Play play_of_a_player(void);

/** Has Ada do all of that, with Bo looking on. */
void play_perform(Stage *stage);
