/** @file
 *  Draws the far land, wherever chunks are not. It lies behind all else, in a range of depths of its own.
 */
#pragma once

#include "client/game/client.h"
#include "client/render/frame_uniforms.h"
#include "client/render/occlusion.h"
#include "client/render/tiles.h"

/** All that is near is drawn at depths up to this. */
#define HORIZON_DEPTH 0.5

typedef struct Horizon Horizon;

/** Returns NULL on failure; the caller ends with horizon_destroy(). */
Horizon *horizon_create(Error *error);

void horizon_destroy(Horizon *horizon);

/** Shows a client's far land in the colours of these tiles. Call it again whenever they change. */
void horizon_follow(Horizon *horizon, Client *client, const Tiles *tiles);

/** Forgets the client, and gives the memory back. */
void horizon_forget(Horizon *horizon);

/** Call it for each chunk that is ready to be drawn, even if it is empty, and for each that has gone. */
void horizon_note_chunk(Horizon *horizon, ChunkPos pos, bool is_ready);

/** Brings the meshes up to date. With `completely` it waits for them, and the next frame puts nothing off. */
void horizon_refresh(Horizon *horizon, bool completely);

/** Sets the frame's `land_distance`, which glides out as far land arrives. */
void horizon_set_distance(Horizon *horizon, Frame *frame, double elapsed);

/** Starts to choose the frame's quads, on a thread of its own. `chunks` is what they hide, or NULL. The next
 *  call must be horizon_draw(). */
void horizon_choose(Horizon *horizon, const Frame *frame, const Occlusion *chunks);

/** Sets its own range of depths, and leaves it so. */
void horizon_draw(Horizon *horizon, const Frame *frame);

/** Counts the quads of the last frame. */
size_t horizon_quads_drawn(const Horizon *horizon);
