/* `extends`: a file that starts as a copy of another. The merge is done on the JSON, before any
 * node is read. Each value keeps the position at which it was written. */

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/file.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "ai/load/draft.h"
#include "ai/load/loader.h"
#include "ai/load/scope.h"

#include <string.h>

enum {
    MAX_BASES = 16,
};

typedef struct {
    const char *before, *after, *replace, *change, *remove, *serve;
    const BtJson *node;
    const BtJson *fields;
    const char *note;
} Change;

const BtParam bt_change_params[] = {
    BT_STRING(Change, before, .content = BT_CONTENT_NODE_NAME,
              .doc = "Inserts `node` before the node with this name."),
    BT_STRING(Change, after, .content = BT_CONTENT_NODE_NAME,
              .doc = "Inserts `node` after the node with this name."),
    BT_STRING(Change, replace, .content = BT_CONTENT_NODE_NAME,
              .doc = "Replaces the node with this name by `node`."),
    BT_STRING(Change, change, .content = BT_CONTENT_NODE_NAME,
              .doc = "Merges `fields` into the node with this name."),
    BT_STRING(Change, remove, .content = BT_CONTENT_NODE_NAME,
              .doc = "Removes the node with this name."),
    BT_STRING(Change, serve, .content = BT_CONTENT_NODE_NAME,
              .doc = "Adds `node` to the services of the node with this name."),
    BT_PARAM(Change, node, BT_PARAM_JSON, .takes = "a node",
             .schema = "{'allOf': [{'$ref': '#/definitions/node'}]}", .content = BT_CONTENT_NODE,
             .doc = "The new node, for `before`, `after`, `replace` and `serve`."),
    BT_PARAM(Change, fields, BT_PARAM_JSON, .takes = "an object", .schema = "{'type': 'object'}",
             .content = BT_CONTENT_NODE_FIELDS,
             .doc = "The new fields, for `change`. A null removes a field."),
    BT_STRING(Change, note, .doc = "Free text for readers."),
    {0},
};

enum {
    // The first VERBS fields of bt_change_params, such as "replace", say what a change does.
    VERBS = 6,
};

/* The state of a search for the node that an entry in "changes" names. */
typedef struct {
    BtLoader *loader;
    BtSuggestion suggestion;
    const BtJson *node, *container;
    const BtJson *namesake; // a second node with the same name
} Search;

static void search_in(Search *search, const BtJson *container, const BtJson *json)
{
    if (!bt_loader_charge(search->loader, json))
        return;
    const BtJson *name = bt_json_field(json, "type") ? bt_json_field(json, "name") : NULL;
    const bool is_match = name && name->text && strcmp(name->text, search->suggestion.typed) == 0;
    if (is_match && search->node) {
        search->namesake = json;
    } else if (is_match) {
        search->node = json;
        search->container = container;
    } else if (name && name->text) {
        bt_suggestion_offer(&search->suggestion, name->text);
    }
    BT_EACH_JSON (item, json) {
        if (item->first)
            search_in(search, json, item);
    }
}

/* Finds the node with that name. After reporting an error, returns a Search with a NULL `node`. */
static Search find_node(BtLoader *loader, const BtJson *top, const BtJson *name)
{
    Search search = {loader, .suggestion = bt_suggestion_for(name->text)};
    const BtJson *root = bt_json_field(top, "root");
    if (strcmp(name->text, "root") == 0)
        return (Search){.node = root, .container = top};
    bt_suggestion_offer(&search.suggestion, "root");
    search_in(&search, top, root);
    if (search.namesake)
        bt_error(loader->diagnostics, name->at,
                 "\"%s\" names more than one node: at %s:%d and at %s:%d; rename one", name->text,
                 bt_path_name(search.node->at.path), search.node->at.line,
                 bt_path_name(search.namesake->at.path), search.namesake->at.line);
    else if (!search.node && search.suggestion.best)
        bt_report_unknown(loader->diagnostics, name->at, "node in the base is named",
                          &search.suggestion);
    else if (!search.node)
        bt_error(loader->diagnostics, name->at,
                 "no node in the base is named \"%s\"; a change finds a node by its \"name\", "
                 "after earlier changes, and cannot look inside a subtree's file",
                 name->text);
    return search.namesake ? (Search){0} : search;
}

/* Returns the field that says what the change does, or NULL after reporting an error. */
static const BtJson *read_change(const BtJson *json, Change *change, BtDiagnostics *diagnostics)
{
    if (!bt_fields_read(json, bt_change_params, "a change", change, diagnostics))
        return NULL;
    const BtJson *verb = NULL;
    int verbs = 0;
    for (int i = 0; i < VERBS; i++) {
        const BtJson *field = bt_json_field(json, bt_change_params[i].name);
        verb = field ? field : verb;
        verbs += field != NULL;
    }
    const bool takes_node = !change->change && !change->remove;
    if (verbs != 1)
        bt_error(diagnostics, json->at,
                 "a change needs just one of \"before\", \"after\", \"replace\", \"change\", "
                 "\"remove\" and \"serve\"");
    else if (takes_node != (change->node != NULL))
        bt_error(diagnostics, json->at, "\"%s\" %s \"node\"", verb->name,
                 takes_node ? "needs a" : "takes no");
    else if ((change->change != NULL) != (change->fields != NULL))
        bt_error(diagnostics, json->at, "\"%s\" %s \"fields\"", verb->name,
                 change->change ? "needs" : "takes no");
    else if (!change->fields ||
             bt_json_expect(change->fields, BT_JSON_OBJECT, "\"fields\"", diagnostics))
        return verb;
    return NULL;
}

