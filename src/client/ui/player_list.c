#include "client/ui/player_list.h"

#include "client/render/outfit.h"
#include "client/ui/canvas_text.h"
#include "client/ui/symbols.h"
#include "common/base/text.h"

#include <strings.h>

#define ENTRY_HEIGHT 28.0F
#define ENTRY_WIDTH 290.0F
#define TOP 28.0F

typedef struct Entry {
    const char *name;
    unsigned ping_ms;
} Entry;

static int by_name(const void *a, const void *b) {
    return strcasecmp(((const Entry *)a)->name, ((const Entry *)b)->name);
}

static void draw_entry(Canvas *canvas, Rect row, Entry entry, bool own) {
    char ping[24];
    text_format(ping, sizeof ping, "%u ms", entry.ping_ms);
    canvas_box(canvas, row, 6, colour_faded(COLOUR_WHITE, 0.06F));
    row = rect_inset(row, 10, 0);
    symbol_draw_signal(canvas, rect_centre(rect_cut_right(&row, 18, GAP)), (int)entry.ping_ms);
    canvas_text(canvas, rect_cut_right(&row, 58, 0), ping,
                STYLE(TEXT_SMALL, ALIGN_RIGHT, .colour = COLOUR_MUTED));
    canvas_disc(canvas, rect_centre(rect_cut_left(&row, 10, GAP)), 5, outfit_of(entry.name).dyes[DYE_SHIRT]);
    canvas_text(canvas, row, entry.name, STYLE(.colour = own ? COLOUR_ACCENT : COLOUR_TEXT));
}

void player_list_draw(Canvas *canvas, const Client *client) {
    ARRAY(Entry) entries = {0};
    ARRAY_PUSH(entries, (Entry){client->options.name, client->ping_ms});
    for (size_t i = 0; i < client->others.count; i++)
        ARRAY_PUSH(entries, (Entry){client->others.items[i].name, client->others.items[i].ping_ms});
    qsort(entries.items + 1, entries.count - 1, sizeof(Entry), by_name);

    int count = (int)entries.count, most_rows = (int)((canvas->bounds.height - TOP - 150) / ENTRY_HEIGHT);
    int columns = MIN((count + most_rows - 1) / most_rows, (int)((canvas->bounds.width - 48) / ENTRY_WIDTH));
    int shown = MIN(count, columns * most_rows), rows = (shown + columns - 1) / columns;
    float width = (float)columns * ENTRY_WIDTH + 48;
    Rect panel = {(canvas->bounds.width - width) / 2, TOP, width, (float)rows * ENTRY_HEIGHT + 56};
    canvas_box(canvas, panel, PANEL_CORNER, colour_faded(COLOUR_PANEL, 0.92F));
    panel = rect_inset(panel, 14, 12);

    char total[48];
    if (shown < count) text_format(total, sizeof total, "%d of %d players", shown, count);
    else text_format(total, sizeof total, "%d player%s", count, count == 1 ? "" : "s");
    Rect heading = rect_inset(rect_cut_top(&panel, 26, 6), 4, 0);
    canvas_text(canvas, rect_cut_right(&heading, canvas_text_width(canvas, total, TEXT_SMALL), GAP), total,
                STYLE_NOTE);
    canvas_text(canvas, heading, client->welcome.server_name, STYLE(.size = TEXT_STRONG));
    for (int i = 0; i < shown; i++) {
        Rect row = {panel.x, panel.y + (float)(i % rows) * ENTRY_HEIGHT, panel.width, ENTRY_HEIGHT - 2};
        draw_entry(canvas, rect_column(row, i / rows, columns, 4), entries.items[i], i == 0);
    }
    ARRAY_FREE(entries);
}
