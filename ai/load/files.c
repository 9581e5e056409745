/* Reads a tree's files: its own file, its subtrees' files, and the files that they extend. */
#include "ai/load/loader.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/file.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "ai/load/scope.h"
#include <string.h>

typedef struct {
    const char *schema;
    const char *about;
    const char *extends;
    const BtJson *changes;
    const BtJson *creature;
    const BtJson *params;
    const BtJson *blackboard;
    const BtJson *tables;
    const BtJson *root;
} TreeFile;

static const BtParam file_params[] = {
    {.name = "$schema",
     .kind = BT_PARAM_STRING,
     .offset = offsetof(TreeFile, schema),
     .doc = "Lets an editor complete and check this file."},
    BT_STRING(TreeFile, about, .doc = "What this tree is for."),
    BT_STRING(TreeFile, extends, .content = BT_CONTENT_FILE,
              .doc = "A file to inherit from. Objects are merged field by field, and a null "
                     "removes a field."),
    BT_PARAM(TreeFile, changes, BT_PARAM_JSON, .fields = bt_change_params,
             .schema = "{'type': 'array', 'items': '$fields'}", .takes = "a list",
             .doc = "Changes to the inherited nodes, applied in order."),
    BT_PARAM(TreeFile, creature, BT_PARAM_JSON,
             .doc = "The creature's stats, senses and abilities. The game reads this field, and "
                    "the AI library ignores it."),
    BT_PARAM(TreeFile, params, BT_PARAM_JSON, .schema = "{'type': 'object'}",
             .names = BT_CONTENT_PARAMETER,
             .doc = "A subtree's parameters, with their defaults. A default of null makes the "
                    "parameter required."),
    BT_PARAM(TreeFile, blackboard, BT_PARAM_JSON, .schema = "{'type': 'object'}",
             .names = BT_CONTENT_KEY, .doc = "The tree's own keys, with their initial values."),
    BT_PARAM(
        TreeFile, tables, BT_PARAM_JSON, .fields = bt_table_params,
        .schema = "{'type': 'object', 'additionalProperties': '$fields'}", .names = BT_CONTENT_KEY,
        .doc =
            "Blackboard keys that work as lookup tables, indexed by an entity, a place or a text."),
    BT_PARAM(TreeFile, root, BT_PARAM_JSON, .schema = "{'allOf': [{'$ref': '#/definitions/node'}]}",
             .content = BT_CONTENT_NODE,
             .doc = "The top node. A file may leave it out if it extends another, or describes "
                    "something that needs no tree."),
    {0},
};

const BtParam *bt_file_fields(void)
{
    return file_params;
}

static BtDocument *read_document(BtLoader *loader, const char *path, const BtJson *request)
{
    const BtLoadOptions *options = loader->options;
    if (options->opening)
        options->opening(options->context, path);
    const char *text = options->provide ? options->provide(options->context, path) : NULL;
    if (text && strlen(text) > (size_t)BT_MAX_FILE_MEBIBYTES * BT_MEBIBYTE) {
        bt_error(loader->diagnostics, (BtPosition){.path = path},
                 "it is larger than the limit of %d MiB", BT_MAX_FILE_MEBIBYTES);
        return NULL;
    }
    if (text)
        return bt_document_parse(path, text, (int)strlen(text), loader->diagnostics);
    if (!request)
        return bt_document_load(path, BT_MAX_FILE_MEBIBYTES, loader->diagnostics);

    const BtFileContent content = bt_file_read(path, BT_MAX_FILE_MEBIBYTES);
    if (!content.bytes) {
        bt_error(loader->diagnostics, request->at, "cannot read %s: %s%s", path, content.problem,
                 strchr(bt_path_name(path), '.') ? "" : "; give the file's whole name, with .json");
        return NULL;
    }
    BtDocument *document =
        bt_document_parse(path, content.bytes, content.length, loader->diagnostics);
    bt_free(content.bytes);
    return document;
}

bool bt_has_host_field(const BtLoader *loader, const BtJson *top)
{
    for (const char *const *name = loader->options->host_fields; name && *name; name++) {
        if (bt_json_field(top, *name))
            return true;
    }
    return false;
}

/* The top-level fields of the engine and of the host. Valid during the load. */
static const BtParam *top_level_params(BtLoader *loader)
{
    const char *const *names = loader->options->host_fields;
    int count = 0;
    while (names && names[count])
        count++;
    BtParam *params =
        bt_arena_allocate(&loader->scratch, count + BT_COUNT(file_params), sizeof *params);
    memcpy(params, file_params, sizeof file_params);
    for (int i = 0; i < count; i++)
        params[BT_COUNT(file_params) - 1 + i] = (BtParam){
            .name = names[i], .kind = BT_PARAM_JSON, .offset = offsetof(TreeFile, creature)};
    return params;
}

