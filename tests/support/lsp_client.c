#include "tests/support/lsp_client.h"

#include "ai/base/json_writer.h"
#include "ai/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    DEADLINE_SECONDS = 100,
};

LspClient *lsp_spawn(const char *nodes)
{
    int to[2] = {0};
    int from[2] = {0};
    assert_true(pipe(to) == 0 && pipe(from) == 0);
    const pid_t process = fork();
    if (process == 0) {
        dup2(to[0], STDIN_FILENO);
        dup2(from[1], STDOUT_FILENO);
        close(to[1]);
        close(from[0]);
        alarm(DEADLINE_SECONDS);
        execl(BESTIARY_PROGRAM, "bestiary", "lsp", nodes ? "--nodes" : NULL, nodes, NULL);
        _exit(127);
    }
    close(to[0]);
    close(from[1]);
    LspClient *client = (LspClient *)keep(bt_allocate(1, sizeof *client));
    *client = (LspClient){process, fdopen(to[1], "w"), fdopen(from[0], "r")};
    return client;
}

static void send_as_it_is(LspClient *client, const char *message)
{
    fprintf(client->to, "Content-Length: %zu\r\n\r\n%s", strlen(message), message);
    fflush(client->to);
}

void lsp_send(LspClient *client, const char *json)
{
    send_as_it_is(client, requote(json));
}

/* The messages stay reachable from here until the tests end. */
static BT_LIST(BtDocument *) messages;

static const BtJson *receive(LspClient *client)
{
    char header[100] = "";
    assert_non_null(fgets(header, sizeof header, client->from));
    assert_contains(header, "Content-Length: ");
    const int length = (int)strtol(strchr(header, ' '), NULL, 10);
    assert_non_null(fgets(header, sizeof header, client->from));
    assert_string_equal(header, "\r\n");
    char *body = keep(bt_allocate(length + 1, 1));
    assert_int_equal(fread(body, 1, (size_t)length, client->from), length);
    BtDocument *message = bt_document_parse_quietly(body);
    assert_non_null(message);
    *BT_PUSH(messages) = message;
    return message->root;
}

const BtJson *lsp_response(LspClient *client)
{
    const BtJson *message = receive(client);
    return bt_json_field(message, "method") ? lsp_response(client) : message;
}

LspClient *lsp_start(const char *nodes, bool counts_bytes)
{
    LspClient *client = lsp_spawn(nodes);
    client->counts_bytes = counts_bytes;
    lsp_send(
        client,
        text_of(
            "{`jsonrpc`: `2.0`, `id`: 0, `method`: `initialize`, `params`: {`capabilities`: {%s}}}",
            counts_bytes ? "`general`: {`positionEncodings`: [`utf-8`, `utf-16`]}" : ""));
    const BtJson *capabilities =
        bt_json_field(bt_json_field(lsp_response(client), "result"), "capabilities");
    assert_string_equal(bt_json_text(capabilities, "positionEncoding"),
                        counts_bytes ? "utf-8" : "utf-16");
    lsp_send(client, "{`jsonrpc`: `2.0`, `method`: `initialized`, `params`: {}}");
    return client;
}

void lsp_stop(LspClient *client)
{
    lsp_send(client, "{`jsonrpc`: `2.0`, `id`: `last`, `method`: `shutdown`}");
    assert_string_equal(bt_json_text(lsp_response(client), "id"), "last");
    lsp_send(client, "{`jsonrpc`: `2.0`, `method`: `exit`}");
    int status = -1;
    waitpid(client->process, &status, 0);
    assert_int_equal(status, 0);
    fclose(client->to);
    fclose(client->from);
}

static int units_of(const LspClient *client, char byte)
{
    const unsigned char code = (unsigned char)byte;
    if (client->counts_bytes)
        return 1;
    return code >= 0xf0 ? 2 : (code & 0xc0) != 0x80;
}

