/* Gives the checker's messages their ranges, and turns each "did you mean" into a fix. */
#include "ai/base/diagnostics.h"

#include "ai/base/suggest.h"
#include "ai/base/token.h"
#include "game/content/file_kinds.h"
#include "game/files/folders.h"
#include "game/lsp/request.h"
#include "game/tools/checker.h"

#include <stdlib.h>
#include <string.h>

void surroundings_forget(Surroundings *surroundings)
{
    paths_release(&surroundings->users);
    paths_release(&surroundings->preset_keys);
    paths_release(&surroundings->tree_files);
    surroundings->is_known = false;
}

static bool is_made_from(Workspace *workspace, const SourceFile *user, const SourceFile *part)
{
    SourceFiles tree = {0};
    add_with_subtrees(workspace, &tree, user);
    const bool has_part = files_contain(&tree, part);
    free(tree.items);
    return has_part;
}

static void survey(Request *request, Surroundings *surroundings)
{
    const SourceFile *file = request->file;
    const bool is_subtree =
        file->kind == SOURCE_TREE &&
        (request->workspace.host->path || !file_has_body(&file->mounts, file->path));
    SourceFiles files = project_files(&request->workspace, file, request->client->root);
    for (int i = 0; i < files.count; i++) {
        const SourceFile *other = files.items[i];
        if (other->kind == SOURCE_TREE)
            paths_add(&surroundings->tree_files, other->path);
        if (is_subtree && other != file && is_made_from(&request->workspace, other, file))
            paths_add(&surroundings->users, other->path);
        BT_EACH_JSON (entry, bt_json_field(other->root, "legend")) {
            BT_EACH_JSON (key, bt_json_field(entry, "blackboard"))
                paths_add_new(&surroundings->preset_keys, key->name ? key->name : "");
        }
    }
    surroundings->is_known = true;
    free(files.items);
}

/* --- Ranges */

/* The token of an expression that starts at `at`, or the rest of the string. */
static Span token_at(const BtJson *string, const char *at)
{
    const Span inside = word_span(string->source);
    BtStringWalk walk = bt_string_walk(string);
    while (walk.source < at && string->text[walk.offset])
        bt_string_walk_to(&walk, walk.offset + 1);
    const BtToken token = bt_token_next(string->text + walk.offset);
    if (token.kind == BT_TOKEN_END) // something is missing at the end
        return (Span){at, inside.end + (*inside.end == '"')};
    return token.length > 0 ? span_in_string(string, token.start, token.length)
                            : (Span){at, inside.end};
}

/* Returns the span of the word, token or bracket at `where`, since the checker reports only where a
 * problem starts. */
static Span span_of_problem(const SourceFile *file, BtPosition where)
{
    const TextPosition position = {where.line > 0 ? where.line - 1 : 0, where.column - 1};
    const char *at = text_at(file, position, COLUMNS_CHARACTERS);
    const Slot *slot = slot_at(file, at);
    if (slot && slot->json->text)
        return token_at(slot->json, at);
    const Span word = word_span(at);
    if (word.start < word.end)
        return word;
    return (Span){at, strchr("\r\n", *at) ? at : at + 1};
}

/* Returns the span where the request's file refers to `other`, directly or through other files. If
 * there is none, returns its first line. */
static Span span_leading_to(Request *request, const SourceFile *other)
{
    const SourceFile *file = request->file;
    EACH_OCCURRENCE(occurrence, file)
    {
        const SourceFile *target = occurrence->content == BT_CONTENT_PARAMETER
                                       ? NULL
                                       : target_of(&request->workspace, file, occurrence);
        if (target && is_made_from(&request->workspace, target, other))
            return occurrence->span;
    }
    return (Span){file->text, file->text + strcspn(file->text, "\r\n")};
}

static void put_diagnostic(Request *request, const BtDiagnostic *diagnostic,
                           const SourceFile *place)
{
    static const int severities[] = {[BT_ERROR] = 1, [BT_WARNING] = 2, [BT_NOTE] = 3};
    BtText *out = &request->result;
    const Span span = span_of_problem(place, diagnostic->where);
    bt_put_open(out, NULL, '{');
    bt_put_number(out, "severity", severities[diagnostic->severity]);
    bt_put_text(out, "source", "bestiary");
    if (place == request->file) {
        put_range(request, "range", place, span);
        bt_put_text(out, "message", diagnostic->message);
    } else {
        char *message = bt_format("%s:%d: %s", bt_path_name(place->path), diagnostic->where.line,
                                  diagnostic->message);
        put_range(request, "range", request->file, span_leading_to(request, place));
        bt_put_text(out, "message", message);
        bt_put_open(out, "relatedInformation", '[');
        bt_put_open(out, NULL, '{');
        put_location(request, "location", place, span);
        bt_put_text(out, "message", diagnostic->message);
        bt_put_close(out, '}');
        bt_put_close(out, ']');
        free(message);
    }
    bt_put_close(out, '}');
}

