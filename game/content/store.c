#include "game/content/store.h"

#include "ai/base/file.h"
#include "ai/base/suggest.h"
#include "ai/core/tree.h"
#include "ai/load/loader.h"
#include "game/content/creature.h"
#include "game/leaves/leaves.h"

#include <string.h>

Library *library_create(const Paths *chosen_folders, const char *map_path)
{
    Library *library = bt_allocate(1, sizeof *library);
    library->registry = game_registry_create();
    library->folders = creature_folders(chosen_folders, map_path);
    library->chosen_folders = chosen_folders ? chosen_folders->count : 0;
    const Species *player = creature_player(library->registry, &library->arena);
    *BT_PUSH(library->latest) = player;
    BtDiagnostics *none = bt_diagnostics_create();
    BtTree *bare =
        bt_tree_parse(library->registry, "player", "{\"root\": {\"type\": \"wait\"}}", none);
    *BT_PUSH(library->trees) = bare;
    bt_diagnostics_destroy(none);
    return library;
}

void library_destroy(Library *library)
{
    if (!library)
        return;
    for (int i = 0; i < library->trees.count; i++)
        bt_tree_destroy(library->trees.items[i]);
    for (int i = 0; i < library->casts.count; i++)
        cast_destroy(library->casts.items[i]);
    while (library->stand_ins.count > 0)
        library_stand_in(library, library->stand_ins.items[0].path, NULL);
    free(library->trees.items);
    free(library->casts.items);
    free(library->stand_ins.items);
    free(library->feuds.items);
    free(library->latest.items);
    paths_release(&library->folders);
    paths_release(&library->named_files);
    lesson_copies_release(&library->copies);
    paths_release(&library->opened);
    paths_release(&library->preset_keys);
    bt_arena_release(&library->arena);
    bt_registry_destroy(library->registry);
    free(library);
}

void library_begin_lesson(Library *library, const char *map_path, const char *title)
{
    library->copies = lesson_copies_for(map_path, title);
    Paths *folders = &library->folders;
    int kept = library->chosen_folders;
    for (int i = kept; i < folders->count; i++) {
        if (is_users_copy(folders->items[i]))
            free(folders->items[i]);
        else
            folders->items[kept++] = folders->items[i];
    }
    folders->count = kept;
}

char *library_find_file(const Library *library, const char *name)
{
    const Paths chosen = {.items = library->folders.items, .count = library->chosen_folders};
    char *found = find_creature_file(&chosen, name);
    for (int i = 0; i < library->named_files.count && !found; i++) {
        char *stem = path_stem(library->named_files.items[i]);
        found = strcmp(stem, name) == 0 ? bt_duplicate_text(library->named_files.items[i]) : NULL;
        free(stem);
    }
    return found ? found : find_creature_file(&library->folders, name);
}

const BtTree *library_tree(const Library *library, const Species *species)
{
    return species->tree ? species->tree : library->trees.items[0];
}

static StandIn *find_stand_in(const Library *library, const char *path)
{
    for (int i = 0; i < library->stand_ins.count; i++) {
        if (strcmp(library->stand_ins.items[i].path, path) == 0)
            return &library->stand_ins.items[i];
    }
    return NULL;
}

void library_stand_in(Library *library, const char *path, const char *text)
{
    StandIn *old = find_stand_in(library, path);
    const StandIn fresh =
        text ? (StandIn){bt_duplicate_text(path), bt_duplicate_text(text)} : (StandIn){0};
    if (old) {
        free(old->path);
        free(old->text);
        *old = library->stand_ins.items[--library->stand_ins.count];
    }
    if (text)
        *BT_PUSH(library->stand_ins) = fresh;
}

const char *library_stand_in_for(const Library *library, const char *path)
{
    const StandIn *stand_in = find_stand_in(library, path);
    return stand_in ? stand_in->text : NULL;
}

/* One load of one creature. */
typedef struct {
    Library *library;
    SavedFiles *saved; // NULL unless it comes from a save
} Loading;

/* The loader asks for files in the order in which they were saved, though their folders may have
 * moved. So this is the first of that name that has yet to be asked for. */
