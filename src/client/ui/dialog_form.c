#include "client/ui/dialog_form.h"

#include "common/base/text.h"

#include <string.h>

enum { OUTBOX_MAX = 2 * DIALOG_FIELDS_MAX };

void dialog_form_free(DialogForm *form) {
    ARRAY_FREE(form->entries);
    ARRAY_FREE(form->outbox);
}

static FormEntry *find_entry(const DialogForm *form, const char *name) {
    for (size_t i = 0; *name && i < form->entries.count; i++)
        if (!strcmp(form->entries.items[i].field.name, name)) return &form->entries.items[i];
    return NULL;
}

static bool is_on_its_way(const DialogForm *form, const FormEntry *entry) {
    for (size_t i = 0; i < form->outbox.count; i++)
        if (!strcmp(form->outbox.items[i].field, entry->field.name)) return true;
    return false;
}

bool dialog_form_is_edited(const FormEntry *entry) { return strcmp(entry->edit.text, entry->offered) != 0; }

static void show_value(FormEntry *entry, const char *value) {
    /* Setting the same text again would move the caret. */
    if (strcmp(entry->edit.text, value) != 0) text_edit_set(&entry->edit, value);
    text_copy(entry->offered, sizeof entry->offered, entry->edit.text);
}

static void take_dialog(DialogForm *form, const Dialog *dialog, TextEdit **followed) {
    if (form->id != dialog->id) {
        *form = (DialogForm){.id = dialog->id, .entries.items = form->entries.items, .outbox = form->outbox};
        form->outbox.count = 0;
    }
    DialogForm fresh = {0};
    TextEdit *moved = NULL;
    ARRAY_RESERVE(fresh.entries, dialog->field_count);
    for (const DialogField *field = dialog->fields; field < dialog->fields + dialog->field_count; field++) {
        FormEntry *old = find_entry(form, field->name), *entry = &fresh.entries.items[fresh.entries.count++];
        if (old && old->field.kind != field->kind) old = NULL;
        *entry = old ? *old : (FormEntry){.edit.size = FIELD_TEXT_SIZE};
        entry->field = *field;
        entry->has_news = true;
        if (old && *followed == &old->edit) moved = &entry->edit;
    }
    *followed = moved;
    ARRAY_FREE(form->entries);
    form->entries = fresh.entries;
    text_copy(form->title, sizeof form->title, dialog->title);
}

static void show_news(const DialogForm *form, FormEntry *entry) {
    if (!entry->has_news || strcmp(entry->edit.text, entry->accepted) != 0 || entry->edit.composition[0] ||
        is_on_its_way(form, entry))
        return;
    show_value(entry, entry->field.value);
    text_copy(entry->accepted, sizeof entry->accepted, entry->edit.text);
    entry->has_news = entry->is_refused = false;
}

/* What was typed stays, to be mended. A switch or a choice goes back to what the server holds. */
static void drop_outbox(DialogForm *form) {
    for (size_t i = 0; i < form->outbox.count; i++) {
        FormEntry *entry = find_entry(form, form->outbox.items[i].field);
        if (!entry) continue;
        if (entry->field.kind != FIELD_TEXT && entry->field.kind != FIELD_NUMBER)
            show_value(entry, entry->accepted);
        else if (!i) entry->is_refused = true;
        else text_copy(entry->offered, sizeof entry->offered, entry->accepted);
    }
    form->outbox.count = 0;
}

static void settle(DialogForm *form, const Client *client) {
    const ResultMessage *result = &client->edit_answer;
    const Answer *answer = &form->outbox.items[0];
    FormEntry *entry = find_entry(form, answer->field);
    if (result->sequence == form->awaited_edit && !result->ok) {
        error_set(&form->refusal, "%s", result->why);
        form->refused_at = client->now;
        form->is_closing = false;
        drop_outbox(form);
    } else {
        if (entry) text_copy(entry->accepted, sizeof entry->accepted, answer->value);
        if (entry) entry->is_refused = false;
        form->refusal.text[0] = 0;
        ARRAY_REMOVE(form->outbox, 0, 1);
    }
    form->awaited_edit = 0;
}

bool dialog_form_update(DialogForm *form, Client *client, TextEdit **followed) {
    const Dialog *dialog = mod_view_dialog(client);
    if (!dialog) return false;
    if (form->revision != client->mods.revision) take_dialog(form, dialog, followed);
    form->revision = client->mods.revision;
    if (form->awaited_edit && client->edits_answered >= form->awaited_edit) settle(form, client);
    for (size_t i = 0; i < form->entries.count; i++) show_news(form, &form->entries.items[i]);

    bool has_sent_all = form->outbox.count == (form->awaited_edit ? 1 : 0);
    if (has_sent_all && form->is_closing && client_take_edit_turn(client)) {
        mod_view_close(client);
    } else if (!has_sent_all && !form->awaited_edit && client_take_edit_turn(client)) {
        mod_view_answer(client, &form->outbox.items[0]);
        form->awaited_edit = client->edits_sent;
    }
    return mod_view_dialog(client) != NULL;
}

static bool post(DialogForm *form, const FormEntry *entry, const char *value) {
    if (form->outbox.count >= OUTBOX_MAX)
        return FAIL(&form->refusal, "the server has yet to answer; try again in a moment");
    Answer answer = {.dialog = form->id};
    text_copy(answer.field, sizeof answer.field, entry->field.name);
    text_copy(answer.value, sizeof answer.value, value);
    ARRAY_PUSH(form->outbox, answer);
    return true;
}

void dialog_form_offer(DialogForm *form, FormEntry *entry) {
    const char *value = entry->edit.text;
    if (!strcmp(value, is_on_its_way(form, entry) ? entry->offered : entry->accepted) ||
        post(form, entry, value))
        text_copy(entry->offered, sizeof entry->offered, value);
    entry->has_news &= !is_on_its_way(form, entry);
    entry->is_refused = false;
}

void dialog_form_press(DialogForm *form, const FormEntry *button) {
    for (size_t i = 0; i < form->entries.count; i++) dialog_form_offer(form, &form->entries.items[i]);
    post(form, button, button->accepted);
}
