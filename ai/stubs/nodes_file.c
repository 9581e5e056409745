#include "ai/stubs/nodes_file.h"

#include "ai/stubs/host.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/numbers.h"

#include <stddef.h>

/* The fields of every kind of object in the file: the top level, a node, a node's field, a key, a
 * function, a group or a source. */
typedef struct {
    const char *name, *doc, *example, *when_unset, *when_set, *copies, *phrase, *time_unit;
    BtRole role;
    BtParamKind kind;
    BtKeyUse use;
    bool spends_turn, required, constant, clearable, cells, shown_keys, tables;
    bool at_start, unsets, routine;
    uint32_t may, habits, holds, takes, takes_second, gives;
    int32_t min_arguments, max_arguments, absent;
    double min, max, turns_per_unit;
    const BtJson *fallback, *choices, *results, *fields, *state;
    const BtJson *nodes, *keys, *functions, *groups, *file_fields, *sources;
} Entry;

#define NAME \
    BT_STRING(Entry, name, .required = true, .doc = "Its name, as trees and explanations give it.")
#define DOC BT_STRING(Entry, doc, .fallback = "", .doc = "What it is for.")
#define SET(field, names, what) \
    BT_PARAM(Entry, field, BT_PARAM_CHOICE_SET, .choices = (names), .doc = (what))
#define KINDS(field, what) SET(field, bt_value_kind_names, what)
#define LIST(field, what) BT_PARAM(Entry, field, BT_PARAM_JSON, .takes = "a list", .doc = (what))
#define BOUND(field, what) BT_REAL(Entry, field, .min = -BT_LARGEST, .doc = (what))

static const BtParam host_field_params[] = {
    NAME,
    DOC,
    BT_CHOICE(Entry, kind, .required = true, .choices = bt_param_kind_names,
              .doc = "The field's type. The choices match the C enum BtParamKind."),
    BT_FLAG(Entry, required, .doc = "Whether a node must have this field."),
    {.name = "default",
     .kind = BT_PARAM_JSON,
     .offset = offsetof(Entry, fallback),
     .doc = "The field's value when it is left out."},
    BOUND(min, "The lowest value of a number; 0 if left out."),
    BOUND(max, "The highest value of a number; no limit if left out."),
    BT_FLAG(Entry, constant,
            .doc = "If true, a tree must give this field a literal number, and not an expression."),
    BT_FLAG(Entry, at_start,
            .doc = "If true, an expression in this number field is evaluated only once, when the "
                   "node starts."),
    BT_INTEGER(Entry, absent, .fallback = "0", .min = -BT_LARGEST,
               .doc = "The value of an integer that is left out and has no default."),
    BT_STRING(Entry, copies,
              .doc = "For a key that the node writes: the name of the node's expression field that "
                     "supplies the value."),
    LIST(choices, "The allowed texts, for a choice or a set of choices."),
    BT_CHOICE(Entry, use, .fallback = "reads", .choices = bt_key_use_names,
              .doc = "What the node does with a key."),
    KINDS(holds, "What a key or an expression must be able to hold."),
    LIST(fields, "The nested fields, if `kind` is `group`."),
    {0},
};

static const BtParam host_node_params[] = {
    NAME,
    DOC,
    BT_CHOICE(Entry, role, .fallback = "action", .choices = bt_role_names,
              .doc = "Only an action can return running."),
    BT_FLAG(Entry, spends_turn,
            .doc = "Whether it uses up the turn, in a game with one action per turn."),
    SET(may, bt_outlook_names,
        "The results that the node can return. The checker bases its warnings on them. The default "
        "is all results."),
    SET(habits, bt_habit_names,
        "How the node usually behaves. `bestiary check` uses this to spot nodes that are probably "
        "in the wrong order."),
    BT_STRING(Entry, example, .fallback = "",
              .doc = "The fields of an example node, with a backquote for each double quote."),
    LIST(fields, "Its fields."),
    LIST(state,
         "The names of the numbers that the node stores as its state, separately for each agent."),
    {0},
};

