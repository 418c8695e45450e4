#include "server/admin/attach.h"

#include "common/base/files.h"
#include "common/base/local_socket.h"
#include "common/base/parse.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/base/world_files.h"

#include <stdio.h>
#include <string.h>

#define REFUSED "error: "

enum { STANDARD_INPUT = 0, UNSENT_BYTES_MAX = 64 << 10 };

typedef struct Attachment {
    LineReader typed, replies;
    Buffer unsent;
    bool has_one_command, is_at_terminal, has_sent_all, shows_prompt;
    size_t asked, answered, refused;
    Error refusal; /* The last. */
} Attachment;

static void ask(Attachment *attachment, const char *line) {
    attachment->shows_prompt = false;
    if (!parse_count_words(line)) return;
    buffer_printf(&attachment->unsent, "%s\n", line);
    attachment->asked++;
}

static bool takes_lines(const Attachment *attachment) {
    return !attachment->has_one_command && attachment->unsent.size < UNSENT_BYTES_MAX;
}

static void send_commands(Attachment *attachment) {
    for (const char *line; takes_lines(attachment) && (line = line_reader_next(&attachment->typed));)
        ask(attachment, line);
    local_socket_send(attachment->replies.descriptor, &attachment->unsent);
    bool has_more = !attachment->has_one_command && !line_reader_ended(&attachment->typed);
    if (has_more || attachment->unsent.size || attachment->has_sent_all) return;
    /* The server hangs up in turn, once it has answered everything. */
    local_socket_end_sending(attachment->replies.descriptor);
    attachment->has_sent_all = true;
}

static void print_replies(Attachment *attachment) {
    for (const char *line; (line = line_reader_next(&attachment->replies));) {
        bool refused = text_starts_with(line, REFUSED);
        attachment->answered += refused || !strcmp(line, "ok") || text_starts_with(line, "ok ");
        attachment->refused += refused;
        if (refused) error_set(&attachment->refusal, "%s", line + strlen(REFUSED));
        /* The refusal of a single command is the cause of failure, which goes to standard error. */
        if (!refused || !attachment->has_one_command) puts(line);
    }
}

static void converse(Attachment *attachment) {
    for (;;) {
        send_commands(attachment);
        print_replies(attachment);
        if (line_reader_ended(&attachment->replies)) break;
        if (attachment->is_at_terminal && !attachment->shows_prompt &&
            attachment->answered >= attachment->asked) {
            fputs("> ", stderr);
            attachment->shows_prompt = true;
        }
        int descriptors[] = {attachment->replies.descriptor,
                             takes_lines(attachment) && !attachment->typed.at_end ? STANDARD_INPUT : -1};
        descriptors_wait(descriptors, COUNT_OF(descriptors), attachment->unsent.size ? 0.01 : 1);
    }
    if (attachment->shows_prompt)
        fputs(attachment->has_sent_all ? "\n" : "\nThe server has stopped.\n", stderr);
}

static bool judge(const Attachment *attachment, Error *error) {
    if (attachment->answered < attachment->asked)
        return FAIL(error, "the server hung up before it had answered; see its log");
    if (ferror(stdout)) return FAIL(error, "cannot write the reply");
    if (!attachment->refused || attachment->is_at_terminal) return true;
    if (attachment->asked <= 1) return FAIL(error, "%s", attachment->refusal.text);
    return FAIL(error, "%zu of %zu commands failed; the last: %s", attachment->refused, attachment->asked,
                attachment->refusal.text);
}

bool attach_to_console(const char *folder, const char *command, Error *error) {
    bool nobody_listens;
    int descriptor = local_socket_connect(path_join(folder, WORLD_CONSOLE_FILE).text, &nobody_listens, error);
    if (nobody_listens && !file_exists(folder)) return FAIL(error, "there is no folder %s", folder);
    if (nobody_listens) return FAIL(error, "no server is running in %s", folder);
    if (descriptor < 0) return false;
    Attachment attachment = {.typed.descriptor = STANDARD_INPUT,
                             .replies.descriptor = descriptor,
                             .has_one_command = command != NULL,
                             .is_at_terminal = !command && process_input_is_terminal()};
    if (command) ask(&attachment, command);
    if (attachment.is_at_terminal)
        fprintf(stderr, "The console of %s. Type help, or Ctrl-D to leave the server running.\n", folder);
    converse(&attachment);
    file_close(descriptor);
    line_reader_free(&attachment.typed);
    line_reader_free(&attachment.replies);
    buffer_free(&attachment.unsent);
    return judge(&attachment, error);
}
