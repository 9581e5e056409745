#include "game/tools/checker.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "game/content/dungeon_file.h"
#include "game/content/file_kinds.h"
#include "game/content/lint.h"
#include "game/content/meter.h"
#include "game/content/species_reader.h"
#include "game/content/store.h"
#include "game/content/worldless.h"
#include "game/files/folders.h"

#include <string.h>

/* Files are checked in this order. Maps come first, since they show which keys are set from outside
 * a tree. Files with only a tree, and no creature or thing, come last: a subtree is checked as part
 * of the file that includes it, where its keys are known. */
typedef enum {
    FILE_MAP,
    FILE_CREATURE, // or an object, a status or an item
    FILE_BARE_TREE,
    FILE_OTHER, // a save, or unreadable
} FileKind;

typedef struct {
    const CheckOptions *options;
    BtDiagnostics *diagnostics;
    Paths included;    // the real paths of the subtrees in use
    Paths preset_keys; // keys that any map sets
    const Paths *files;
    KnownWords words; // see known_words
} Checker;

static Mounts mounts_for(const Checker *checker, const char *path, FileKind kind)
{
    const Paths *overrides = checker->options->overrides;
    Mounts mounts =
        kind == FILE_MAP ? mounts_for_map(overrides, path) : mounts_for_tree(overrides, path);
    mounts_add_all(&mounts, &checker->options->unsaved);
    return mounts;
}

static BtDocument *load_document(const Checker *checker, const char *path)
{
    return mounts_load_document(&checker->options->unsaved, path, MAX_MAP_MEBIBYTES,
                                checker->diagnostics);
}

static bool describes_body(const Checker *checker, const char *path)
{
    Mounts mounts = mounts_for(checker, path, FILE_CREATURE);
    const bool has_one = file_has_body(&mounts, path);
    mounts_release(&mounts);
    return has_one;
}

static FileKind kind_of(const Checker *checker, const char *path)
{
    BtDocument *file = load_document(checker, path);
    const BtJson *top = file ? file->root : NULL;
    FileKind kind = FILE_BARE_TREE;
    if (bt_json_field(top, "rows") || bt_json_field(top, "legend") ||
        (file && is_dungeon_file(file)))
        kind = FILE_MAP;
    else if (!top || bt_json_field(top, "world"))
        kind = FILE_OTHER;
    else if (describes_body(checker, path))
        kind = FILE_CREATURE;
    bt_document_destroy(file);
    return kind;
}

static void note_included(Checker *checker, const BtTree *tree)
{
    for (int file = 1; file < bt_tree_file_count(tree); file++) {
        char *real = realpath(bt_tree_file_path(tree, file), NULL);
        if (real)
            paths_add_new(&checker->included, real);
        free(real);
    }
}

static bool is_included(const Checker *checker, const char *path)
{
    char *real = realpath(path, NULL);
    const bool is_there = real && paths_contain(&checker->included, real);
    free(real);
    return is_there;
}

static void check_bare_tree(ContentStore *content, const char *path, BtDiagnostics *diagnostics)
{
    BtTree *tree = load_lone_tree(content->registry, &content->mounts, path, true, diagnostics);
    if (!tree)
        return;
    *BT_PUSH(content->trees) = (LoadedTree){.tree = tree};
    Species user = {0};
    mention_items(&(SpeciesReader){content->registry, &content->arena, diagnostics, .tree = tree},
                  &user);
    for (int i = 0; i < user.mentions.count && !bt_diagnostics_are_full(diagnostics); i++) {
        const BtJson *name = user.mentions.items[i].name;
        content_need_item(content, name->text, name->at, diagnostics);
    }
    bt_tree_lint(tree,
                 &(BtLintHost){.is_fragment = bt_json_field(bt_tree_json(tree), "params"),
                               .wants_notes = true},
                 diagnostics);
}

static void check_map(ContentStore *content, const char *path, BtDiagnostics *diagnostics)
{
    BtDocument *file = mounts_load_document(&content->mounts, path, MAX_MAP_MEBIBYTES, diagnostics);
    if (file && is_dungeon_file(file)) {
        dungeon_destroy(dungeon_read(content, file, diagnostics));
        return;
    }
    Map *map = file ? map_read(content, file, diagnostics) : NULL;
    if (map)
        map_check_claims(map, content, diagnostics);
    map_destroy(map);
}

/* Collects the known words on first use, because reading all the nearby files is slow. */
static KnownWords *known_words(Checker *checker)
{
    const CheckOptions *options = checker->options;
    if (checker->words.files.count == 0) {
        checker->words = known_words_near(options->overrides, checker->files, &options->unsaved);
        for (int i = 0; i < options->other_files.count; i++)
            known_words_add_file(&checker->words, options->other_files.items[i]);
    }
    return &checker->words;
}