static const BtParam host_key_params[] = {
    NAME,
    DOC,
    KINDS(holds, "The kinds of value that the key can hold. The default is any kind."),
    LIST(choices, "The only texts that the key can hold."),
    BT_STRING(Entry, when_unset, .doc = "What an explanation says when the key is unset."),
    BT_STRING(
        Entry, when_set,
        .doc =
            "What a short explanation says when the key is set. `{value}` stands for the value."),
    BT_FLAG(Entry, clearable, .doc = "Whether a `clear` node can unset it."),
    BOUND(min, "The lowest number that it holds."),
    BOUND(max, "The highest number that it holds."),
    {0},
};

static const BtParam host_function_params[] = {
    NAME,
    DOC,
    BT_INTEGER(Entry, min_arguments, .fallback = "0", .max = BT_MAX_ARGUMENTS,
               .doc = "The fewest arguments that it takes."),
    BT_INTEGER(Entry, max_arguments, .fallback = "0", .max = BT_MAX_ARGUMENTS,
               .doc = "The most arguments that it takes."),
    KINDS(takes, "The kinds of value allowed for the first argument. The default is any kind."),
    KINDS(
        takes_second,
        "The kinds of value allowed for the second argument. The default is the same as `takes`."),
    KINDS(gives, "The kinds of value that the function can return. The default is any kind."),
    LIST(choices, "The only texts that it takes."),
    LIST(results, "The only texts that it returns."),
    BOUND(min, "The lowest number that the function returns."),
    BOUND(max, "The highest number that the function returns."),
    {0},
};

static const BtParam host_group_params[] = {
    NAME,
    DOC,
    KINDS(holds, "The kinds of value that the group's members can be. The default is any kind."),
    {0}};

static const BtParam host_source_params[] = {
    NAME,
    BT_STRING(Entry, phrase, .fallback = "known",
              .doc = "The words that explanations use for this source, such as \"heard\" in "
                     "\"heard on turn 39\"."),
    BT_FLAG(Entry, unsets,
            .doc = "Whether this source unsets a key. For example, a key that holds a creature is "
                   "unset when that creature is \"seen to die\"."),
    BT_FLAG(Entry, routine,
            .doc = "Whether the keys from this source always have a value, as a clock does. The "
                   "debugger lists such keys last."),
    {0},
};

static const BtParam nodes_file_params[] = {
    LIST(nodes, "The leaf nodes of the host, which is the game that uses the AI library."),
    LIST(keys, "The read-only blackboard keys that the host provides."),
    LIST(functions, "The functions that the host provides for expressions."),
    LIST(groups, "The host's groups, such as `enemies`, which `pick` and `count` loop over."),
    BT_FLAG(Entry, cells, .doc = "Whether a `pick` may use `cells`."),
    BT_FLAG(Entry, tables, .doc = "Whether a file may declare `tables`."),
    BT_FLAG(Entry, shown_keys,
            .doc = "Whether an expression may read another entity's key, as in `enemy.key`."),
    LIST(file_fields, "The names of the top-level fields that the host adds to a tree's file, "
                      "besides `creature`."),
    LIST(sources, "The sources, such as hearing, from which the host's keys get their values. "
                  "Explanations name them."),
    BT_STRING(Entry, time_unit,
              .doc = "The unit of time in explanations, if the host runs in real time."),
    BT_REAL(Entry, turns_per_unit, .fallback = "0", .doc = "How many turns make one `time_unit`."),
    {0},
};

const BtFilePart *bt_vocabulary_parts(void)
{
    static const BtFilePart parts[] = {
        {"A file of nodes", nodes_file_params},          {"A host's node", host_node_params},
        {"A field of a host's node", host_field_params}, {"A host's key", host_key_params},
        {"A host's function", host_function_params},     {"A host's group", host_group_params},
        {"A host's source", host_source_params},         {0},
    };
    return parts;
}

typedef struct {
    BtArena *arena;
    BtDiagnostics *diagnostics;
} Reader;

/* Returns `json` if it is a list. Otherwise returns NULL, with an error if `json` is present. */
static const BtJson *as_list(const Reader *reader, const BtJson *json)
{
    return json && bt_json_expect(json, BT_JSON_ARRAY, "this field", reader->diagnostics) ? json
                                                                                          : NULL;
}

