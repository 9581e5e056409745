/* Tells Bestiary's files from other JSON files, which the language server leaves alone. */
#include "game/content/dungeon_file.h"
#include "game/content/map.h"
#include "game/content/species_fields.h"
#include "game/files/folders.h"
#include "game/lsp/workspace.h"

#include <string.h>

static bool has_field_of_type(const BtJson *object, const char *name, BtJsonType type)
{
    const BtJson *field = bt_json_field(object, name);
    return field && field->type == type;
}

static bool is_known_field(const Worldless *host, const char *name)
{
    for (const char *const *field = host->file_fields; field && *field; field++) {
        if (bt_same_word(name, *field))
            return true;
    }
    const BtParam *const tables[] = {bt_file_fields(), map_params, dungeon_params, NULL};
    return bt_find_param_among(tables, name);
}

/* The number of top-level fields that Bestiary knows, minus the number that it does not. `$schema`
 * is ignored, since any JSON file may have it. */
static int balance_of_known_fields(const Worldless *host, const BtJson *top)
{
    int balance = 0;
    BT_EACH_JSON (field, top) {
        if (strcmp(field->name, "$schema") != 0)
            balance += is_known_field(host, field->name) ? 1 : -1;
    }
    return balance;
}

static SourceKind kind_by_fields(const BtJson *top)
{
    const BtJson *rows = bt_json_field(top, "rows");
    if ((rows && rows->first && rows->first->text) ||
        (rows && has_field_of_type(top, "legend", BT_JSON_OBJECT)))
        return SOURCE_MAP;
    const BtJson *levels = bt_json_field(top, "levels");
    if (levels && levels->first && levels->first->type == BT_JSON_OBJECT)
        return SOURCE_DUNGEON;
    BT_EACH_PARAM (section, kind_sections) {
        if (has_field_of_type(top, section->name, BT_JSON_OBJECT))
            return SOURCE_TREE;
    }
    return has_field_of_type(top, "root", BT_JSON_OBJECT) ? SOURCE_TREE : SOURCE_FOREIGN;
}

static SourceKind kind_by_schema(const char *schema)
{
    const char *name = bt_path_name(schema);
    if (strcmp(name, "map.schema.json") == 0)
        return SOURCE_MAP;
    if (strcmp(name, "dungeon.schema.json") == 0)
        return SOURCE_DUNGEON;
    return strcmp(name, TREE_SCHEMA) == 0 ? SOURCE_TREE : SOURCE_FOREIGN;
}

static bool extends_a_tree(Workspace *workspace, const SourceFile *file)
{
    const char *name = bt_json_text(file->root, "extends");
    const SourceFile *base = *name ? workspace_find(workspace, file, BT_CONTENT_FILE, name) : NULL;
    return base && base->kind == SOURCE_TREE;
}

static bool is_in_folder(const char *path, const char *folder)
{
    const char *found = strstr(path, folder);
    while (found && strstr(found + 1, folder))
        found = strstr(found + 1, folder);
    // The file may be one subfolder down, as in trees/lib/.
    const char *slash = found ? strchr(found + strlen(folder), '/') : NULL;
    return found && !(slash && strchr(slash + 1, '/'));
}

SourceKind recognize(Workspace *workspace, const SourceFile *file)
{
    const Worldless *host = workspace->host;
    const BtJson *top = file->root;
    const bool was_ours = paths_contain(workspace->own_files, file->path);
    if (!was_ours && (top->type != BT_JSON_OBJECT || has_ending(file->path, ".schema.json") ||
                      (host->path && is_same_file(host->path, file->path))))
        return SOURCE_FOREIGN;

    const int balance = top->type == BT_JSON_OBJECT ? balance_of_known_fields(host, top) : 0;
    SourceKind kind = kind_by_schema(bt_json_text(top, "$schema"));
    if (kind == SOURCE_FOREIGN && (balance > 0 || was_ours))
        kind = kind_by_fields(top);
    if (kind == SOURCE_FOREIGN && balance >= 0 && extends_a_tree(workspace, file))
        kind = SOURCE_TREE;

    // A nearly empty file is recognized by its folder.
    const bool may_be_ours = was_ours || balance > 0 || top->count <= 1;
    if (kind == SOURCE_FOREIGN && may_be_ours && is_in_folder(file->path, "/maps/"))
        kind = SOURCE_MAP;
    if (kind == SOURCE_FOREIGN &&
        (was_ours || (may_be_ours && is_in_folder(file->path, "/trees/"))))
        kind = SOURCE_TREE;
    return host->path && kind != SOURCE_TREE ? SOURCE_FOREIGN : kind;
}