static void check_file(Checker *checker, const char *path, FileKind kind,
                       BtDiagnostics *diagnostics)
{
    ContentStore *content = content_create(mounts_for(checker, path, kind));
    if (kind == FILE_MAP)
        check_map(content, path, diagnostics);
    else if (kind == FILE_CREATURE)
        content_load(content, NO_SPECIES, path, diagnostics);
    else
        check_bare_tree(content, path, diagnostics);

    for (int i = 0; i < content->preset_keys.count; i++)
        paths_add_new(&checker->preset_keys, content->preset_keys.items[i]);
    for (int i = 0; i < checker->preset_keys.count; i++)
        paths_add_new(&content->preset_keys, checker->preset_keys.items[i]);
    for (int i = 0; content->latest.count > 1 && i < content->opened.count; i++)
        known_words_add_file(known_words(checker), content->opened.items[i]);
    for (int i = 0; i < content->latest.count; i++) {
        if (content->latest.items[i]->tree)
            content_lint(content, content->latest.items[i], known_words(checker), diagnostics);
    }
    for (int i = 0; i < content->trees.count; i++)
        note_included(checker, content->trees.items[i].tree);
    content_destroy(content);
}

static void check_factions(Checker *checker, const Paths *files)
{
    for (int i = 0; i < files->count && bt_diagnostics_errors(checker->diagnostics) == 0; i++) {
        BtDocument *file = load_document(checker, files->items[i]);
        const bool is_save = file && bt_json_field(file->root, "world");
        const BtJson *top = file && !is_save ? file->root : NULL;
        lint_factions(bt_json_field(bt_json_field(top, "creature"), "enemies"),
                      known_words(checker), checker->diagnostics);
        lint_factions(bt_json_field(top, "feuds"), known_words(checker), checker->diagnostics);
        bt_document_destroy(file);
    }
}

static void check_game_files(Checker *checker, const Paths *files)
{
    checker->files = files;
    FileKind *kinds = bt_allocate(files->count, sizeof *kinds);
    BtDiagnostics *unheard = bt_diagnostics_create();
    for (int i = 0; i < files->count; i++) {
        kinds[i] = kind_of(checker, files->items[i]);
        // Load a possible subtree now only to learn which files it includes.
        if (kinds[i] == FILE_BARE_TREE && files->count > 1)
            check_file(checker, files->items[i], kinds[i], unheard);
    }
    int done = 0;
    for (FileKind kind = 0; kind < FILE_OTHER; kind++) {
        for (int i = 0; i < files->count; i++) {
            if (kinds[i] != kind)
                continue;
            meter_show("files", done++, files->count);
            if (kind != FILE_BARE_TREE || !is_included(checker, files->items[i]))
                check_file(checker, files->items[i], kind, checker->diagnostics);
        }
    }
    meter_hide();
    check_factions(checker, files);
    known_words_release(&checker->words);
    bt_diagnostics_destroy(unheard);
    free(kinds);
}

static bool may_be_written_by_host(BT_UNUSED const void *context, BT_UNUSED const char *key)
{
    return true;
}

static void check_foreign_tree(Checker *checker, const char *path, BtDiagnostics *diagnostics)
{
    const Worldless *host = checker->options->host;
    const BtLoadOptions options = {.without_params = true, .host_fields = host->file_fields};
    BtTree *tree =
        load_through_mounts(host->registry, &checker->options->unsaved, path, options, diagnostics);
    if (!tree)
        return;
    note_included(checker, tree);
    bt_tree_lint(tree,
                 &(BtLintHost){.is_written_outside = may_be_written_by_host,
                               .is_fragment = bt_json_field(bt_tree_json(tree), "params"),
                               .wants_notes = true},
                 diagnostics);
    bt_tree_destroy(tree);
}

/* Checks another game's files, for --nodes. Every file except the nodes file is a tree. A subtree
 * is checked as part of the tree that includes it. */
static void check_foreign_files(Checker *checker, const Paths *files)
{
    BtDiagnostics *unheard = bt_diagnostics_create();
    for (int i = 0; files->count > 1 && i < files->count; i++)
        check_foreign_tree(checker, files->items[i], unheard);
    for (int i = 0; i < files->count; i++) {
        if (!is_included(checker, files->items[i]) &&
            !is_same_file(files->items[i], checker->options->host->path))
            check_foreign_tree(checker, files->items[i], checker->diagnostics);
    }
    bt_diagnostics_destroy(unheard);
}

void check_files(const CheckOptions *options, const Paths *files, BtDiagnostics *diagnostics)
{
    Checker checker = {options, diagnostics};
    for (int i = 0; i < options->preset_keys.count; i++)
        paths_add(&checker.preset_keys, options->preset_keys.items[i]);
    if (options->host->path)
        check_foreign_files(&checker, files);
    else
        check_game_files(&checker, files);
    paths_release(&checker.included);
    paths_release(&checker.preset_keys);
}
