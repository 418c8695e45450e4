/** @file
 *  All that the player hears: the client's effects from where they happen, water, lava, and the menus' click.
 *  With no audio device every call here does nothing.
 */
#pragma once

#include "client/game/client.h"

typedef struct Audio Audio;

/** Each is from 0 to 100, and `master` scales the rest. Voices and blows follow it alone. */
typedef struct Volumes {
    int master;
    int blocks;   /**< Digging, placing, doors and items. */
    int steps;    /**< Walking, landing and swimming. */
    int ambience; /**< Water and lava, and the sound under them. */
} Volumes;

/** Never fails: with no device it logs one line. An `offscreen` run opens none, and logs nothing. Volumes
 *  start at 100. The caller ends with audio_close(), before window_close(). */
Audio *audio_open(bool offscreen);

/** Accepts NULL. */
void audio_close(Audio *audio);

/** Takes effect at the next audio_update(), also on what is already playing. */
void audio_set_volumes(Audio *audio, Volumes volumes);

/** Call it every frame. `client` is NULL while there is no game, which fades the world out. */
void audio_update(Audio *audio, const Client *client);

/** The sound of a button in a menu. */
void audio_click(Audio *audio);