/* Allocates an array for the list's items plus a terminator. */
static void *room_for(const Reader *reader, const BtJson *list, size_t size)
{
    return bt_arena_allocate(reader->arena, (list ? list->count : 0) + 1, size);
}

static const char *const *read_words(const Reader *reader, const BtJson *json)
{
    const BtJson *list = as_list(reader, json);
    const char **words = list ? room_for(reader, list, sizeof *words) : NULL;
    int count = 0;
    BT_EACH_JSON (word, list) {
        if (bt_json_expect(word, BT_JSON_STRING, "a word", reader->diagnostics))
            words[count++] = word->text;
    }
    return words;
}

/* A field's default as a user would write it, without quotes. */
static const char *fallback_text(const Reader *reader, const BtJson *json)
{
    if (!json || json->text)
        return json ? json->text : NULL;
    return bt_arena_adopt(reader->arena, bt_format("%.*s", json->source_length, json->source));
}

/* Checks a default value. Key and expression defaults are checked later, where a tree uses them. */
static void check_fallback(const Reader *reader, BtParam param, const BtJson *fallback)
{
    double room = 0;
    param.offset = 0;
    if (param.kind == BT_PARAM_GROUP || param.kind == BT_PARAM_CHOICE_SET)
        bt_error(reader->diagnostics, fallback->at, "a group or a set has no \"default\"");
    else
        bt_field_read(&param, fallback, &room, reader->diagnostics);
}

static void check_field(const Reader *reader, const BtParam *param, const BtJson *json,
                        bool is_in_group)
{
    const bool is_choice = param->kind == BT_PARAM_CHOICE || param->kind == BT_PARAM_CHOICE_SET;
    const BtJson *fallback = bt_json_field(json, "default");
    int choices = 0;
    while (param->choices && param->choices[choices])
        choices++;
    if (is_choice ? choices == 0 || (param->kind == BT_PARAM_CHOICE_SET && choices > 32)
                  : choices > 0)
        bt_error(
            reader->diagnostics, json->at,
            "a choice needs \"choices\", a set of them at most 32, and no other field has any");
    else if ((param->kind == BT_PARAM_GROUP) != (param->fields != NULL))
        bt_error(reader->diagnostics, json->at,
                 "a group needs \"fields\", and no other field has any");
    else if (is_in_group && (param->kind == BT_PARAM_KEY || param->kind == BT_PARAM_EXPRESSION))
        bt_error(reader->diagnostics, json->at, "a group cannot hold a key or an expression");
    else if (fallback && param->kind != BT_PARAM_KEY && param->kind != BT_PARAM_EXPRESSION)
        check_fallback(reader, *param, fallback);
}

/* Lays the fields out one after another, and adds the bytes that they take to `*size`. */
static const BtParam *read_params(const Reader *reader, const BtJson *json, size_t *size,
                                  bool is_in_group)
{
    const BtJson *list = as_list(reader, json);
    BtParam *params = list ? room_for(reader, list, sizeof *params) : NULL;
    int count = 0;
    BT_EACH_JSON (item, list) {
        Entry entry = {0};
        if (!bt_fields_read(item, host_field_params, "a field", &entry, reader->diagnostics))
            continue;
        size_t inner_size = 0;
        params[count] = (BtParam){entry.name,
                                  entry.kind,
                                  *size,
                                  entry.doc,
                                  fallback_text(reader, entry.fallback),
                                  entry.required,
                                  .min = entry.min,
                                  .max = entry.max,
                                  .choices = read_words(reader, entry.choices),
                                  .use = entry.use,
                                  .holds = entry.holds,
                                  .fields = read_params(reader, entry.fields, &inner_size, true),
                                  .absent = entry.absent,
                                  .copies = entry.copies,
                                  .asked = entry.constant   ? BT_ASKED_AT_LOAD
                                           : entry.at_start ? BT_ASKED_AT_START
                                                            : BT_ASKED_AS_USUAL};
        *size += sizeof(double) + inner_size;
        check_field(reader, &params[count++], item, is_in_group);
    }
    return params;
}