static const char *saved_text(const Loading *loading, const char *path)
{
    for (int i = 0; i < loading->saved->count; i++) {
        SavedFile *file = &loading->saved->items[i];
        if (file->loaded_as || strcmp(bt_path_name(file->path), bt_path_name(path)) != 0)
            continue;
        file->loaded_as = bt_arena_text(&loading->library->arena, path);
        library_stand_in(loading->library, path, file->text);
        break;
    }
    return library_stand_in_for(loading->library, path);
}

static const char *provide(void *context, const char *path)
{
    const Loading *loading = context;
    Library *library = loading->library;
    const char *stand_in =
        loading->saved ? saved_text(loading, path) : library_stand_in_for(library, path);
    if (stand_in)
        return stand_in;
    char *copy = lesson_copy_path(&library->copies, path);
    char *text = copy ? bt_file_read(copy, BT_MAX_FILE_MEBIBYTES).bytes : NULL;
    free(copy);
    return text ? bt_arena_adopt(&library->arena, text) : NULL;
}

static void note_opening(void *context, const char *path)
{
    Library *library = ((const Loading *)context)->library;
    if (!paths_contain(&library->opened, path))
        paths_add(&library->opened, path);
}

/* A file whose tree is broken may have mistakes in its body too, and one load reports them all. */
static void check_body_alone(Library *library, const char *path, BtDiagnostics *diagnostics)
{
    if (provide(&(Loading){.library = library}, path))
        return;
    BtDocument *file = bt_document_load(path, BT_MAX_FILE_MEBIBYTES, diagnostics);
    BtArena arena = {0};
    if (file)
        creature_read(library->registry, file, &arena, diagnostics);
    bt_arena_release(&arena);
    bt_document_destroy(file);
}

static const Species *load_species(Loading loading, int number, const char *path,
                                   BtDiagnostics *diagnostics)
{
    Library *library = loading.library;
    const BtLoadOptions options = {
        .provide = provide, .opening = note_opening, .context = &loading};
    BtTree *tree = bt_tree_load_with(library->registry, path, &options, diagnostics);
    if (!tree) {
        check_body_alone(library, path, diagnostics);
        return NULL;
    }
    *BT_PUSH(library->trees) = tree;
    // A tree for the player changes the mind alone, so that no hero can cheat.
    Species *species =
        number == PLAYER_SPECIES
            ? creature_player(library->registry, &library->arena)
            : creature_read(library->registry, tree->files.items[0], &library->arena, diagnostics);
    if (species)
        species->tree = tree;
    return species;
}

static BtPosition summons_position(const Species *species)
{
    const BtJson *file = species->tree->files.items[0]->root;
    return bt_json_field(bt_json_field(file, "creature"), "summons")->at;
}

int library_load(Library *library, int species, const char *path, BtDiagnostics *diagnostics)
{
    const Species *fresh = load_species((Loading){.library = library}, species, path, diagnostics);
    if (!fresh)
        return NO_SPECIES;
    const int count_before = library->latest.count;
    if (species == NO_SPECIES) {
        species = count_before;
        *BT_PUSH(library->latest) = fresh;
    }
    // It is listed before what it summons is sought, since that may be itself.
    const Species *old = library->latest.items[species];
    library->latest.items[species] = fresh;
    if (!fresh->summons ||
        library_need(library, fresh->summons, summons_position(fresh), diagnostics) != NO_SPECIES)
        return species;
    library->latest.items[species] = old;
    library->latest.count = count_before;
    return NO_SPECIES;
}

bool library_restore(Library *library, int species, const char *path, SavedFiles *files,
                     BtDiagnostics *diagnostics)
{
    const Species *restored = load_species((Loading){library, files}, species, path, diagnostics);
    if (restored && species == library->latest.count)
        *BT_PUSH(library->latest) = restored;
    else if (restored)
        library->latest.items[species] = restored;
    return restored != NULL;
}