static BtJson *copy_for_list(BtLoader *loader, const BtJson *node)
{
    BtJson *copy = bt_draft_copy(loader, node);
    copy->name = NULL;
    return copy;
}

static void add_service(BtLoader *loader, const BtJson *owner, const BtJson *service)
{
    if (!bt_json_field(owner, "services")) {
        const BtJson list = {BT_JSON_ARRAY, .name = "services", .name_at = service->at,
                             .at = service->at};
        bt_draft_insert(owner, bt_draft_copy(loader, &list), NULL);
    }
    const BtJson *services = bt_json_field(owner, "services");
    if (services->type == BT_JSON_ARRAY)
        bt_draft_insert(services, copy_for_list(loader, service), NULL);
    else
        bt_error(loader->diagnostics, service->at,
                 "that node's \"services\" are not written as a list, so none can be added");
}

static bool is_only_child(const Search *found)
{
    return found->container->count == 1 && found->container->name &&
           bt_same_word(found->container->name, "children");
}

static void make_change(BtLoader *loader, const BtJson *top, const BtJson *json)
{
    Change change = {0};
    const BtJson *verb = read_change(json, &change, loader->diagnostics);
    const Search found = verb ? find_node(loader, top, verb) : (Search){0};
    if (!found.node)
        return;
    if (change.replace)
        bt_draft_replace(found.container, found.node, bt_draft_copy(loader, change.node));
    else if (found.node->type != BT_JSON_OBJECT)
        bt_error(loader->diagnostics, verb->at,
                 "the base's root is not written as a node, so it can only be replaced");
    else if (change.change)
        bt_draft_merge(loader, found.node, change.fields, BT_MERGE_FIELDS);
    else if (change.serve)
        add_service(loader, found.node, change.node);
    else if (found.container->type != BT_JSON_ARRAY)
        bt_error(loader->diagnostics, verb->at,
                 "\"%s\" needs a node that is in a list, and \"%s\" stands alone; replace it, or "
                 "name the node above it",
                 verb->name, verb->text);
    else if (change.remove && is_only_child(&found))
        bt_error(loader->diagnostics, verb->at,
                 "\"%s\" is its parent's only child; remove the parent", verb->text);
    else if (change.remove)
        bt_draft_remove(found.container, found.node);
    else
        bt_draft_insert(found.container, copy_for_list(loader, change.node),
                        change.before ? found.node : found.node->next);
}

static void drop_field(const BtJson *object, const char *name)
{
    if (bt_json_field(object, name))
        bt_draft_remove(object, bt_json_field(object, name));
}

static void lay_over(BtLoader *loader, BtJson *top, const BtJson *own)
{
    bt_draft_merge(loader, top, own, BT_MERGE_FIELDS);
    drop_field(top, "extends");
    drop_field(top, "changes");
    top->at = own->at;
    if (!bt_json_field(top, "root") &&
        (!bt_has_host_field(loader, top) || bt_json_field(own, "changes"))) {
        bt_error(loader->diagnostics, own->at,
                 bt_has_host_field(loader, top)
                     ? "there is no \"root\" for the \"changes\" to change"
                     : "\"root\" cannot be removed; leave it out to keep the base's");
        return;
    }
    BT_EACH_JSON (change, bt_json_field(own, "changes"))
        make_change(loader, top, change);
}

/* Lists the file and then its chain of base files. Returns the count, or 0 after an error. */
static int open_lineage(BtLoader *loader, const BtDocument *file,
                        const BtDocument *lineage[MAX_BASES + 1])
{
    for (int count = 0; file;) {
        lineage[count++] = file;
        const BtJson *extends = bt_json_field(file->root, "extends");
        if (!extends)
            return count;
        file = bt_open_named_file(loader, extends);
        for (int i = 0; i < count; i++) {
            if (lineage[i] != file)
                continue;
            bt_error(loader->diagnostics, extends->at,
                     "a cycle of \"extends\": %s would extend itself", file->path);
            return 0;
        }
        if (file && count > MAX_BASES) {
            bt_error(loader->diagnostics, extends->at, "\"extends\" may go at most %d files deep",
                     MAX_BASES);
            return 0;
        }
    }
    return 0;
}

const BtJson *bt_inherit(BtLoader *loader, const BtDocument *file)
{
    if (!bt_json_field(file->root, "extends"))
        return file->root;
    const int errors = bt_diagnostics_errors(loader->diagnostics);
    const BtDocument *lineage[MAX_BASES + 1];
    int count = open_lineage(loader, file, lineage);
    BtJson *top = count > 0 ? bt_draft_copy(loader, lineage[--count]->root) : NULL;
    while (count > 0 && bt_diagnostics_errors(loader->diagnostics) == errors)
        lay_over(loader, top, lineage[--count]->root);
    return bt_diagnostics_errors(loader->diagnostics) == errors ? top : NULL;
}
