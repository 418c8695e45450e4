#include "client/light/light_flow.h"

LightFlow light_flow_create(const Registry *registry) {
    LightFlow flow = {0};
    for (size_t cell = 0; cell <= registry->blocks.count; cell++)
        ARRAY_PUSH(flow.optics, optics_of(registry_block(registry, (Cell)cell)));
    return flow;
}

void light_flow_free(LightFlow *flow) {
    ARRAY_FREE(flow->optics);
    ARRAY_FREE(flow->doubted);
    ARRAY_FREE(flow->sources);
    ARRAY_FREE(flow->touched);
}

void light_flow_touch(LightFlow *flow, LitChunk *chunk, uint32_t around) {
    if (!chunk->touched) ARRAY_PUSH(flow->touched, chunk);
    chunk->touched |= around;
}

uint32_t light_flow_reach(LocalBox box) {
    uint32_t around = 1U << AROUND_CENTRE;
    for (int a = 0; a < 3; a++) {
        int stride = chunk_around_stride(a);
        around |= (box.min.axis[a] == 0 ? around >> stride : 0) |
                  (box.max.axis[a] == CHUNK_EDGE - 1 ? around << stride : 0);
    }
    return around;
}

static void write(LightFlow *flow, LitCell cell, LightLanes light) {
    LitChunk *chunk = cell.chunk;
    if (!chunk->grid->index_mask || atomic_load(&chunk->grid->references) > 1) {
        LightGrid *own = light_grid_expand(chunk->grid);
        light_grid_release(chunk->grid);
        chunk->grid = own;
    }
    chunk->grid->cells[cell.at] = light_pack(light);
    LocalPos pos = cell_local(cell.at);
    light_flow_touch(flow, chunk, light_flow_reach((LocalBox){pos, pos}));
}

void light_flow_offer(LightFlow *flow, LitCell cell, LightLanes light) {
    LightLanes present = light_spread(lit_cell_light(cell));
    if (!lanes_minus(light, present)) return;
    write(flow, cell, lanes_max(light, present));
    ARRAY_PUSH(flow->sources, cell);
}

static bool is_under_open_sky(LitCell cell) {
    const LitChunk *chunk = cell.chunk;
    return chunk_origin(chunk->pos).y + CHUNK_EDGE >= (chunk->sky ? chunk->sky->y[cell.at % LAYER_CELLS] : 0);
}

LightLanes light_flow_arriving(const LightFlow *flow, LitCell cell, int face) {
    LitCell from = lit_cell_beside(cell, face);
    Light light = from.chunk                                    ? lit_cell_light(from)
                  : face == FACE_TOP && is_under_open_sky(cell) ? LIGHT_MAX
                                                                : 0;
    if (!light) return 0;
    const Optics *source = from.chunk ? light_flow_optics(flow, from) : &flow->optics.items[CELL_AIR];
    return optics_pass(light_spread(light), source, face ^ 1, light_flow_optics(flow, cell),
                       cell.at / LAYER_CELLS);
}

static LightLanes support(const LightFlow *flow, LitCell cell) {
    LightLanes light = light_flow_optics(flow, cell)->emits;
    for (int face = 0; face < FACE_COUNT; face++)
        light = lanes_max(light, light_flow_arriving(flow, cell, face));
    return light;
}

/* Puts out each channel that is brighter than its support, and doubts whatever may have lived on it. */
static void darken(LightFlow *flow, LitCell cell) {
    LightLanes present = light_spread(lit_cell_light(cell));
    LightLanes excess = present ? lanes_minus(present, support(flow, cell)) : 0;
    if (!excess) return;
    LightLanes unsupported = (excess + 0x0f0f0f0f) & 0x10101010, channels = unsupported - (unsupported >> 4);
    write(flow, cell, present & ~channels);
    for (int face = 0; face < FACE_COUNT; face++) {
        LitCell next = lit_cell_beside(cell, face);
        if (next.chunk && light_spread(lit_cell_light(next)) & channels) light_flow_doubt(flow, next);
    }
}

static void brighten(LightFlow *flow, LitCell cell) {
    LightLanes light = light_spread(lit_cell_light(cell));
    const Optics *optics = light_flow_optics(flow, cell);
    for (int face = 0; face < FACE_COUNT; face++) {
        LitCell next = lit_cell_beside(cell, face);
        if (!next.chunk || !lanes_minus(light, light_spread(lit_cell_light(next)))) continue;
        light_flow_offer(
            flow, next,
            optics_pass(light, optics, face, light_flow_optics(flow, next), next.at / LAYER_CELLS));
    }
}

void light_flow_settle(LightFlow *flow) {
    /* Once nothing is brighter than its support, all that is left is truly lit, and can only need adding to.
     */
    for (size_t i = 0; i < flow->doubted.count; i++) darken(flow, flow->doubted.items[i]);
    for (size_t i = 0; i < flow->doubted.count; i++)
        light_flow_offer(flow, flow->doubted.items[i], support(flow, flow->doubted.items[i]));
    for (size_t i = 0; i < flow->sources.count; i++) brighten(flow, flow->sources.items[i]);
    flow->doubted.count = flow->sources.count = 0;
}
