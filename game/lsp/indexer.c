/* Walks a file's JSON together with the declarations of its fields, and notes what each value
 * stands for. */
#include "game/content/dungeon_file.h"
#include "game/content/effect_reader.h"
#include "game/content/expectation.h"
#include "game/content/map.h"
#include "game/debugger/completion.h"
#include "game/files/folders.h"
#include "game/lsp/workspace.h"
#include "game/sim/rules/effects.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Workspace *workspace;
    SourceFile *file;
} Indexer;

static void index_value(const Indexer *indexer, Slot slot, const BtNodeType *parent);

/* --- Which creatures a part of a file is about */

static Paths *new_subjects(const Indexer *indexer)
{
    return bt_arena_allocate(&indexer->file->arena, 1, sizeof(Paths));
}

static void add_subject(const Indexer *indexer, Paths *subjects, const char *name)
{
    BtArena *arena = &indexer->file->arena;
    if (*name && !paths_contain(subjects, name))
        *PUSH_IN_ARENA(arena, *subjects) = bt_arena_text(arena, name);
}

/* Adds the creature or object that `entry` names. `entry` is a `spawn`, or an entry in a map's
 * legend. */
static void add_subjects_of(const Indexer *indexer, Paths *subjects, const BtJson *entry)
{
    add_subject(indexer, subjects, bt_json_text(entry, "creature"));
    add_subject(indexer, subjects, bt_json_text(entry, "object"));
}

/* The creatures that a `who` may mean. NULL or an id such as "#3" may mean any creature in the
 * legend. */
static const Paths *subjects_called(const Indexer *indexer, const char *who)
{
    Paths *subjects = new_subjects(indexer);
    const bool is_anybody = !who || *who == '#';
    const bool is_player = is_anybody || strcmp(who, "player") == 0 || strcmp(who, "@") == 0;
    BT_EACH_JSON (entry, bt_json_field(indexer->file->root, "legend")) {
        const char *glyph = entry->name ? entry->name : "";
        if (is_anybody || strcmp(glyph, is_player ? "@" : who) == 0 ||
            strcmp(bt_json_text(entry, "name"), who) == 0)
            add_subjects_of(indexer, subjects, entry);
    }
    if (subjects->count == 0 || is_anybody)
        add_subject(indexer, subjects, is_player ? AUTOPILOT_TREE : who);
    return subjects;
}

/* --- Parameters */

/* What a value for this parameter of `subtree` must be, judged by the parameter's first use. */
static BtContent content_of_parameter(const Indexer *indexer, const SourceFile *subtree,
                                      const char *name)
{
    SourceFiles lineage = {0};
    add_with_bases(indexer->workspace, &lineage, subtree);
    BtContent content = BT_CONTENT_PLAIN;
    for (int i = 0; i < lineage.count; i++) {
        EACH_OCCURRENCE(use, lineage.items[i])
        {
            if (content == BT_CONTENT_PLAIN && use->content == BT_CONTENT_PARAMETER &&
                strcmp(use->name, name) == 0)
                content = use->stands_for;
        }
    }
    free(lineage.items);
    return content;
}

/* --- Objects */

/* Indexes one member of an object whose member names the author chooses, such as `params`. */
static void index_member(const Indexer *indexer, const Slot *object, const BtJson *member)
{
    Meaning meaning = object->meaning;
    Occurrence name = {meaning.names, member->name, word_span(member->name_source),
                       .is_definition = true};
    if (meaning.names == BT_CONTENT_PARAMETER) {
        meaning.content = content_of_parameter(indexer, indexer->file, member->name);
    } else if (meaning.names == BT_CONTENT_ARGUMENT) {
        name = (Occurrence){BT_CONTENT_PARAMETER, name.name, name.span,
                            .file_name = bt_json_text(object->owner, "file")};
        meaning.content = content_of_parameter(
            indexer, target_of(indexer->workspace, indexer->file, &name), member->name);
    } else if (meaning.names == CONTENT_OTHERS_KEY) {
        Paths *subjects = new_subjects(indexer);
        add_subjects_of(indexer, subjects, object->owner);
        name = (Occurrence){BT_CONTENT_KEY, name.name, name.span, .is_open = subjects->count == 0,
                            .subjects = subjects};
    }
    if (meaning.names != BT_CONTENT_LABEL)
        *BT_PUSH(indexer->file->occurrences) = name;
    meaning.names = BT_CONTENT_PLAIN;
    index_value(indexer, (Slot){member, object->owner, meaning}, NULL);
}

static void index_field(const Indexer *indexer, const Slot *object, const BtJson *field)
{
    const BtParam *param = bt_find_param_among(object->fields, field->name);
    Meaning meaning = {param, .subjects = object->meaning.subjects};
    if (param) {
        const bool is_own = object->type && bt_find_param(object->type->params, field->name);
        meaning.content = field_content(is_own ? object->type : NULL, param);
        meaning.names = param->names;
    }
    if (param && param->kind == BT_PARAM_JSON && bt_json_field(object->json, "as"))
        meaning.bound = bt_json_text(object->json, "as");
    index_value(indexer, (Slot){field, object->json, meaning}, object->type);
}

static const BtJson *node_named(const BtJson *json, const char *name)
{
    if (bt_json_field(json, "type") && strcmp(bt_json_text(json, "name"), name) == 0)
        return json;
    BT_EACH_JSON (item, json) {
        const BtJson *found = node_named(item, name);
        if (found)
            return found;
    }
    return NULL;
}

/* Returns the type of the node whose fields are being overridden, by a `change` or by a scene on
 * the title screen. */
