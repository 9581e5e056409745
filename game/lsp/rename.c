/* Renames a key, a parameter, an ability or a node in every file. It only proposes the edits to the
 * editor, and refuses any that could change what a creature does. */
#include "ai/base/diagnostics.h"
#include "ai/base/token.h"
#include "game/files/folders.h"
#include "game/lsp/request.h"
#include "game/tools/checker.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Request *request;
    const Occurrence *occurrence;
    const char *new_name;
    char *written;     // the new name as it is written within a JSON string
    SourceFiles files; // the project's files first, then the shipped ones
    int own_count;
    References references;
} Renaming;

static const Occurrence *occurrence_to_rename(Request *request)
{
    const Occurrence *occurrence = occurrence_at(request->file, request->cursor);
    const BtContent content = occurrence ? occurrence->content : BT_CONTENT_PLAIN;
    if (content == BT_CONTENT_KEY || content == BT_CONTENT_PARAMETER ||
        content == BT_CONTENT_NODE_NAME || content == CONTENT_ABILITY || content == CONTENT_OFFER)
        return occurrence;
    request->refusal =
        bt_duplicate_text("Only a key, a parameter, an ability or a named node can be renamed.");
    return NULL;
}

void answer_prepare_rename(Request *request)
{
    const Occurrence *occurrence = occurrence_to_rename(request);
    if (occurrence)
        put_range(request, NULL, request->file, occurrence->span);
}

/* --- The reasons to refuse. Each function returns one, for the caller to free, or NULL. */

static bool is_host_name(const BtRegistry *registry, const char *name)
{
    const BtVocabulary vocabulary = bt_registry_vocabulary(registry);
    bool is_taken = false;
    for (int i = 0; i < vocabulary.key_count; i++)
        is_taken |= strcmp(vocabulary.keys[i]->name, name) == 0;
    for (int i = 0; i < vocabulary.group_count; i++)
        is_taken |= strcmp(vocabulary.groups[i]->name, name) == 0;
    return is_taken;
}

static const char *without_pack(const char *key)
{
    return strncmp(key, "pack.", strlen("pack.")) == 0 ? key + strlen("pack.") : key;
}

#define ONE_WORD \
    "The name must be one word of letters, digits and _, and must not start with a digit."

static bool is_word(const char *name)
{
    const BtToken word = bt_token_next(name);
    return word.kind == BT_TOKEN_WORD && (size_t)word.length == strlen(name) && !strchr(name, '.');
}

static char *problem_with_key_name(const Renaming *renaming)
{
    static const char *const reserved[] = {"and", "or",    "not",    "true",  "false",
                                           "it",  "other", "amount", "event", "cells"};
    const char *name = renaming->new_name;
    const char *old_name = renaming->occurrence->name;

    if ((without_pack(name) == name) != (without_pack(old_name) == old_name))
        return bt_format("A key is shared if its name starts with \"pack.\", so a rename must not "
                         "add or drop that.");
    if (!is_word(without_pack(name)))
        return bt_duplicate_text(ONE_WORD);
    bool is_taken = is_host_name(renaming->request->workspace.host->registry, name);
    for (int i = 0; i < BT_COUNT(reserved); i++)
        is_taken |= bt_same_word(name, reserved[i]);
    return is_taken ? bt_format("\"%s\" already has a meaning in expressions.", name) : NULL;
}

static char *problem_with_name(const Renaming *renaming)
{
    const char *name = renaming->new_name;
    if (renaming->occurrence->content == BT_CONTENT_KEY)
        return problem_with_key_name(renaming);
    if (renaming->occurrence->content == BT_CONTENT_PARAMETER)
        return is_word(name) ? NULL : bt_duplicate_text(ONE_WORD);
    if (strchr(" $", *name) || has_ending(name, " ") || strchr(name, '>') ||
        strcmp(name, "root") == 0)
        return bt_format("The name must not be empty or \"root\", start with $, have a space at "
                         "either end, or contain >.");
    return NULL;
}

static bool declares(const SourceFile *file, const Occurrence *occurrence)
{
    return find_definition(&(SourceFiles){&file, 1}, occurrence->content, occurrence->name,
                           &(const SourceFile *){0});
}

static char *problem_with_references(const Renaming *renaming)
{
    const Occurrence *occurrence = renaming->occurrence;
    const SourceFiles own_files = {renaming->files.items, renaming->own_count};
    const bool hides_percept =
        occurrence->content == BT_CONTENT_KEY &&
        is_host_name(renaming->request->workspace.host->registry, occurrence->name);
    bool is_defined = false;
    for (int i = 0; i < renaming->references.count; i++)
        is_defined |= renaming->references.items[i].occurrence->is_definition;
    if (!is_defined)
        return bt_format("No file declares \"%s\", so it cannot be renamed.", occurrence->name);

    for (int i = 0; i < renaming->references.count; i++) {
        const SourceFile *file = renaming->references.items[i].file;
        char *shipped = is_installed ? shipped_name(file->path) : NULL;
        const bool is_own = files_contain(&own_files, file) && !shipped;
        free(shipped);
        if (!is_own)
            return bt_format("\"%s\" is also used in %s, which is outside this project. \"bestiary "
                             "init\" makes a folder with your own copies of the game's files.",
                             occurrence->name, file->path);
        if (hides_percept && !declares(file, occurrence))
            return bt_format("In %s, \"%s\" may mean the percept of that name.",
                             bt_path_name(file->path), occurrence->name);
    }
    return NULL;
}

