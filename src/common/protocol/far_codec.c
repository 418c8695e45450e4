/* Counts, heights, cells and insets each have a run of their own, because like bytes compress better
 * together. */
#include "common/protocol/far_codec.h"

#include "common/protocol/packing.h"

/* The ground of a column is close to that of its west and north neighbours. */
static uint32_t predict_ground(const FarTile *tile, int column) {
    if (!column) return 0;
    int64_t north = tile->spans[tile->first[column < FAR_EDGE ? column - 1 : column - FAR_EDGE]].top;
    int64_t west = column % FAR_EDGE ? tile->spans[tile->first[column - 1]].top : north;
    return (uint32_t)((west + north) / 2);
}

/* Water ends at height 0, and a crown at some height over the ground. */
static uint32_t top_origin(FarSpan span) { return span.bottom < 0 ? 0 : (uint32_t)span.bottom; }

void far_encode(const FarTile *tile, Buffer *out) {
    Buffer plain = {0};
    for (int i = 0; i < FAR_COLUMNS; i++)
        buffer_put(&plain, (uint64_t)(tile->first[i + 1] - tile->first[i]), 1);
    for (int i = 0; i < FAR_COLUMNS; i++)
        buffer_put_varint(&plain,
                          zigzag_encode((uint32_t)tile->spans[tile->first[i]].top - predict_ground(tile, i)));
    for (int i = 0; i < FAR_COLUMNS; i++)
        for (int at = tile->first[i] + 1; at < tile->first[i + 1]; at++) {
            FarSpan span = tile->spans[at];
            buffer_put_varint(&plain, (uint32_t)span.bottom - (uint32_t)tile->spans[at - 1].top);
            buffer_put_varint(&plain, zigzag_encode((uint32_t)span.top - top_origin(span)));
        }
    for (int at = 0; at < tile->first[FAR_COLUMNS]; at++) {
        buffer_put(&plain, tile->spans[at].top_cell, 2);
        buffer_put(&plain, tile->spans[at].side_cell, 2);
    }
    for (int at = 0; at < tile->first[FAR_COLUMNS]; at++)
        if (tile->spans[at].bottom != FAR_BOTTOMLESS) buffer_append(&plain, tile->spans[at].inset, 4);
    packing_compress(buffer_span(&plain), out);
    buffer_free(&plain);
}

static uint32_t read_number(Reader *reader) { return (uint32_t)reader_varint(reader, UINT32_MAX); }

static void read_heights(Reader *reader, FarTile *tile) {
    for (int i = 0; i < FAR_COLUMNS; i++) {
        uint32_t top = predict_ground(tile, i) + zigzag_decode(read_number(reader));
        tile->spans[tile->first[i]] = (FarSpan){.bottom = FAR_BOTTOMLESS, .top = (int32_t)top};
    }
    for (int i = 0; i < FAR_COLUMNS; i++)
        for (int at = tile->first[i] + 1; at < tile->first[i + 1]; at++) {
            FarSpan *span = &tile->spans[at];
            span->bottom = (int32_t)((uint32_t)span[-1].top + read_number(reader));
            span->top = (int32_t)(top_origin(*span) + zigzag_decode(read_number(reader)));
            reader->failed |= span->bottom < span[-1].top;
        }
}

static Cell read_cell(Reader *reader) {
    Cell cell = (Cell)reader_get(reader, 2);
    reader->failed |= cell == CELL_AIR || cell == CELL_UNLOADED;
    return cell;
}

static void read_insets(Reader *reader, FarSpan *span, int width) {
    for (int i = 0; i < 4; i++) span->inset[i] = (uint8_t)reader_get(reader, 1);
    reader->failed |= span->inset[0] + span->inset[1] >= width || span->inset[2] + span->inset[3] >= width;
}

static FarTile *read_tile(FarPos pos, Reader *reader) {
    Span counts = reader_take(reader, FAR_COLUMNS);
    size_t total = 0;
    for (size_t i = 0; i < counts.size; i++) {
        reader->failed |= !counts.data[i] || counts.data[i] > FAR_SPANS_MAX;
        total += counts.data[i];
    }
    if (reader->failed) return NULL;
    FarTile *tile = mem_alloc(sizeof *tile + total * sizeof(FarSpan));
    tile->pos = pos;
    for (int i = 0; i < FAR_COLUMNS; i++) tile->first[i + 1] = (uint16_t)(tile->first[i] + counts.data[i]);
    read_heights(reader, tile);
    for (size_t at = 0; at < total; at++) {
        FarSpan *span = &tile->spans[at];
        span->top_cell = read_cell(reader);
        span->side_cell = read_cell(reader);
        reader->failed |= span->top <= span->bottom || span->top > WORLD_LIMIT + CHUNK_EDGE;
    }
    for (size_t at = 0; at < total; at++)
        if (tile->spans[at].bottom != FAR_BOTTOMLESS) read_insets(reader, &tile->spans[at], 1 << pos.level);
    if (!reader->failed && !reader->rest.size) return tile;
    free(tile);
    return NULL;
}

FarTile *far_decode(FarPos pos, Span bytes) {
    Buffer plain = {0};
    bool expands = packing_expand(bytes, FAR_PLAIN_MAX, &plain);
    FarTile *tile = expands ? read_tile(pos, &(Reader){.rest = buffer_span(&plain)}) : NULL;
    buffer_free(&plain);
    return tile;
}