/* Whether the file has fields, but none that is a Bestiary field or a misspelling of one. Another
 * library's file may have a "root" too, but there it is a node's name rather than a node. */
static bool is_foreign(const BtJson *top, const BtParam *params)
{
    BT_EACH_JSON (field, top) {
        BtSuggestion suggestion = bt_suggestion_for(field->name ? field->name : "");
        BT_EACH_PARAM (param, params)
            bt_suggestion_offer(&suggestion, param->name);
        const bool is_common =
            suggestion.best &&
            (strcmp(suggestion.best, "$schema") == 0 ||
             (strcmp(suggestion.best, "root") == 0 && field->text && top->count > 1));
        if (suggestion.best && !is_common)
            return false;
    }
    return top->count > (bt_json_field(top, "$schema") != NULL);
}

static bool check_top_level(BtLoader *loader, const BtJson *top)
{
    const BtParam *params = top_level_params(loader);
    const char *type = bt_json_text(top, "type");
    if (!bt_json_field(top, "root") && bt_registry_find_node(loader->registry, type)) {
        bt_error(loader->diagnostics, top->at,
                 "a tree file holds its top node in \"root\": { \"root\": { \"type\": ... } }");
        return false;
    }
    if (is_foreign(top, params)) {
        bt_error(
            loader->diagnostics, top->at,
            "this is not a Bestiary file; a tree file looks like { \"root\": { \"type\": ... } }");
        return false;
    }
    BtDiagnostics *diagnostics = loader->diagnostics;
    TreeFile file = {0};
    bt_fields_read(top, params, "a tree file", &file, diagnostics);
    const bool has_tree = file.root || bt_has_host_field(loader, top);
    if (!has_tree && !file.extends && top->type == BT_JSON_OBJECT)
        bt_report_missing(top, bt_find_param(file_params, "root"), "a tree file", diagnostics);
    if (file.changes && !file.extends)
        bt_error(diagnostics, file.changes->name_at,
                 "\"changes\" needs \"extends\", to name the file that they change");
    bool is_usable = file.extends ? bt_json_field(top, "extends")->text != NULL : has_tree;
    is_usable &=
        !file.changes || bt_json_expect(file.changes, BT_JSON_ARRAY, "\"changes\"", diagnostics);
    is_usable &=
        !file.params || bt_json_expect(file.params, BT_JSON_OBJECT, "\"params\"", diagnostics);
    is_usable &= !file.blackboard ||
                 bt_json_expect(file.blackboard, BT_JSON_OBJECT, "\"blackboard\"", diagnostics);
    is_usable &=
        !file.tables || bt_json_expect(file.tables, BT_JSON_OBJECT, "\"tables\"", diagnostics);
    return is_usable;
}

const BtDocument *bt_open_file(BtLoader *loader, const char *path, const BtJson *request)
{
    BtTree *tree = loader->tree;
    for (int i = 0; i < tree->files.count; i++) {
        if (strcmp(tree->files.items[i]->path, path) == 0)
            return tree->files.items[i];
    }
    for (int i = 0; i < loader->broken_paths.count; i++) {
        if (strcmp(loader->broken_paths.items[i], path) == 0)
            return NULL;
    }
    BtDocument *document = read_document(loader, path, request);
    if (!document || !bt_loader_charge_file(loader, document) ||
        !check_top_level(loader, document->root)) {
        bt_document_destroy(document);
        *BT_PUSH(loader->broken_paths) = bt_arena_text(&loader->scratch, path);
        return NULL;
    }
    *BT_PUSH(tree->files) = document;
    *BT_PUSH(tree->requests) = request;
    return document;
}

const BtDocument *bt_open_named_file(BtLoader *loader, const BtJson *request)
{
    const BtLoadOptions *options = loader->options;
    // Reuse an earlier answer: the host may search the disk, and a tree may name one file thousands
    // of times.
    for (int i = 1; i < loader->tree->requests.count; i++) {
        const BtJson *earlier = loader->tree->requests.items[i];
        if (earlier->at.path == request->at.path && strcmp(earlier->text, request->text) == 0)
            return loader->tree->files.items[i];
    }
    const char *elsewhere =
        options->locate ? options->locate(options->context, request->at.path, request->text) : NULL;
    char *beside = bt_path_beside(request->at.path, request->text);
    const BtDocument *file = bt_open_file(loader, elsewhere ? elsewhere : beside, request);
    bt_free(beside);
    return file;
}