static const char *type_being_changed(const Indexer *indexer, const Slot *slot)
{
    const char *name =
        bt_json_text(slot->owner, bt_json_field(slot->owner, "change") ? "change" : "node");
    SourceFiles subjects =
        files_of_subjects(indexer->workspace, indexer->file, slot->meaning.subjects);
    SourceFiles lineage = {0};
    for (int i = 0; i < subjects.count; i++)
        add_with_bases(indexer->workspace, &lineage, subjects.items[i]);
    const BtJson *node = NULL;
    for (int i = 0; i < lineage.count && !node; i++) {
        const BtJson *top = lineage.items[i]->root;
        node = strcmp(name, "root") == 0 ? bt_json_field(top, "root") : node_named(top, name);
    }
    free(lineage.items);
    free(subjects.items);
    return bt_json_text(node, "type");
}

/* The extra fields that a parent node allows in its children. In a `change` the parent is unknown,
 * so this uses the first node type that has such fields. */
static const BtParam *child_fields(const BtRegistry *registry, const Slot *slot,
                                   const BtNodeType *parent)
{
    if (parent)
        return bt_child_fields(parent);
    const BtVocabulary vocabulary = bt_registry_vocabulary(registry);
    const BtParam *fields = NULL;
    for (int i = 0; i < vocabulary.node_count && !fields && !bt_json_field(slot->owner, "root");
         i++)
        fields = bt_child_fields(vocabulary.nodes[i]);
    return fields;
}

static void add_fields(Slot *slot, const BtParam *params)
{
    int count = 0;
    while (slot->fields[count])
        count++;
    slot->fields[count] = params;
}

static void choose_fields(const Indexer *indexer, Slot *slot, const BtNodeType *parent)
{
    const BtContent content = slot->meaning.content;
    const char *type = bt_json_text(slot->json, "type");
    if (content == BT_CONTENT_NODE || content == BT_CONTENT_NODE_FIELDS) {
        const BtRegistry *registry = indexer->workspace->host->registry;
        if (content == BT_CONTENT_NODE_FIELDS && !*type)
            type = type_being_changed(indexer, slot);
        slot->type = bt_registry_find_node(registry, type);
        add_fields(slot, slot->type ? slot->type->params : NULL);
        add_fields(slot, bt_common_fields());
        add_fields(slot, child_fields(registry, slot, parent));
    } else if (content == CONTENT_EFFECT) {
        for (int i = 0; effect_type_at(i); i++) {
            if (bt_same_word(type, effect_type_at(i)->name))
                add_fields(slot, effect_type_at(i)->params);
        }
        add_fields(slot, common_effect_params);
    } else if (slot->meaning.param) {
        add_fields(slot, slot->meaning.param->fields);
    }
}

static void index_object(const Indexer *indexer, Slot *slot)
{
    if (slot->fields[0] == expectation_params) {
        const char *who = bt_json_text(slot->json, "who");
        slot->meaning.subjects = subjects_called(indexer, *who ? who : "player");
    }
    // Index `params` last, because a parameter's uses decide what its default value means.
    const BtJson *params = slot->owner ? NULL : bt_json_field(slot->json, "params");
    BT_EACH_JSON (field, slot->json) {
        if (slot->meaning.names != BT_CONTENT_PLAIN)
            index_member(indexer, slot, field);
        else if (field != params)
            index_field(indexer, slot, field);
    }
    if (params)
        index_field(indexer, slot, params);
}

static void index_value(const Indexer *indexer, Slot slot, const BtNodeType *parent)
{
    if (slot.json->type == BT_JSON_OBJECT && slot.meaning.names == BT_CONTENT_PLAIN)
        choose_fields(indexer, &slot, parent);
    *BT_PUSH(indexer->file->slots) = slot;

    if (slot.json->text) {
        index_text(indexer->file, &slot);
    } else if (slot.json->type == BT_JSON_OBJECT) {
        index_object(indexer, &slot);
    } else {
        BT_EACH_JSON (item, slot.json)
            index_value(indexer, (Slot){item, slot.owner, slot.meaning}, parent);
    }
}

/* Marks the keys that may belong to any creature: `pack.` keys, which a whole pack shares, and all
 * the keys in a status or an item, which any creature may have. */
static void open_shared_keys(SourceFile *file)
{
    const bool is_borne = bt_json_field(file->root, kind_names[KIND_STATUS]) ||
                          bt_json_field(file->root, kind_names[KIND_ITEM]);
    for (int i = 0; i < file->occurrences.count; i++) {
        Occurrence *key = &file->occurrences.items[i];
        if (key->content == BT_CONTENT_KEY &&
            (is_borne || strncmp(key->name, "pack.", strlen("pack.")) == 0))
            key->is_open = true;
    }
}

void index_file(Workspace *workspace, SourceFile *file)
{
    const Indexer indexer = {workspace, file};
    if (!workspace->host->path)
        file->mounts = mounts_for_tree(NULL, file->path);
    file->kind = recognize(workspace, file);
    if (file->kind == SOURCE_FOREIGN)
        return;

    Slot top = {file->root};
    if (file->kind == SOURCE_TREE) {
        add_fields(&top, workspace->host->path ? NULL : kind_sections);
        add_fields(&top, bt_file_fields());
    } else {
        BtDiagnostics *ignored = bt_diagnostics_create();
        read_creature_files(bt_json_field(file->root, "creatures"), &file->mounts, ignored);
        bt_diagnostics_destroy(ignored);
        add_fields(&top, file->kind == SOURCE_MAP ? map_params : dungeon_params);
        top.meaning.subjects = subjects_called(&indexer, NULL);
    }
    index_value(&indexer, top, NULL);
    open_shared_keys(file);
}
