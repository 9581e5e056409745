#include "game/lsp/server.h"

#include "ai/base/diagnostics.h"
#include "game/lsp/request.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_METHOD_NOT_FOUND = -32601,
    ERROR_INVALID_PARAMS = -32602,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_REQUEST_FAILED = -32803,
} ErrorCode;

/* A file that the editor has open. Its text is in the server's `unsaved`. */
typedef struct {
    char *path;
    bool needs_check;
    Surroundings surroundings;
} Document;

struct LanguageServer {
    const Worldless *host;
    MessageSender *send;
    void *context;
    ServerState state;
    Client client;
    BT_LIST(Document) documents; // the one that was changed last comes last
    Mounts unsaved;
    Paths own_files;
};

/* --- Sending */

static BtText begin_message(void)
{
    BtText message = {0};
    bt_put_open(&message, NULL, '{');
    bt_put_text(&message, "jsonrpc", "2.0");
    return message;
}

static void send_message(const LanguageServer *server, BtText *message)
{
    bt_put_close(message, '}');
    // A file may hold any bytes, but a message must be UTF-8.
    for (char *at = message->chars; *at; at += bt_glyph_length(at)) {
        if (bt_letter_length(at) == 0)
            *at = '?';
    }
    server->send(server->context, bt_text_view(message));
    bt_text_release(message);
}

static BtText begin_response(const BtJson *id)
{
    BtText message = begin_message();
    if (id && id->text)
        bt_put_text(&message, "id", id->text);
    else if (id && id->type == BT_JSON_NUMBER)
        bt_put_number(&message, "id", id->number);
    else
        bt_put_json(&message, "id", "null");
    return message;
}

static void send_result(const LanguageServer *server, const BtJson *id, const char *result)
{
    BtText message = begin_response(id);
    bt_put_json(&message, "result", *result ? result : "null");
    send_message(server, &message);
}

static void send_error(const LanguageServer *server, const BtJson *id, ErrorCode code,
                       const char *text)
{
    BtText message = begin_response(id);
    bt_put_open(&message, "error", '{');
    bt_put_number(&message, "code", code);
    bt_put_text(&message, "message", text);
    bt_put_close(&message, '}');
    send_message(server, &message);
}

static void send_diagnostics(const LanguageServer *server, const char *path, const char *list)
{
    char *uri = uri_of_path(&server->client, path);
    BtText message = begin_message();
    bt_put_text(&message, "method", "textDocument/publishDiagnostics");
    bt_put_open(&message, "params", '{');
    bt_put_text(&message, "uri", uri);
    bt_put_json(&message, "diagnostics", list);
    bt_put_close(&message, '}');
    send_message(server, &message);
    free(uri);
}

/* --- Documents */

static Request begin_request(const LanguageServer *server, const char *path)
{
    Request request = {&server->client, {server->host, &server->unsaved, &server->own_files}};
    request.file = workspace_file(&request.workspace, path);
    return request;
}

static void end_request(Request *request)
{
    workspace_release(&request->workspace);
    bt_text_release(&request->result);
    free(request->refusal);
}

/* Marks every open file to be checked again, since any change may affect any of them. */
static void mark_all_for_check(LanguageServer *server, bool has_disk_changed)
{
    for (int i = 0; i < server->documents.count; i++) {
        server->documents.items[i].needs_check = true;
        if (has_disk_changed)
            surroundings_forget(&server->documents.items[i].surroundings);
    }
}

/* Takes the file's document out of the list. Returns a new one if it was not there. */
static Document take_document(LanguageServer *server, const char *path)
{
    for (int i = 0; i < server->documents.count; i++) {
        Document *place = &server->documents.items[i];
        const Document document = *place;
        if (strcmp(document.path, path) == 0) {
            memmove(place, place + 1, (size_t)(--server->documents.count - i) * sizeof *place);
            return document;
        }
    }
    return (Document){bt_duplicate_text(path)};
}

static void set_text(LanguageServer *server, const char *path, const char *uri, const char *text)
{
    const Document document = take_document(server, path);
    *BT_PUSH(server->documents) = document;
    links_set(&server->client.uris, "", path, uri);
    mounts_set_buffer(&server->unsaved, path, text, 0);

    // A file that was once recognized as Bestiary's stays recognized, even if its text breaks.
    Request request = begin_request(server, path);
    mounts_set_buffer(&server->unsaved, path, text, 0)->is_map = request.file->kind != SOURCE_TREE;
    if (request.file->kind != SOURCE_FOREIGN) {
        paths_add_new(&server->own_files, path);
        mark_all_for_check(server, false);
    }
    end_request(&request);
}

