#include "client/game/mod_view.h"

#include "client/game/client_edit.h"
#include "common/base/text.h"

#include <string.h>

bool mod_view_receive_dialog(ModView *view, const DialogMessage *message, Error *error) {
    Dialog *arriving = &view->arriving;
    if (!message->field_count) {
        view->shown.id = view->fields_arrived = 0;
        return true;
    }
    if (!message->index) {
        arriving->id = message->id;
        arriving->field_count = message->field_count;
        text_copy(arriving->title, sizeof arriving->title, message->title);
        view->fields_arrived = 0;
    }
    if (!message->id || message->id != arriving->id || message->field_count != arriving->field_count ||
        message->field_count > DIALOG_FIELDS_MAX || message->index != view->fields_arrived ||
        message->index >= message->field_count)
        return FAIL(error, "a dialog's fields out of order");
    arriving->fields[view->fields_arrived++] = message->field;
    if (view->fields_arrived < arriving->field_count || arriving->id == view->closed_id) return true;
    view->shown = *arriving;
    view->revision++;
    return true;
}

const Dialog *mod_view_dialog(Client *client) {
    ModView *view = &client->mods;
    if (client->edits_answered >= view->closed_by_edit) view->closed_id = 0;
    return view->shown.id ? &view->shown : NULL;
}

void mod_view_answer(Client *client, const Answer *answer) {
    client_send_edit(client, &(Message){.type = MSG_ANSWER, .edit.answer = *answer});
}

void mod_view_close(Client *client) {
    ModView *view = &client->mods;
    mod_view_answer(client, &(Answer){.dialog = view->shown.id});
    view->closed_id = view->shown.id;
    view->closed_at = client->now;
    view->closed_by_edit = client->edits_sent;
    view->shown.id = 0;
}

void choices_read(Choices *choices, const DialogField *field, const char *value) {
    text_copy(choices->text, sizeof choices->text, field->choices);
    choices->count = 0;
    choices->chosen = -1;
    for (char *rest = choices->text; rest; choices->count++) {
        const char *title = choices->titles[choices->count] = strsep(&rest, "|");
        if (choices->chosen < 0 && !strcmp(title, value)) choices->chosen = choices->count;
    }
    choices->titles[choices->count] = NULL;
}
