/* One request about a file, and the functions that answer it. */
#ifndef GAME_LSP_REQUEST_H
#define GAME_LSP_REQUEST_H

#include "ai/base/json_writer.h"
#include "game/lsp/workspace.h"

/* What the editor has told the server. */
typedef struct {
    ColumnUnit unit;
    char *root; // the editor's folder, ending in a slash; or NULL
    Links uris; // for each open file's `path`, its URI as the editor writes it
} Client;

typedef struct {
    const Client *client;
    Workspace workspace;
    const BtJson *params;
    const SourceFile *file;
    const char *cursor; // in the file's text
    BtText result;      // the JSON result; empty means null
    char *refusal;      // set instead of the result; the server frees it
} Request;

/* --- protocol.c */
/* The real path that a file: URI names, or NULL for any other URI. Caller frees. */
char *path_of_uri(const char *uri);
/* Caller frees. */
char *uri_of_path(const Client *client, const char *path);
/* The text as it is written between the quotes of a JSON string. Caller frees. */
char *escape_for_string(const char *text);
/* The place in the request's file that an LSP Position names. */
const char *read_position(const Request *request, const BtJson *position);
void put_range(Request *request, const char *name, const SourceFile *file, Span span);
void put_location(Request *request, const char *name, const SourceFile *file, Span span);
void put_text_edit(Request *request, const char *name, const SourceFile *file, Span span,
                   const char *text);

/* --- completion.c, hover.c and outline.c */
void answer_completion(Request *request);
void answer_hover(Request *request);
void answer_document_symbols(Request *request);

/* --- references.c */
typedef struct {
    const SourceFile *file;
    const Occurrence *occurrence;
} Reference;

typedef BT_LIST(Reference) References;

/* The definitions of the occurrence's name in the trees that it belongs to. Caller frees the
 * items. */
References visible_definitions(Request *request, const Occurrence *occurrence);
/* Every occurrence in `files` that would have to be renamed with this one, in the order of the
 * files. Caller frees the items. */
References references_to(Request *request, const SourceFiles *files, const Occurrence *occurrence);
/* Adds the files shipped with Bestiary that the project can use: those that it does not replace
 * with a file of the same name. */
void add_shipped_files(Workspace *workspace, SourceFiles *files);
void answer_definition(Request *request);
void answer_references(Request *request);

/* --- rename.c */
void answer_prepare_rename(Request *request);
void answer_rename(Request *request);

/* --- diagnostics.c */
/* What the checker needs to know about the other files. It is slow to find, so it is kept until a
 * file is saved. */
typedef struct {
    bool is_known;
    Paths users;       // for a subtree: the files whose trees include it
    Paths preset_keys; // the keys that maps set
    Paths tree_files;  // all the tree files in the project
} Surroundings;

void surroundings_forget(Surroundings *surroundings);
/* Checks the request's file. Its result is a list of LSP Diagnostics. */
void list_diagnostics(Request *request, Surroundings *surroundings);
void answer_code_actions(Request *request);

#endif