static void close_document(LanguageServer *server, const char *path)
{
    Document document = take_document(server, path);
    Paths still_own = {0};
    for (int i = 0; i < server->own_files.count; i++) {
        if (strcmp(server->own_files.items[i], path) == 0)
            send_diagnostics(server, path, "[]");
        else
            paths_add(&still_own, server->own_files.items[i]);
    }
    paths_release(&server->own_files);
    server->own_files = still_own;
    mounts_drop_buffer(&server->unsaved, path);
    mark_all_for_check(server, false);
    surroundings_forget(&document.surroundings);
    free(document.path);
}

bool server_check_next(LanguageServer *server)
{
    for (int i = server->documents.count - 1; i >= 0 && server->state == SERVER_RUNNING; i--) {
        Document *document = &server->documents.items[i];
        if (!document->needs_check || !paths_contain(&server->own_files, document->path))
            continue;
        document->needs_check = false;
        Request request = begin_request(server, document->path);
        list_diagnostics(&request, &document->surroundings);
        send_diagnostics(server, document->path, bt_text_view(&request.result));
        end_request(&request);
        return true;
    }
    return false;
}

/* --- Receiving */

static const char *uri_in(const BtJson *params)
{
    return bt_json_text(bt_json_field(params, "textDocument"), "uri");
}

static void handle_notification(LanguageServer *server, const char *method, const BtJson *params)
{
    char *path = path_of_uri(uri_in(params));
    // The server asks for whole texts, so only the last change counts.
    const BtJson *text = bt_json_field(bt_json_field(params, "textDocument"), "text");
    BT_EACH_JSON (change, bt_json_field(params, "contentChanges"))
        text = bt_json_field(change, "text");
    const bool has_new_text = strcmp(method, "textDocument/didOpen") == 0 ||
                              strcmp(method, "textDocument/didChange") == 0;

    if (has_new_text && path && text && text->text)
        set_text(server, path, uri_in(params), text->text);
    else if (strcmp(method, "textDocument/didClose") == 0 && path)
        close_document(server, path);
    else if (strcmp(method, "textDocument/didSave") == 0 ||
             strcmp(method, "workspace/didChangeWatchedFiles") == 0)
        mark_all_for_check(server, true);
    free(path);
}

static void initialize(LanguageServer *server, const BtJson *id, const BtJson *params)
{
    const BtJson *general = bt_json_field(bt_json_field(params, "capabilities"), "general");
    BT_EACH_JSON (encoding, bt_json_field(general, "positionEncodings")) {
        if (encoding->text && strcmp(encoding->text, "utf-8") == 0)
            server->client.unit = COLUMNS_UTF8;
    }
    char *root = path_of_uri(bt_json_text(params, "rootUri"));
    server->client.root = root ? path_join(root, "") : NULL;
    free(root);

    server->state = SERVER_RUNNING;
    char *result = bt_format(
        "{\"capabilities\":{\"positionEncoding\":\"%s\","
        "\"textDocumentSync\":{\"openClose\":true,\"change\":1,\"save\":true},"
        "\"completionProvider\":{\"triggerCharacters\":[\"\\\"\",\"'\",\"$\",\".\",\"(\",\"[\"]},"
        "\"hoverProvider\":true,\"definitionProvider\":true,\"referencesProvider\":true,"
        "\"renameProvider\":%s,\"documentSymbolProvider\":true,\"codeActionProvider\":true},"
        "\"serverInfo\":{\"name\":\"bestiary\",\"version\":\"" BESTIARY_VERSION "\"}}",
        server->client.unit == COLUMNS_UTF8 ? "utf-8" : "utf-16",
        bt_json_field(
            bt_json_field(bt_json_field(bt_json_field(params, "capabilities"), "textDocument"),
                          "rename"),
            "prepareSupport")
            ? "{\"prepareProvider\":true}"
            : "true");
    send_result(server, id, result);
    free(result);
}

