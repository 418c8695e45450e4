#include "client/app/pack_list.h"

#include "common/base/text.h"

#include <string.h>

/* A pack that is put into the folder shows within this time. */
#define LOOK_AGAIN_SECONDS 1.0

void pack_list_free(PackList *list) { ARRAY_FREE(list->folders); }

static bool show_pack(Menus *menus, Rect *rows, const char *name, bool is_there) {
    Ui *ui = &menus->ui;
    Preferences *values = &menus->preferences->now;
    bool chosen = !strcmp(values->texture_pack, name);
    char title[sizeof values->texture_pack];
    text_clean(title, sizeof title, name, strlen(name));
    Rect row = rect_cut_top(rows, ROW_HEIGHT, 4);
    ui->scope = 1;
    Widget widget = ui_widget(ui, row, name);
    ui->scope = 0;
    ui_face(ui, row, widget, chosen ? LOOK_PLAIN : LOOK_QUIET);
    row = rect_inset(row, 14, 0);
    Point mark = rect_centre(rect_cut_left(&row, 18, 12));
    canvas_outline(ui->canvas, rect_around(mark, 18, 18), 9, 2, chosen ? COLOUR_ACCENT : COLOUR_FAINT);
    if (chosen) canvas_disc(ui->canvas, mark, 4.5F, COLOUR_ACCENT);
    if (!is_there)
        canvas_text(ui->canvas, rect_cut_right(&row, 150, GAP), "Its folder is gone",
                    STYLE(TEXT_SMALL, ALIGN_RIGHT, .colour = COLOUR_BAD));
    canvas_text(ui->canvas, row, *name ? title : "No texture pack", STYLE_BODY);
    if (!widget.activated || chosen) return false;
    text_copy(values->texture_pack, sizeof values->texture_pack, name);
    ui->clicked = true;
    return true;
}

bool pack_list_show(Menus *menus, PackList *list, Rect *rows) {
    Ui *ui = &menus->ui;
    Path root = path_of_user_data(TEXTURE_PACKS_FOLDER);
    if (!ui->had_event && ui->now > list->listed_at + LOOK_AGAIN_SECONDS) {
        list->folders.count = 0;
        list->trouble.text[0] = 0;
        if (file_exists(root.text)) folder_list_folders(root.text, &list->folders, &list->trouble);
        list->listed_at = ui->now;
    }
    Rect top = rect_cut_top(rows, ROW_HEIGHT, 10);
    if (ui_button_from_right(ui, &top, "Open packs folder", LOOK_PLAIN)) menus_show_folder(menus, root.text);
    canvas_paragraph(ui->canvas, rect_inset(top, 14, 1),
                     "A pack is a folder of pictures, such as stone.png and gems/ruby.png, that replace "
                     "those of the game and of mods. Only you see them.",
                     STYLE_NOTE);
    if (list->trouble.text[0]) ui_note(ui, rows, menus_sentence(list->trouble.text).text, COLOUR_BAD);

    const char *chosen = menus->preferences->now.texture_pack;
    bool changed = show_pack(menus, rows, "", true), is_listed = !*chosen;
    for (size_t i = 0; i < list->folders.count; i++) {
        const char *name = path_name(list->folders.items[i].text);
        changed |= show_pack(menus, rows, name, true);
        is_listed |= !strcmp(name, chosen);
    }
    if (!is_listed) show_pack(menus, rows, chosen, false);
    return changed;
}