/* Whether the new name is in use in any tree that the rename touches. */
static char *problem_with_clash(const Renaming *renaming)
{
    Workspace *workspace = &renaming->request->workspace;
    char *problem = NULL;
    for (int i = 0; i < renaming->files.count && !problem; i++) {
        SourceFiles tree = {0};
        if (renaming->occurrence->content == BT_CONTENT_PARAMETER)
            add_with_bases(workspace, &tree, renaming->files.items[i]);
        else
            add_with_subtrees(workspace, &tree, renaming->files.items[i]);
        bool is_touched = false;
        for (int j = 0; j < renaming->references.count; j++) {
            const Reference reference = renaming->references.items[j];
            is_touched |= reference.occurrence->is_open || files_contain(&tree, reference.file);
        }
        const SourceFile *owner = NULL;
        if (is_touched &&
            find_definition(&tree, renaming->occurrence->content, renaming->new_name, &owner))
            problem = bt_format("%s already has a \"%s\".", bt_path_name(owner->path),
                                renaming->new_name);
        free(tree.items);
    }
    return problem;
}

static int by_place(const void *raw_a, const void *raw_b)
{
    const Reference *a = raw_a;
    const Reference *b = raw_b;
    if (a->file != b->file)
        return strcmp(a->file->path, b->file->path);
    const char *start_a = a->occurrence->span.start;
    const char *start_b = b->occurrence->span.start;
    return (start_a > start_b) - (start_a < start_b);
}

static void set_edited_buffer(const Renaming *renaming, const SourceFile *file, Mounts *buffers)
{
    BtText text = {0};
    const char *rest = file->text;
    for (int i = 0; i < renaming->references.count; i++) {
        const Reference reference = renaming->references.items[i];
        if (reference.file != file)
            continue;
        bt_text_add_part(&text, rest, (int)(reference.occurrence->span.start - rest));
        bt_text_add(&text, renaming->written);
        rest = reference.occurrence->span.end;
    }
    bt_text_add(&text, rest);
    mounts_set_buffer(buffers, file->path, bt_text_view(&text), 0)->is_map =
        file->kind != SOURCE_TREE;
    bt_text_release(&text);
}

static bool has_error_on_line(const BtDiagnostics *diagnostics, BtPosition where)
{
    for (int i = 0; i < bt_diagnostics_count(diagnostics); i++) {
        const BtDiagnostic *found = bt_diagnostics_get(diagnostics, i);
        if (found->severity == BT_ERROR && found->where.line == where.line &&
            strcmp(found->where.path, where.path) == 0)
            return true;
    }
    return false;
}

/* The last safeguard: the checker must find no new error in the edited files. */
static char *problem_in_result(const Renaming *renaming)
{
    const Workspace *workspace = &renaming->request->workspace;
    CheckOptions edited = {workspace->host, .unsaved = mounts_duplicate(workspace->unsaved)};
    Paths paths = {0};
    for (int i = 0; i < renaming->references.count; i++) {
        const SourceFile *file = renaming->references.items[i].file;
        if (!paths_contain(&paths, file->path)) {
            paths_add(&paths, file->path);
            set_edited_buffer(renaming, file, &edited.unsaved);
        }
    }
    BtDiagnostics *before = bt_diagnostics_create();
    BtDiagnostics *after = bt_diagnostics_create();
    check_files(&edited, &paths, after);
    if (bt_diagnostics_errors(after) > 0)
        check_files(&(CheckOptions){workspace->host, .unsaved = *workspace->unsaved}, &paths,
                    before);
    char *problem = NULL;
    for (int i = 0; i < bt_diagnostics_count(after) && !problem; i++) {
        const BtDiagnostic *found = bt_diagnostics_get(after, i);
        if (found->severity == BT_ERROR && !has_error_on_line(before, found->where))
            problem = bt_format("The rename would break a file: %s", found->text);
    }
    bt_diagnostics_destroy(after);
    bt_diagnostics_destroy(before);
    paths_release(&paths);
    mounts_release(&edited.unsaved);
    return problem;
}

static void put_edits(const Renaming *renaming)
{
    Request *request = renaming->request;
    const References *references = &renaming->references;
    bt_put_open(&request->result, NULL, '{');
    bt_put_open(&request->result, "changes", '{');
    for (int i = 0; i < references->count;) {
        const SourceFile *file = references->items[i].file;
        char *uri = uri_of_path(request->client, file->path);
        bt_put_open(&request->result, uri, '[');
        for (; i < references->count && references->items[i].file == file; i++)
            put_text_edit(request, NULL, file, references->items[i].occurrence->span,
                          renaming->written);
        bt_put_close(&request->result, ']');
        free(uri);
    }
    bt_put_close(&request->result, '}');
    bt_put_close(&request->result, '}');
}

void answer_rename(Request *request)
{
    static char *(*const objections[])(const Renaming *) = {
        problem_with_name, problem_with_references, problem_with_clash, problem_in_result};
    Renaming renaming = {request, occurrence_to_rename(request),
                         bt_json_text(request->params, "newName")};
    if (!renaming.occurrence || strcmp(renaming.occurrence->name, renaming.new_name) == 0)
        return;
    renaming.written = escape_for_string(renaming.new_name);
    renaming.files = project_files(&request->workspace, request->file, request->client->root);
    renaming.own_count = renaming.files.count;
    add_shipped_files(&request->workspace, &renaming.files);
    renaming.references = references_to(request, &renaming.files, renaming.occurrence);
    qsort(renaming.references.items, (size_t)renaming.references.count, sizeof(Reference),
          by_place);

    for (int i = 0; i < BT_COUNT(objections) && !request->refusal; i++)
        request->refusal = objections[i](&renaming);
    if (!request->refusal)
        put_edits(&renaming);
    free(renaming.references.items);
    free(renaming.files.items);
    free(renaming.written);
}
