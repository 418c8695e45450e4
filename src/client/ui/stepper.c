#include "client/ui/stepper.h"

int ui_stepper(Ui *ui, Rect row, const char *label, const char *title) {
    Widget widget = ui_widget(ui, row, label);
    ui_face(ui, row, widget, LOOK_QUIET);
    Rect strip = rect_inset(ui_labelled(ui, row, label), 0, 5);
    canvas_box(ui->canvas, strip, CORNER - 1, colour_faded(COLOUR_NIGHT, 0.6F));
    Rect before = rect_cut_left(&strip, strip.height + 4, 0), next = rect_cut_right(&strip, before.width, 0);
    bool points_back = !widget.ringed && rect_holds(rect_inset(before, 0, -5), ui->pointer);
    symbol_draw(ui->canvas, SYMBOL_BACK, rect_centre(before),
                colour_mix(COLOUR_MUTED, COLOUR_ACCENT, points_back || widget.ringed ? widget.glow : 0));
    symbol_draw(ui->canvas, SYMBOL_PLAY, rect_centre(next),
                colour_mix(COLOUR_MUTED, COLOUR_ACCENT, points_back ? 0 : widget.glow));
    canvas_text(ui->canvas, strip, title, STYLE(.align = ALIGN_CENTRE));

    int step = 0;
    if (widget.activated) step = widget.held && points_back ? -1 : 1;
    else if (widget.focused) step = ui_take(ui, MENU_LEFT) ? -1 : ui_take(ui, MENU_RIGHT);
    ui->clicked |= step != 0;
    return step;
}