static bool is_creature_file(const char *path)
{
    BtDiagnostics *ignored = bt_diagnostics_create();
    BtDocument *file = bt_document_load(path, BT_MAX_FILE_MEBIBYTES, ignored);
    const bool is_creature =
        !file || bt_json_field(file->root, "creature"); // a broken one is still named
    bt_document_destroy(file);
    bt_diagnostics_destroy(ignored);
    return is_creature;
}

static Paths all_files(const Library *library)
{
    Paths files = {0};
    for (int i = 0; i < library->folders.count; i++)
        list_json_files(&files, library->folders.items[i], false);
    return files;
}

/* Only the files with a near name are opened, as the folders may hold many large ones. */
static BtSuggestion suggest_creature(const Library *library, const char *name, BtArena *names)
{
    Paths files = all_files(library);
    BtSuggestion suggestion = bt_suggestion_for(name);
    for (int i = 0; i < files.count; i++) {
        BtSuggestion with_it = suggestion;
        bt_suggestion_offer(&with_it, bt_arena_adopt(names, path_stem(files.items[i])));
        if (with_it.distance < suggestion.distance && is_creature_file(files.items[i]))
            suggestion = with_it;
    }
    paths_release(&files);
    return suggestion;
}

static void report_missing(const Library *library, const char *name, BtPosition where,
                           BtDiagnostics *diagnostics)
{
    BtArena names = {0};
    const BtSuggestion suggestion = suggest_creature(library, name, &names);
    if (has_ending(name, ".json"))
        bt_error(diagnostics, where, "no creature \"%s\"; give its name without .json", name);
    else if (suggestion.best)
        bt_report_unknown(diagnostics, where, "creature", &suggestion);
    else
        bt_error(diagnostics, where,
                 "no creature \"%s\": there is no %s.json beside the map, in a trees folder next "
                 "to the map's, in a --trees folder, or among the shipped ones",
                 name, name);
    bt_arena_release(&names);
}

int library_need(Library *library, const char *name, BtPosition where, BtDiagnostics *diagnostics)
{
    for (int i = PLAYER_SPECIES + 1; i < library->latest.count; i++) {
        if (strcmp(library->latest.items[i]->name, name) == 0)
            return i;
    }
    if (library->latest.count > MAX_SPECIES) {
        bt_error(diagnostics, where, "a game may have at most %d kinds of creature", MAX_SPECIES);
        return NO_SPECIES;
    }
    char *path = library_find_file(library, name);
    if (!path)
        report_missing(library, name, where, diagnostics);
    const int species = path ? library_load(library, NO_SPECIES, path, diagnostics) : NO_SPECIES;
    free(path);
    return species;
}

bool library_need_all(Library *library, BtDiagnostics *diagnostics)
{
    bool has_all = true;
    Paths names = library_creature_names(library);
    for (int i = 0; i < names.count; i++)
        has_all &= library_need(library, names.items[i], (BtPosition){.path = "trees"},
                                diagnostics) != NO_SPECIES;
    paths_release(&names);
    return has_all;
}

const Cast *library_cast(Library *library)
{
    const int count = library->latest.count;
    const Cast *last =
        library->casts.count > 0 ? library->casts.items[library->casts.count - 1] : NULL;
    if (last && last->count == count &&
        memcmp(last->species, library->latest.items, (size_t)count * sizeof(const Species *)) == 0)
        return last;
    Cast *cast = cast_create(library->registry, library->latest.items, count, library->feuds.items,
                             library->feuds.count);
    *BT_PUSH(library->casts) = cast;
    return cast;
}

void library_add_feud(Library *library, const char *one, const char *other)
{
    const Feud feud = {bt_arena_text(&library->arena, one), bt_arena_text(&library->arena, other)};
    *BT_PUSH(library->feuds) = feud;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

Paths library_creature_names(const Library *library)
{
    Paths files = all_files(library);
    Paths names = {0};
    for (int i = 0; i < files.count; i++) {
        char *name = path_stem(files.items[i]);
        if (!paths_contain(&names, name) && is_creature_file(files.items[i]))
            paths_add(&names, name);
        free(name);
    }
    paths_release(&files);
    if (names.count > 0)
        qsort(names.items, (size_t)names.count, sizeof(char *), by_text);
    return names;
}
