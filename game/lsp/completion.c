/* Answers a request for completions: finds what may be typed at the cursor, and what it replaces.
 */
#include "game/debugger/completion.h"

#include "game/content/file_kinds.h"
#include "game/content/lint.h"
#include "game/files/folders.h"
#include "game/lsp/request.h"
#include "game/sim/rules/effects.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The protocol's CompletionItemKind. */
typedef enum {
    ITEM_FUNCTION = 3,
    ITEM_FIELD = 5,
    ITEM_VARIABLE = 6,
    ITEM_CLASS = 7,
    ITEM_VALUE = 12,
    ITEM_FILE = 17,
} ItemKind;

typedef struct {
    Request *request;
    const Slot *slot;
    Completions words;
    Span replaced;
    bool is_name;   // the words are names of fields
    bool is_quoted; // the cursor is in a string already
} Completer;

static void add_all(Completer *completer, BtContent content, const char *const *words, int count)
{
    for (int i = 0; words && (count < 0 ? words[i] != NULL : i < count); i++)
        completions_add(&completer->words, content, words[i], NULL);
}

static void add_paths(Completer *completer, BtContent content, const Paths *words)
{
    add_all(completer, content, (const char *const *)words->items, words->count);
}

/* --- Names that files define */

static void collect_definitions(Paths *names, const SourceFiles *files, BtContent content)
{
    for (int i = 0; i < files->count; i++) {
        EACH_OCCURRENCE(occurrence, files->items[i])
        {
            if (occurrence->is_definition && occurrence->content == content)
                paths_add(names, occurrence->name);
        }
    }
}

/* Returns the names of kind `content` that are defined in the trees of the creatures in `subjects`.
 * If `subjects` is NULL, uses the file's own tree. */
static Paths defined_names(const Completer *completer, const Paths *subjects, BtContent content)
{
    Workspace *workspace = &completer->request->workspace;
    SourceFiles trees = files_of_subjects(workspace, completer->request->file, subjects);
    // Subtrees are searched only for some names: a `change` cannot name a node in a subtree's file,
    // and a subtree's parameters are private to it.
    const bool has_subtrees =
        content == BT_CONTENT_KEY || (content == BT_CONTENT_NODE_NAME && subjects);
    SourceFiles files = {0};
    for (int i = 0; i < trees.count; i++)
        (has_subtrees ? add_with_subtrees : add_with_bases)(workspace, &files, trees.items[i]);
    Paths names = {0};
    collect_definitions(&names, &files, content);
    free(files.items);
    free(trees.items);
    return names;
}

static void add_defined(Completer *completer, const Paths *subjects, BtContent content)
{
    Paths names = defined_names(completer, subjects, content);
    add_paths(completer, content, &names);
    paths_release(&names);
}

static void add_defined_anywhere(Completer *completer, BtContent content)
{
    Request *request = completer->request;
    SourceFiles files = project_files(&request->workspace, request->file, request->client->root);
    add_shipped_files(&request->workspace, &files);
    Paths names = {0};
    collect_definitions(&names, &files, content);
    add_paths(completer, content, &names);
    paths_release(&names);
    free(files.items);
}

static void add_names_of_kind(Completer *completer, BtContent content)
{
    Paths names = names_of_kind(&completer->request->file->mounts, kind_of_content(content));
    add_paths(completer, content, &names);
    paths_release(&names);
}

static KnownWords known_words(const Completer *completer)
{
    const Request *request = completer->request;
    return known_words_near(NULL, &(Paths){(char *[]){request->file->path}, 1},
                            request->workspace.unsaved);
}

/* Offers the tree files in this file's folder. For `extends`, also offers those in the other
 * folders on the search path. */
static void add_neighbours(Completer *completer)
{
    const SourceFile *file = completer->request->file;
    Paths paths = {0};
    char *folder = path_folder(file->path);
    list_json_files(&paths, folder, false);
    if (completer->slot->owner == file->root)
        mounts_list_subfolder(&file->mounts, "", &paths);
    for (int i = 0; i < paths.count; i++) {
        const SourceFile *other = workspace_file(&completer->request->workspace, paths.items[i]);
        if (other != file && other->kind == SOURCE_TREE)
            completions_add(&completer->words, BT_CONTENT_FILE, bt_path_name(paths.items[i]),
                            bt_json_text(other->root, "about"));
    }
    free(folder);
    paths_release(&paths);
}

static void add_who(Completer *completer)
{
    completions_add(&completer->words, CONTENT_WHO, "player", NULL);
    BT_EACH_JSON (entry, bt_json_field(completer->request->file->root, "legend")) {
        if (*bt_json_text(entry, "name"))
            completions_add(&completer->words, CONTENT_WHO, bt_json_text(entry, "name"), NULL);
    }
    add_paths(completer, CONTENT_CREATURE, completer->slot->meaning.subjects);
}

/* --- Values */