void lsp_open_text(LspClient *client, const char *path, const char *text, size_t cursor)
{
    client->uri = text_of("file://%s", path);
    client->text = text;
    client->line = client->character = 0;
    for (size_t i = 0; i < cursor; i++) {
        client->line += text[i] == '\n';
        client->character = text[i] == '\n' ? 0 : client->character + units_of(client, text[i]);
    }
    send_as_it_is(client,
                  text_of("{\"jsonrpc\": \"2.0\", \"method\": \"textDocument/didOpen\", "
                          "\"params\": {\"textDocument\": {\"uri\": \"%s\", \"text\": %s}}}",
                          client->uri, keep(bt_json_quote(text))));
}

void lsp_open(LspClient *client, const char *name, const char *json)
{
    const char *text = requote(json);
    const char *cursor = strchr(text, '^');
    lsp_open_text(client, scratch_path(name), cursor ? replaced(text, "^", "") : text,
                  cursor ? (size_t)(cursor - text) : 0);
}

void lsp_open_at(LspClient *client, const char *path, const char *word)
{
    const char *text = read_file(path);
    assert_contains(text, requote(word));
    lsp_open_text(client, path, text,
                  (size_t)(strstr(text, requote(word)) - text) + strlen(word) - 1);
}

const BtJson *lsp_diagnostics(LspClient *client, const char *name)
{
    const BtJson *params = bt_json_field(receive(client), "params");
    if (strcmp(bt_json_text(params, "uri"), text_of("file://%s", scratch_path(name))) != 0)
        return lsp_diagnostics(client, name);
    return bt_json_field(params, "diagnostics");
}

const BtJson *lsp_ask(LspClient *client, const char *method, const char *more)
{
    lsp_send(
        client,
        text_of("{`jsonrpc`: `2.0`, `id`: %d, `method`: `textDocument/%s`, `params`: "
                "{`textDocument`: {`uri`: `%s`}, `position`: {`line`: %d, `character`: %d}%s%s}}",
                ++client->requests, method, client->uri, client->line, client->character,
                *more ? ", " : "", more));
    const BtJson *response = lsp_response(client);
    assert_int_equal(bt_json_field(response, "id")->number, client->requests);
    return response;
}

const BtJson *lsp_result(LspClient *client, const char *method, const char *more)
{
    const BtJson *response = lsp_ask(client, method, more);
    assert_string_equal(bt_json_text(bt_json_field(response, "error"), "message"), "");
    return bt_json_field(response, "result");
}

static int offset_of(const LspClient *client, const char *text, const BtJson *range,
                     const char *end)
{
    const BtJson *position = bt_json_field(range, end);
    const char *at = text;
    for (int line = 0; line < bt_json_field(position, "line")->number; line++)
        at += strcspn(at, "\n") + 1;
    for (int units = 0;
         units < bt_json_field(position, "character")->number || (*at & 0xc0) == 0x80; at++) {
        assert_false(strchr("\r\n", *at));
        units += units_of(client, *at);
    }
    return (int)(at - text);
}

char *lsp_range_text(const LspClient *client, const char *text, const BtJson *range)
{
    const int start = offset_of(client, text, range, "start");
    return text_of("%.*s", offset_of(client, text, range, "end") - start, text + start);
}

char *lsp_edited(const LspClient *client, const char *text, const BtJson *edit)
{
    const BtJson *range = bt_json_field(edit, "range");
    return text_of("%.*s%s%s", offset_of(client, text, range, "start"), text,
                   bt_json_text(edit, "newText"), text + offset_of(client, text, range, "end"));
}

/* The server lists a file's edits in order, so making the last one first keeps the ranges true. */
static const char *with_edits(const LspClient *client, const char *text, const BtJson *edit)
{
    return edit ? lsp_edited(client, with_edits(client, text, edit->next), edit) : text;
}

int lsp_apply(const LspClient *client, const BtJson *edit)
{
    const BtJson *changes = bt_json_field(edit, "changes");
    BT_EACH_JSON (file, changes) {
        const char *path = file->name + strlen("file://");
        assert_contains(path, scratch_path(""));
        write_file(path, with_edits(client, read_file(path), file->first));
    }
    return changes ? changes->count : 0;
}
