#include "game/content/lint.h"

#include "ai/base/suggest.h"
#include "game/content/species_reader.h"
#include "game/files/folders.h"
#include "game/files/mounts.h"
#include "game/sim/rules/effects.h"

#include <stdlib.h>

static void add_texts(Paths *set, const BtJson *list)
{
    EACH_OF (item, list) {
        if (item->text)
            paths_add(set, item->text);
    }
}

/* `body` is a creature's or a thing's own fields, and may be NULL. */
static void add_body(KnownWords *words, const BtJson *body)
{
    add_texts(&words->factions, bt_json_field(body, "faction"));

    add_texts(&words->shown_keys, bt_json_field(body, "shows"));
}

static void add_keys_set_by_others(KnownWords *words, const BtJson *json)
{
    if (bt_same_word(bt_json_text(json, "type"), "set") &&
        !bt_same_word(bt_json_text(json, "on"), "self"))
        add_texts(&words->keys_set_by_others, bt_json_field(json, "key"));
    BT_EACH_JSON (item, json)
        add_keys_set_by_others(words, item);
}

/* Collects every `tags` field at any depth in `json`. Effects and attacks have tags too, which
 * `has(event, ...)` can test. */
static void add_event_tags(KnownWords *words, const BtJson *json)
{
    add_texts(&words->tags, bt_json_field(json, "tags"));
    BT_EACH_JSON (item, json)
        add_event_tags(words, item);
}

static void add_tree_file(KnownWords *words, const BtJson *top, const char *name, bool is_users)
{
    const bool is_heir = bt_json_field(top, "extends");
    paths_add(&words->kinds, name);
    if (is_heir || bt_json_field(top, kind_names[KIND_STATUS]))
        paths_add(&words->tags, name);
    if ((is_heir || bt_json_field(top, "root")) &&
        !bt_json_field(bt_json_field(top, "creature"), "faction"))
        paths_add(&words->factions, name);
    BT_EACH_JSON (key, bt_json_field(top, "blackboard"))
        paths_add(&words->keys, key->name ? key->name : "");
    BT_EACH_JSON (table, bt_json_field(top, "tables"))
        paths_add(&words->keys, table->name ? table->name : "");

    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const BtJson *body = bt_json_field(top, kind_names[kind]);
        add_body(words, body);
        add_body(words, bt_json_field(body, "creature")); // a status has a nested `creature`
        add_event_tags(words, body);
        if (body && is_users)
            add_keys_set_by_others(words, body);
    }
}

static void add_file(KnownWords *words, const char *path, bool is_users)
{
    if (paths_contain(&words->files, path))
        return;
    paths_add(&words->files, path);
    BtDiagnostics *ignored = bt_diagnostics_create(); // a broken file is reported elsewhere
    BtDocument *file = mounts_load_document(words->unsaved, path, BT_MAX_FILE_MEBIBYTES, ignored);
    char *name = path_stem(path);
    if (file && !bt_json_field(file->root, "rows"))
        add_tree_file(words, file->root, name, is_users);
    free(name);
    bt_document_destroy(file);
    bt_diagnostics_destroy(ignored);
}

void known_words_add_file(KnownWords *words, const char *path)
{
    add_file(words, path, false);
}

static void add_folder(KnownWords *words, const Mount *folder)
{
    static const char *const subfolders[] = {"", THINGS_FOLDER, "lib"};
    if (paths_contain(&words->folders, folder->full_path))
        return;
    paths_add(&words->folders, folder->full_path);
    Paths files = {0};
    for (int i = 0; i < BT_COUNT(subfolders); i++) {
        char *path = path_join(folder->path, subfolders[i]);
        list_json_files(&files, path, false);
        free(path);
    }
    for (int i = 0; i < files.count; i++)
        add_file(words, files.items[i], folder->kind != MOUNT_SHIPPED);
    paths_release(&files);
}

KnownWords known_words_near(const Paths *tree_folders, const Paths *files, const Mounts *unsaved)
{
    KnownWords words = {.unsaved = unsaved};
    static const char *const built_in_tags[] = {"melee", "missile", "death", "theft", "fly"};
    for (int i = 0; i < BT_COUNT(built_in_tags); i++)
        paths_add(&words.tags, built_in_tags[i]);
    for (int i = 0; effect_type_at(i); i++)
        paths_add(&words.tags, effect_type_at(i)->name);
    paths_add(&words.kinds, "player");
    paths_add(&words.factions, "player");
    for (int i = 0; i < files->count; i++) {
        add_file(&words, files->items[i], true);
        Mounts mounts = mounts_for_tree(tree_folders, files->items[i]);
        EACH_MOUNT (mount, &mounts)
            add_folder(&words, mount);
        mounts_release(&mounts);
    }
    return words;
}

void known_words_release(KnownWords *words)
{
    Paths *const lists[] = {&words->kinds, &words->factions,   &words->tags,
                            &words->keys,  &words->shown_keys, &words->keys_set_by_others,
                            &words->files, &words->folders};
    for (int i = 0; i < BT_COUNT(lists); i++)
        paths_release(lists[i]);
}

char *advice_on_word(const Paths *known, const char *word)
{
    if (paths_contain(known, word))
        return NULL;
    BtSuggestion suggestion = bt_suggestion_for(word);
    for (int i = 0; i < known->count; i++)
        bt_suggestion_offer(&suggestion, known->items[i]);
    return suggestion.best ? bt_format("did you mean \"%s\"?", suggestion.best)
                           : bt_format("if one lives elsewhere, name its folder with --trees");
}
