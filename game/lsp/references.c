/* Finds a name's definitions, and every use that refers to the same thing.
 *
 * A key belongs to a whole tree, which may be made of many files. If a subtree uses the key, every
 * creature that includes that subtree must use the same name, so the search spreads from tree to
 * tree. */
#include "game/files/folders.h"
#include "game/lsp/request.h"

#include <stdlib.h>
#include <string.h>

static bool names_file(const Occurrence *occurrence)
{
    return occurrence->content == BT_CONTENT_FILE ||
           kind_of_content(occurrence->content) != KIND_COUNT;
}

/* Returns the occurrences with the same name as `wanted`, and of the same kind (`content`). */
static References namesakes(const SourceFiles *files, const Occurrence *wanted)
{
    References found = {0};
    for (int i = 0; i < files->count; i++) {
        EACH_OCCURRENCE(occurrence, files->items[i])
        {
            if (occurrence->content == wanted->content &&
                strcmp(occurrence->name, wanted->name) == 0)
                *BT_PUSH(found) = (Reference){files->items[i], occurrence};
        }
    }
    return found;
}

static void keep_definitions(References *references)
{
    int kept = 0;
    for (int i = 0; i < references->count; i++) {
        if (references->items[i].occurrence->is_definition)
            references->items[kept++] = references->items[i];
    }
    references->count = kept;
}

References visible_definitions(Request *request, const Occurrence *occurrence)
{
    Workspace *workspace = &request->workspace;
    SourceFiles files = {0};
    if (occurrence->content == BT_CONTENT_PARAMETER) {
        add_with_bases(workspace, &files, target_of(workspace, request->file, occurrence));
    } else {
        SourceFiles trees = files_of_subjects(workspace, request->file, occurrence->subjects);
        for (int i = 0; i < trees.count; i++)
            add_with_subtrees(workspace, &files, trees.items[i]);
        free(trees.items);
    }
    References definitions = namesakes(&files, occurrence);
    keep_definitions(&definitions);
    free(files.items);
    return definitions;
}

/* --- Following references from one tree file to another */

/* A tree, and whether the references found so far include a definition or a use in it. */
typedef struct {
    SourceFiles files; // its own file comes first
    bool has_definition, has_use;
} Tree;

typedef struct {
    Reference reference;
    SourceFiles subjects; // the creatures that the reference is about; by default, its own file
    bool is_found;
} Candidate;

static bool is_in_tree(const Candidate *candidate, const Tree *tree)
{
    if (candidate->reference.occurrence->subjects)
        return files_contain(&candidate->subjects, tree->files.items[0]);
    return files_contain(&tree->files, candidate->reference.file);
}

/* Whether the candidate means the same thing as the references already found in `tree`. Two nodes
 * may share a name by chance, so a node's definition counts only if the tree also uses the name. */
static bool is_tied_to(const Candidate *candidate, const Tree *tree)
{
    const Occurrence *occurrence = candidate->reference.occurrence;
    const bool names_node =
        occurrence->content == BT_CONTENT_NODE_NAME && occurrence->is_definition;
    return (tree->has_use || (tree->has_definition && !names_node)) && is_in_tree(candidate, tree);
}

static void mark_found(Candidate *candidate, Tree *trees, int tree_count)
{
    const bool is_definition = candidate->reference.occurrence->is_definition;
    candidate->is_found = true;
    for (int i = 0; i < tree_count; i++) {
        if (is_in_tree(candidate, &trees[i])) {
            trees[i].has_definition |= is_definition;
            trees[i].has_use |= !is_definition;
        }
    }
}

static void spread(Candidate *candidates, int count, Tree *trees, int tree_count)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < tree_count && !candidates[i].is_found; j++) {
                if (is_tied_to(&candidates[i], &trees[j])) {
                    mark_found(&candidates[i], trees, tree_count);
                    has_grown = true;
                }
            }
        }
    }
}

static void keep_tied(Workspace *workspace, const SourceFiles *files, References *references,
                      const Occurrence *start)
{
    Tree *trees = bt_allocate(files->count, sizeof *trees);
    for (int i = 0; i < files->count; i++)
        add_with_subtrees(workspace, &trees[i].files, files->items[i]);
    const int count = references->count;
    Candidate *candidates = bt_allocate(count, sizeof *candidates);
    for (int i = 0; i < count; i++) {
        const Reference reference = references->items[i];
        candidates[i] = (Candidate){reference, files_of_subjects(workspace, reference.file,
                                                                 reference.occurrence->subjects)};
        if (reference.occurrence == start)
            mark_found(&candidates[i], trees, files->count);
    }
    spread(candidates, count, trees, files->count);

    references->count = 0;
    for (int i = 0; i < count; i++) {
        if (candidates[i].is_found)
            references->items[references->count++] = candidates[i].reference;
        free(candidates[i].subjects.items);
    }
    for (int i = 0; i < files->count; i++)
        free(trees[i].files.items);
    free(candidates);
    free(trees);
}