static void answer_about_file(const LanguageServer *server, const BtJson *id, const BtJson *params,
                              void (*answer)(Request *request))
{
    char *path = path_of_uri(uri_in(params));
    if (!*uri_in(params)) {
        send_error(server, id, ERROR_INVALID_PARAMS, "The request names no document.");
    } else if (!path) {
        send_result(server, id, "null");
    } else {
        Request request = begin_request(server, path);
        request.params = params;
        request.cursor = read_position(&request, bt_json_field(params, "position"));
        if (request.file->kind != SOURCE_FOREIGN)
            answer(&request);
        if (request.refusal)
            send_error(server, id, ERROR_REQUEST_FAILED, request.refusal);
        else
            send_result(server, id, bt_text_view(&request.result));
        end_request(&request);
    }
    free(path);
}

static void handle_request(LanguageServer *server, const BtJson *id, const char *method,
                           const BtJson *params)
{
    static const struct {
        const char *method;
        void (*answer)(Request *request);
    } answers[] = {
        {"textDocument/completion", answer_completion},
        {"textDocument/hover", answer_hover},
        {"textDocument/definition", answer_definition},
        {"textDocument/references", answer_references},
        {"textDocument/prepareRename", answer_prepare_rename},
        {"textDocument/rename", answer_rename},
        {"textDocument/documentSymbol", answer_document_symbols},
        {"textDocument/codeAction", answer_code_actions},
    };
    const bool is_first = strcmp(method, "initialize") == 0;
    if (server->state == SERVER_NEW && is_first) {
        initialize(server, id, params);
    } else if (server->state == SERVER_NEW) {
        send_error(server, id, ERROR_NOT_INITIALIZED, "The first request must be \"initialize\".");
    } else if (server->state != SERVER_RUNNING || is_first) {
        send_error(server, id, ERROR_INVALID_REQUEST,
                   is_first ? "The server has been initialized already."
                            : "The server has been shut down.");
    } else if (strcmp(method, "shutdown") == 0) {
        server->state = SERVER_SHUT_DOWN;
        send_result(server, id, "null");
    } else {
        int i = 0;
        while (i < BT_COUNT(answers) && strcmp(answers[i].method, method) != 0)
            i++;
        if (i < BT_COUNT(answers))
            answer_about_file(server, id, params, answers[i].answer);
        else
            send_error(server, id, ERROR_METHOD_NOT_FOUND, "The server has no such method.");
    }
}

static void handle_message(LanguageServer *server, const BtJson *message)
{
    const BtJson *id = bt_json_field(message, "id");
    const BtJson *params = bt_json_field(message, "params");
    const char *method = bt_json_text(message, "method");
    if (bt_json_item(message, "result") || bt_json_item(message, "error"))
        return; // ignore a response, since the server sends no requests
    if (!*method)
        send_error(server, id, ERROR_INVALID_REQUEST, "The message has no \"method\".");
    else if (id)
        handle_request(server, id, method, params);
    else if (strcmp(method, "exit") == 0)
        server->state = server->state == SERVER_SHUT_DOWN ? SERVER_EXITED : SERVER_EXITED_EARLY;
    else if (server->state == SERVER_RUNNING)
        handle_notification(server, method, params);
}

void server_receive(LanguageServer *server, const char *message)
{
    BtDiagnostics *problems = bt_diagnostics_create();
    BtDocument *document =
        bt_document_parse_line((BtPosition){"", 1}, message, (int)strlen(message), 1, problems);
    if (document)
        handle_message(server, document->root);
    else
        server_refuse(server, bt_diagnostics_gravest(problems)->message);
    bt_document_destroy(document);
    bt_diagnostics_destroy(problems);
}

void server_refuse(LanguageServer *server, const char *problem)
{
    char *text = bt_format("The message cannot be read: %s.", problem);
    send_error(server, NULL, ERROR_PARSE, text);
    free(text);
}

LanguageServer *server_create(const Worldless *host, MessageSender *send, void *context)
{
    LanguageServer *server = bt_allocate(1, sizeof *server);
    *server = (LanguageServer){host, send, context};
    return server;
}

void server_destroy(LanguageServer *server)
{
    for (int i = 0; i < server->documents.count; i++) {
        surroundings_forget(&server->documents.items[i].surroundings);
        free(server->documents.items[i].path);
    }
    free(server->documents.items);
    free(server->client.root);
    links_release(&server->client.uris);
    mounts_release(&server->unsaved);
    paths_release(&server->own_files);
    free(server);
}

ServerState server_state(const LanguageServer *server)
{
    return server->state;
}
