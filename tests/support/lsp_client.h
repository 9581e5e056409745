/* Plays the editor's part, against the real language server at the other end of a pipe. */
#ifndef TESTS_SUPPORT_LSP_CLIENT_H
#define TESTS_SUPPORT_LSP_CLIENT_H

#include "ai/base/json.h"
#include "tests/support/testing.h"

#include <sys/types.h>

typedef struct {
    pid_t process;
    FILE *to, *from;
    bool counts_bytes; // positions are in UTF-8, and not in UTF-16
    int requests;
    const char *uri, *text; // of the file that was opened last
    int line, character;    // of its cursor
} LspClient;

/* Starts the server, with `nodes` as its --nodes unless that is NULL, and sends nothing. */
LspClient *lsp_spawn(const char *nodes);
/* Also initializes it. */
LspClient *lsp_start(const char *nodes, bool counts_bytes);
/* Shuts it down, and asserts that it exits with success. */
void lsp_stop(LspClient *client);

/* Sends the text with a header. Each ` in it becomes a quote. */
void lsp_send(LspClient *client, const char *json);
/* The next message that is not a notification. */
const BtJson *lsp_response(LspClient *client);

/* `cursor` is an offset in the text. */
void lsp_open_text(LspClient *client, const char *path, const char *text, size_t cursor);
/* Opens a scratch file with unsaved text, in which ` is a quote and ^ marks the cursor. */
void lsp_open(LspClient *client, const char *name, const char *json);
/* Opens a file as it is on disk, with the cursor at the start of the first `word`'s last letter. */
void lsp_open_at(LspClient *client, const char *path, const char *word);
/* Waits for the diagnostics of a scratch file. */
const BtJson *lsp_diagnostics(LspClient *client, const char *name);
/* Sends a request about the cursor, and returns the whole response. `more` is more fields for it.
 */
const BtJson *lsp_ask(LspClient *client, const char *method, const char *more);
/* The same, but asserts that it succeeds, and returns the result, which may be NULL. */
const BtJson *lsp_result(LspClient *client, const char *method, const char *more);

/* The part of `text` that a Range covers. */
char *lsp_range_text(const LspClient *client, const char *text, const BtJson *range);
/* `text` after one TextEdit. */
char *lsp_edited(const LspClient *client, const char *text, const BtJson *edit);
/* Makes a WorkspaceEdit's changes on disk, and returns how many files it changed. */
int lsp_apply(const LspClient *client, const BtJson *edit);

#endif