static void keep_with_target(Workspace *workspace, References *references, const SourceFile *target)
{
    int kept = 0;
    for (int i = 0; i < references->count; i++) {
        const Reference reference = references->items[i];
        if (target && target_of(workspace, reference.file, reference.occurrence) == target)
            references->items[kept++] = reference;
    }
    references->count = kept;
}

References references_to(Request *request, const SourceFiles *files, const Occurrence *occurrence)
{
    Workspace *workspace = &request->workspace;
    References references = namesakes(files, occurrence);
    bool has_open_one = false;
    for (int i = 0; i < references.count; i++)
        has_open_one |= references.items[i].occurrence->is_open;

    if (occurrence->content == BT_CONTENT_PARAMETER)
        keep_with_target(workspace, &references, target_of(workspace, request->file, occurrence));
    else if (!has_open_one)
        keep_tied(workspace, files, &references, occurrence);
    return references;
}

/* The places that name the file, as a base, a subtree, a creature or a thing. */
static References references_to_file(Workspace *workspace, const SourceFiles *files,
                                     const SourceFile *target)
{
    References references = {0};
    char *stem = path_stem(target->path);
    for (int i = 0; i < files->count; i++) {
        EACH_OCCURRENCE(occurrence, files->items[i])
        {
            if (names_file(occurrence) && strstr(occurrence->name, stem))
                *BT_PUSH(references) = (Reference){files->items[i], occurrence};
        }
    }
    keep_with_target(workspace, &references, target);
    free(stem);
    return references;
}

static bool has_namesake(const SourceFiles *files, int count, const char *path)
{
    for (int i = 0; i < count; i++) {
        if (files->items[i]->kind == SOURCE_TREE &&
            strcmp(bt_path_name(files->items[i]->path), bt_path_name(path)) == 0)
            return true;
    }
    return false;
}

void add_shipped_files(Workspace *workspace, SourceFiles *files)
{
    const int own_count = files->count;
    Paths shipped = {0};
    char *folder = shipped_path("trees");
    if (!workspace->host->path)
        list_json_files(&shipped, folder, true);
    for (int i = 0; i < shipped.count; i++) {
        if (!has_namesake(files, own_count, shipped.items[i]))
            add_with_subtrees(workspace, files, workspace_file(workspace, shipped.items[i]));
    }
    // A file may also extend another file of the same name, or a file outside the project.
    for (int i = 0; i < own_count; i++) {
        EACH_OCCURRENCE(occurrence, files->items[i])
        {
            if (occurrence->content == BT_CONTENT_FILE)
                add_with_subtrees(workspace, files,
                                  target_of(workspace, files->items[i], occurrence));
        }
    }
    free(folder);
    paths_release(&shipped);
}

/* --- The answers */

/* Frees the items. */
static void put_references(Request *request, References references, bool with_definitions)
{
    bt_put_open(&request->result, NULL, '[');
    for (int i = 0; i < references.count; i++) {
        const Reference reference = references.items[i];
        if (with_definitions || !reference.occurrence->is_definition)
            put_location(request, NULL, reference.file, reference.occurrence->span);
    }
    bt_put_close(&request->result, ']');
    free(references.items);
}

/* If `occurrence` is NULL, finds the references to the request's file. */
static References search_project(Request *request, const Occurrence *occurrence)
{
    Workspace *workspace = &request->workspace;
    SourceFiles files = project_files(workspace, request->file, request->client->root);
    add_shipped_files(workspace, &files);
    const SourceFile *target =
        occurrence ? target_of(workspace, request->file, occurrence) : request->file;
    References references = {0};
    if (occurrence && !names_file(occurrence))
        references = references_to(request, &files, occurrence);
    else if (target)
        references = references_to_file(workspace, &files, target);
    free(files.items);
    return references;
}

void answer_definition(Request *request)
{
    const Occurrence *occurrence = occurrence_at(request->file, request->cursor);
    if (!occurrence)
        return;
    if (names_file(occurrence)) {
        const SourceFile *target = target_of(&request->workspace, request->file, occurrence);
        if (target)
            put_location(request, NULL, target, (Span){target->text, target->text});
        return;
    }
    References definitions = visible_definitions(request, occurrence);
    if (definitions.count == 0) { // it may be declared by a file that includes this one
        free(definitions.items);
        definitions = search_project(request, occurrence);
        keep_definitions(&definitions);
    }
    put_references(request, definitions, true);
}

void answer_references(Request *request)
{
    const BtJson *wish =
        bt_json_field(bt_json_field(request->params, "context"), "includeDeclaration");
    put_references(request, search_project(request, occurrence_at(request->file, request->cursor)),
                   wish && wish->truth);
}