static void add_words_for(Completer *completer, BtContent content)
{
    const Request *request = completer->request;
    const Meaning *meaning = &completer->slot->meaning;
    CompletionScope scope = {request->workspace.host->registry, &request->file->mounts,
                             defined_names(completer, meaning->subjects, BT_CONTENT_KEY)};
    const bool has_own_param = meaning->param && meaning->param->names == BT_CONTENT_PLAIN;
    complete_field(&completer->words, &scope, has_own_param ? meaning->param : NULL, content);

    if (content == BT_CONTENT_FILE)
        add_neighbours(completer);
    else if (content == BT_CONTENT_GROUP)
        add_paths(completer, BT_CONTENT_KEY, &scope.keys);
    else if (content == BT_CONTENT_NODE_NAME || content == CONTENT_NODE_PATH)
        add_defined(completer, meaning->subjects, BT_CONTENT_NODE_NAME);
    else if (content == CONTENT_ABILITY || content == CONTENT_OFFER)
        add_defined(completer, meaning->subjects, content);
    else if (content == CONTENT_OTHERS_OFFER || content == CONTENT_OTHERS_KEY)
        add_defined_anywhere(completer,
                             content == CONTENT_OTHERS_KEY ? BT_CONTENT_KEY : CONTENT_OFFER);
    else if (content == CONTENT_WHO)
        add_who(completer);
    else if (kind_of_content(content) != KIND_COUNT)
        add_names_of_kind(completer, content);
    for (int i = 0; content == CONTENT_EFFECT_TYPE && effect_type_at(i); i++)
        completions_add(&completer->words, content, effect_type_at(i)->name,
                        effect_type_at(i)->doc);
    paths_release(&scope.keys);
}

/* Offers the quoted values that suit the function or key before the cursor, such as terrain names
 * after `terrain(it) == '`. */
