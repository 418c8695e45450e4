/** @file
 *  The line that is typed in chat, with what was sent before and the completion of words.
 */
#pragma once

#include "client/ui/text_edit.h"
#include "common/base/memory.h"

typedef ARRAY(const char *) WordList;

/** All zero is empty. The owner calls chat_input_free(). */
typedef struct ChatInput {
    TextEdit edit;
    ARRAY(char *) history; /**< Oldest first. */
    size_t recalled;       /**< How many lines back the text comes from. */
    char draft[TEXT_EDIT_SIZE];

    /* A completion goes on for as long as the text is still its `result`. */
    char stem[TEXT_EDIT_SIZE], result[TEXT_EDIT_SIZE];
    size_t choice;
} ChatInput;

void chat_input_free(ChatInput *input);

/** Starts a new line with this text. */
void chat_input_start(ChatInput *input, const char *text);

/** Adds the line to the history. */
void chat_input_remember(ChatInput *input);

/** Shows the line before or after. Past the newest, what was being typed returns. */
void chat_input_recall(ChatInput *input, bool older);

/** True if the caret is in the first word, and that starts with a slash. */
bool chat_input_wants_command(const ChatInput *input);

/** Keeps the words that the one before the caret could become, sorted. Case does not matter, nor a slash
 *  before a command, nor the `mod:` of a block. */
void chat_input_filter(const ChatInput *input, WordList *words);

/** Puts in the first of the filtered words, and at each further call the next or the one before. */
void chat_input_complete(ChatInput *input, const WordList *words, bool backward);

/** True while the text is as chat_input_complete() left it. */
bool chat_input_is_completing(const ChatInput *input);