static BtDiagnostics *check(const Request *request, const Surroundings *surroundings)
{
    const CheckOptions options = {request->workspace.host, NULL, *request->workspace.unsaved,
                                  surroundings->preset_keys, surroundings->tree_files};
    Paths paths = {0};
    paths_add(&paths, request->file->path);
    for (int i = 0; i < surroundings->users.count; i++)
        paths_add(&paths, surroundings->users.items[i]);
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    check_files(&options, &paths, diagnostics);
    paths_release(&paths);
    return diagnostics;
}

static bool is_json(const char *text)
{
    BtDocument *document = bt_document_parse_quietly(text);
    const bool parses = document != NULL;
    bt_document_destroy(document);
    return parses;
}

/* Whether problems found by checking the file alone may disappear when other files are included. A
 * map may set a key, another folder may have a creature, and a subtree may use the keys of the tree
 * that includes it. */
static bool needs_second_check(Request *request, Surroundings *surroundings,
                               const BtDiagnostics *first)
{
    if (bt_diagnostics_count(first) == 0)
        return false;
    if (!surroundings->is_known && is_json(request->file->text))
        survey(request, surroundings);
    return bt_diagnostics_errors(first) == 0 ||
           (surroundings->users.count > 0 && is_json(request->file->text));
}

void list_diagnostics(Request *request, Surroundings *surroundings)
{
    const SourceFile *file = request->file;
    BtDiagnostics *diagnostics = check(request, &(Surroundings){0});
    if (needs_second_check(request, surroundings, diagnostics)) {
        bt_diagnostics_destroy(diagnostics);
        diagnostics = check(request, surroundings);
    }

    bt_put_open(&request->result, NULL, '[');
    for (int i = 0; i < bt_diagnostics_count(diagnostics); i++) {
        const BtDiagnostic *diagnostic = bt_diagnostics_get(diagnostics, i);
        const char *path = diagnostic->where.path;
        const SourceFile *place = path && *path ? workspace_file(&request->workspace, path) : file;
        if (surroundings->users.count == 0 || is_made_from(&request->workspace, file, place))
            put_diagnostic(request, diagnostic, place);
    }
    bt_put_close(&request->result, ']');
    bt_diagnostics_destroy(diagnostics);
}

/* --- Fixes */

/* The part of the range that the suggestion replaces. In `$foe.mood` it is one of the names. */
static Span misspelt_part(Span range, const char *suggested)
{
    if (range.end - range.start >= 2 && *range.start == '\'')
        return (Span){range.start + 1, range.end - 1};
    if (strpbrk(suggested, "$."))
        return range;
    BtSuggestion closest = bt_suggestion_for(suggested);
    Span part = range;
    for (const char *at = range.start; at < range.end; at++) {
        const char *start = at;
        while (at < range.end && !strchr("$.[", *at))
            at++;
        char *name = bt_format("%.*s", (int)(at - start), start);
        const int distance = closest.distance;
        bt_suggestion_offer(&closest, name);
        part = closest.distance < distance ? (Span){start, at} : part;
        free(name);
    }
    return part;
}

static void put_fix(Request *request, const BtJson *diagnostic)
{
    static const char lead[] = "did you mean \"";
    const char *message = bt_json_text(diagnostic, "message");
    const char *suggestion = strstr(message, lead);
    const char *end = suggestion ? strstr(suggestion + strlen(lead), "\"?") : NULL;
    if (!end || bt_json_field(diagnostic, "relatedInformation") ||
        strcmp(bt_json_text(diagnostic, "source"), "bestiary") != 0)
        return;
    suggestion += strlen(lead);
    const BtJson *range = bt_json_field(diagnostic, "range");
    const Span span = {read_position(request, bt_json_field(range, "start")),
                       read_position(request, bt_json_field(range, "end"))};

    char *word = bt_format("%.*s", (int)(end - suggestion), suggestion);
    char *title = bt_format("Change to \"%s\"", word);
    char *written = escape_for_string(word);
    char *uri = uri_of_path(request->client, request->file->path);
    BtText *out = &request->result;
    bt_put_open(out, NULL, '{');
    bt_put_text(out, "title", title);
    bt_put_text(out, "kind", "quickfix");
    bt_put_flag(out, "isPreferred", true);
    bt_put_open(out, "edit", '{');
    bt_put_open(out, "changes", '{');
    bt_put_open(out, uri, '[');
    put_text_edit(request, NULL, request->file, misspelt_part(span, word), written);
    bt_text_add(out, "]}}}");
    free(uri);
    free(written);
    free(title);
    free(word);
}

void answer_code_actions(Request *request)
{
    bt_put_open(&request->result, NULL, '[');
    BT_EACH_JSON (diagnostic,
                  bt_json_field(bt_json_field(request->params, "context"), "diagnostics"))
        put_fix(request, diagnostic);
    bt_put_close(&request->result, ']');
}