static void add_quoted_texts(Completer *completer)
{
    const Request *request = completer->request;
    const BtVocabulary vocabulary = bt_registry_vocabulary(request->workspace.host->registry);
    char *name = name_before(completer->slot->json, request->cursor);
    for (int i = 0; i < vocabulary.function_count; i++) {
        if (strcmp(vocabulary.functions[i]->name, name) == 0) {
            add_all(completer, BT_CONTENT_PLAIN, vocabulary.functions[i]->choices, -1);
            add_all(completer, BT_CONTENT_PLAIN, vocabulary.functions[i]->results, -1);
        }
    }
    for (int i = 0; i < vocabulary.key_count; i++) {
        if (strcmp(vocabulary.keys[i]->name, name) == 0)
            add_all(completer, BT_CONTENT_PLAIN, vocabulary.keys[i]->choices, -1);
    }
    const BtContent content =
        request->workspace.host->path ? BT_CONTENT_PLAIN : content_of_text_for(name);
    if (content == CONTENT_STATUS) { // `has` also takes a tag
        KnownWords words = known_words(completer);
        add_paths(completer, content, &words.tags);
        known_words_release(&words);
    } else if (content != BT_CONTENT_PLAIN) {
        add_names_of_kind(completer, content);
    }
    free(name);
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static void narrow_to_word(Completer *completer)
{
    const Span string = completer->replaced;
    Span word = {completer->request->cursor, completer->request->cursor};
    while (word.start > string.start && is_word_byte(word.start[-1]))
        word.start--;
    while (word.end < string.end && is_word_byte(*word.end))
        word.end++;
    const size_t prefix = strlen("pack.");
    if ((size_t)(word.start - string.start) >= prefix &&
        strncmp(word.start - prefix, "pack.", prefix) == 0)
        word.start -= prefix;
    completer->replaced = word;
}

static void complete_in_expression(Completer *completer, BtContent content)
{
    bool is_in_text = false;
    for (const char *at = completer->replaced.start; at < completer->request->cursor; at++)
        is_in_text ^= *at == '\'';
    narrow_to_word(completer);
    const char before = completer->replaced.start[-1];
    if (is_in_text) {
        add_quoted_texts(completer);
    } else if (before == '$') {
        add_defined(completer, NULL, BT_CONTENT_PARAMETER);
    } else if (before == '.') {
        KnownWords words = known_words(completer);
        add_paths(completer, BT_CONTENT_KEY, &words.shown_keys);
        known_words_release(&words);
    } else {
        const bool is_index =
            memchr(completer->slot->json->source, '[',
                   (size_t)(completer->replaced.start - completer->slot->json->source));
        add_words_for(completer, is_index ? BT_CONTENT_EXPRESSION : content);
    }
}

static void complete_value(Completer *completer)
{
    const BtJson *json = completer->slot->json;
    const BtContent content = completer->slot->meaning.content;
    completer->is_quoted = json->text;
    if (json->text || json->type == BT_JSON_NUMBER)
        completer->replaced = word_span(json->source);

    const bool has_keys = content == BT_CONTENT_EXPRESSION || content == BT_CONTENT_KEY ||
                          content == CONTENT_OTHERS_KEY;
    if (json->text && (has_keys || *json->text == '$')) {
        complete_in_expression(completer, content);
        return;
    }
    for (const char *at = completer->replaced.start;
         content == CONTENT_NODE_PATH && at < completer->request->cursor; at++) {
        if (*at == '>')
            completer->replaced.start =
                at + 1 + (at[1] == ' ' && at + 1 < completer->request->cursor);
    }
    add_words_for(completer, content);
}

/* --- The names of fields */

static void add_arguments(Completer *completer)
{
    Request *request = completer->request;
    SourceFiles lineage = {0};
    add_with_bases(&request->workspace, &lineage,
                   workspace_find(&request->workspace, request->file, BT_CONTENT_FILE,
                                  bt_json_text(completer->slot->owner, "file")));
    Paths names = {0};
    collect_definitions(&names, &lineage, BT_CONTENT_PARAMETER);
    add_paths(completer, BT_CONTENT_PARAMETER, &names);
    paths_release(&names);
    free(lineage.items);
}

static void complete_name(Completer *completer)
{
    const Slot *slot = completer->slot;
    const BtJson *typed = field_named_at(slot, completer->request->cursor);
    completer->is_name = true;
    completer->is_quoted = typed && *typed->name_source == '"';
    if (typed)
        completer->replaced = word_span(typed->name_source);

    for (int i = 0; slot->fields[i]; i++) {
        BT_EACH_PARAM (param, slot->fields[i])
            completions_add(&completer->words, BT_CONTENT_PLAIN, param->name, param->doc);
    }
    if (slot->meaning.names == BT_CONTENT_ARGUMENT) {
        add_arguments(completer);
    } else if (slot->meaning.names == CONTENT_OTHERS_KEY) {
        char *kinds[] = {bt_duplicate_text(bt_json_text(slot->owner, "creature")),
                         bt_duplicate_text(bt_json_text(slot->owner, "object"))};
        add_defined(completer, &(Paths){kinds, BT_COUNT(kinds)}, BT_CONTENT_KEY);
        free(kinds[0]);
        free(kinds[1]);
    } else if (slot->meaning.names != BT_CONTENT_PLAIN) {
        add_all(completer, BT_CONTENT_PLAIN, slot->meaning.param->choices, -1);
    }
}

/* --- The answer */

static ItemKind item_kind(const Completer *completer, BtContent content)
{
    if (completer->is_name)
        return ITEM_FIELD;
    if (content == BT_CONTENT_FUNCTION)
        return ITEM_FUNCTION;
    if (content == BT_CONTENT_KEY || content == BT_CONTENT_PARAMETER)
        return ITEM_VARIABLE;
    if (content == BT_CONTENT_NODE_TYPE || content == CONTENT_EFFECT_TYPE)
        return ITEM_CLASS;
    return content == BT_CONTENT_FILE ? ITEM_FILE : ITEM_VALUE;
}

/* The word as it must be written at the cursor. Caller frees. */
static char *text_to_insert(const Completer *completer, const char *word)
{
    const BtParam *param = completer->slot->meaning.param;
    if (!completer->is_name && param && param->kind == BT_PARAM_FLAG)
        return bt_duplicate_text(word);
    char *escaped = escape_for_string(word);
    if (completer->is_quoted)
        return escaped;
    char *text = bt_format("\"%s\"%s", escaped, completer->is_name ? ": " : "");
    free(escaped);
    return text;
}

static bool is_written_already(const Completer *completer, const char *word)
{
    const BtJson *field = completer->is_name ? bt_json_item(completer->slot->json, word) : NULL;
    return field && field != field_named_at(completer->slot, completer->request->cursor);
}

static void put_item(const Completer *completer, const Completion *completion)
{
    Request *request = completer->request;
    char *text = text_to_insert(completer, completion->word);
    bt_put_open(&request->result, NULL, '{');
    bt_put_text(&request->result, "label", completion->word);
    bt_put_number(&request->result, "kind", item_kind(completer, completion->content));
    if (*completion->doc)
        bt_put_text(&request->result, "documentation", completion->doc);
    put_text_edit(request, "textEdit", request->file, completer->replaced, text);
    bt_put_close(&request->result, '}');
    free(text);
}

void answer_completion(Request *request)
{
    Completer completer = {request, slot_at(request->file, request->cursor),
                           .replaced = {request->cursor, request->cursor}};
    if (completer.slot && completer.slot->json->type == BT_JSON_OBJECT)
        complete_name(&completer);
    else if (completer.slot)
        complete_value(&completer);

    bt_put_open(&request->result, NULL, '[');
    for (int i = 0; i < completer.words.list.count; i++) {
        if (!is_written_already(&completer, completer.words.list.items[i].word))
            put_item(&completer, &completer.words.list.items[i]);
    }
    bt_put_close(&request->result, ']');
    completions_release(&completer.words);
}
