#include "client/ui/chat_input.h"

#include "common/base/text.h"

#include <string.h>

enum { LINES_REMEMBERED = 100 };

void chat_input_free(ChatInput *input) {
    for (size_t i = 0; i < input->history.count; i++) free(input->history.items[i]);
    ARRAY_FREE(input->history);
}

void chat_input_start(ChatInput *input, const char *text) {
    text_edit_set(&input->edit, text);
    input->recalled = 0;
    input->result[0] = 0;
}

void chat_input_remember(ChatInput *input) {
    const char *text = input->edit.text;
    if (input->history.count && !strcmp(input->history.items[input->history.count - 1], text)) return;
    ARRAY_PUSH(input->history, mem_duplicate(text, strlen(text) + 1));
    if (input->history.count <= LINES_REMEMBERED) return;
    free(input->history.items[0]);
    ARRAY_REMOVE(input->history, 0, 1);
}

void chat_input_recall(ChatInput *input, bool older) {
    if (input->recalled == (older ? input->history.count : 0)) return;
    if (!input->recalled) text_copy(input->draft, sizeof input->draft, input->edit.text);
    input->recalled = older ? input->recalled + 1 : input->recalled - 1;
    text_edit_set(&input->edit, input->recalled ? input->history.items[input->history.count - input->recalled]
                                                : input->draft);
}

static size_t word_start(const TextEdit *edit) {
    size_t start = edit->caret;
    while (start && edit->text[start - 1] != ' ') start--;
    return !start && edit->caret && edit->text[0] == '/' ? 1 : start;
}

bool chat_input_wants_command(const ChatInput *input) {
    return input->edit.text[0] == '/' && word_start(&input->edit) == 1;
}

bool chat_input_is_completing(const ChatInput *input) {
    return input->result[0] && !strcmp(input->result, input->edit.text);
}

static void read_stem(const ChatInput *input, char *stem) {
    const TextEdit *edit = &input->edit;
    size_t start = word_start(edit);
    char typed[TEXT_EDIT_SIZE];
    text_format(typed, sizeof typed, "%.*s", (int)(edit->caret - start), edit->text + start);
    text_fold(stem, TEXT_EDIT_SIZE, chat_input_is_completing(input) ? input->stem : typed);
}

static int by_spelling(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void chat_input_filter(const ChatInput *input, WordList *words) {
    char stem[TEXT_EDIT_SIZE], word[TEXT_EDIT_SIZE];
    read_stem(input, stem);
    size_t kept = 0;
    for (size_t i = 0; i < words->count; i++) {
        text_fold(word, sizeof word, words->items[i]);
        const char *colon = strchr(word, ':');
        if (text_starts_with(word, stem) || (colon && text_starts_with(colon + 1, stem)))
            words->items[kept++] = words->items[i];
    }
    words->count = kept;
    if (kept) qsort(words->items, kept, sizeof *words->items, by_spelling);
}

void chat_input_complete(ChatInput *input, const WordList *words, bool backward) {
    size_t count = words->count;
    if (!count) return;
    char stem[TEXT_EDIT_SIZE];
    read_stem(input, stem);
    text_copy(input->stem, sizeof input->stem, stem);
    if (!chat_input_is_completing(input)) input->choice = backward ? 0 : count - 1;
    input->choice = (input->choice + (backward ? count - 1 : 1)) % count;
    input->edit.anchor = word_start(&input->edit);
    text_edit_insert(&input->edit, words->items[input->choice]);
    text_copy(input->result, sizeof input->result, input->edit.text);
}