static void *make_node(const Reader *reader, const Entry *entry)
{
    BtNodeType type = {entry->name,
                       entry->doc,
                       entry->role,
                       .spends_turn = entry->spends_turn,
                       .outlook = entry->may,
                       .example = entry->example,
                       .habits = entry->habits};
    type.params = read_params(reader, entry->fields, &type.args_size, false);
    const char *const *names = read_words(reader, entry->state);
    BtStateField *state = names ? room_for(reader, entry->state, sizeof *state) : NULL;
    for (int i = 0; names && names[i]; i++)
        state[i].name = names[i];
    type.state = state;
    return bt_duplicate(&type, 1, sizeof type);
}

static void *make_key(const Reader *reader, const Entry *entry)
{
    const BtHostKey key = {entry->name,
                           entry->doc,
                           entry->when_unset,
                           .holds = entry->holds,
                           .forget = entry->clearable ? bt_stub_forget : NULL,
                           .choices = read_words(reader, entry->choices),
                           .range = {entry->min, entry->max},
                           .when_set = entry->when_set};
    return bt_duplicate(&key, 1, sizeof key);
}

static void *make_function(const Reader *reader, const Entry *entry)
{
    const BtFunction function = {entry->name,
                                 entry->doc,
                                 entry->min_arguments,
                                 bt_max(entry->max_arguments, entry->min_arguments),
                                 entry->takes,
                                 entry->gives,
                                 read_words(reader, entry->choices),
                                 .takes_second = entry->takes_second,
                                 .results = read_words(reader, entry->results),
                                 .range = {entry->min, entry->max}};
    return bt_duplicate(&function, 1, sizeof function);
}

static void *make_group(BT_UNUSED const Reader *reader, const Entry *entry)
{
    const BtGroup group = {entry->name, entry->doc, .holds = entry->holds};
    return bt_duplicate(&group, 1, sizeof group);
}

/* Reads each item of the list `json` into an Entry, calls `make` on it, and returns an array of the
 * results. */
static void *read_entries(const Reader *reader, const BtJson *json, const BtParam *params,
                          void *(*make)(const Reader *, const Entry *), int *count)
{
    const BtJson *list = as_list(reader, json);
    void **made = room_for(reader, list, sizeof *made);
    BT_EACH_JSON (item, list) {
        Entry entry = {0};
        if (bt_fields_read(item, params, "this entry", &entry, reader->diagnostics))
            made[(*count)++] = bt_arena_adopt(reader->arena, make(reader, &entry));
    }
    return made;
}

static BtHooks read_hooks(const Reader *reader, const Entry *file)
{
    BtHooks hooks = bt_stub_hooks();
    hooks.is_walkable = file->cells ? hooks.is_walkable : NULL;
    hooks.shown_key = file->shown_keys ? hooks.shown_key : NULL;
    hooks.tables = file->tables ? hooks.tables : NULL;
    hooks.time_unit = file->time_unit;
    hooks.turns_per_unit = file->turns_per_unit;

    const BtJson *list = as_list(reader, file->sources);
    BtSourceName *source = room_for(reader, list, sizeof *source);
    hooks.sources = source;
    BT_EACH_JSON (item, list) {
        Entry entry = {0};
        if (bt_fields_read(item, host_source_params, "a source", &entry, reader->diagnostics))
            *source++ = (BtSourceName){entry.name, entry.phrase, entry.unsets, entry.routine};
    }
    return hooks;
}

BtNodesFile bt_nodes_file_read(const BtJson *top, BtArena *arena, BtDiagnostics *diagnostics)
{
    const Reader reader = {arena, diagnostics};
    Entry entry = {0};
    bt_fields_read(top, nodes_file_params, "a file of nodes", &entry, diagnostics);
    BtNodesFile file = {.hooks = read_hooks(&reader, &entry),
                        .file_fields = read_words(&reader, entry.file_fields)};
    BtVocabulary *words = &file.vocabulary;
    words->nodes =
        read_entries(&reader, entry.nodes, host_node_params, make_node, &words->node_count);
    words->keys = read_entries(&reader, entry.keys, host_key_params, make_key, &words->key_count);
    words->functions = read_entries(&reader, entry.functions, host_function_params, make_function,
                                    &words->function_count);
    words->groups =
        read_entries(&reader, entry.groups, host_group_params, make_group, &words->group_count);
    return file;
}
