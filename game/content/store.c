#include "game/content/store.h"

#include "ai/base/diagnostics.h"
#include "ai/base/suggest.h"
#include "game/content/file_kinds.h"
#include "game/content/species_reader.h"
#include "game/leaves/leaves.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

ContentStore *content_create(Mounts mounts)
{
    ContentStore *content = bt_allocate(1, sizeof *content);
    content->registry = game_registry_create();
    content->mounts = mounts;
    const Species *player = creature_player(content->registry, &content->arena);
    *BT_PUSH(content->latest) = player;
    BtDiagnostics *none = bt_diagnostics_create();
    BtTree *bare =
        bt_tree_parse(content->registry, "player", "{\"root\": {\"type\": \"wait\"}}", none);
    *BT_PUSH(content->trees) = (LoadedTree){.tree = bare};
    bt_diagnostics_destroy(none);
    return content;
}

void loaded_tree_release(LoadedTree *loaded)
{
    bt_tree_destroy(loaded->tree);
    links_release(&loaded->links);
    loaded->tree = NULL;
}

void content_destroy(ContentStore *content)
{
    if (!content)
        return;
    for (int i = 0; i < content->trees.count; i++)
        loaded_tree_release(&content->trees.items[i]);
    for (int i = 0; i < content->casts.count; i++)
        cast_destroy(content->casts.items[i]);

    free(content->trees.items);
    free(content->casts.items);

    free(content->feuds.items);
    free(content->latest.items);
    mounts_release(&content->mounts);
    paths_release(&content->opened);
    paths_release(&content->preset_keys);
    bt_arena_release(&content->arena);
    bt_registry_destroy(content->registry);
    free(content);
}

const BtTree *content_tree(const ContentStore *content, const Species *species)
{
    return species->tree ? species->tree : content->trees.items[0].tree;
}

const Links *content_links(const ContentStore *content, const BtTree *tree)
{
    const LoadedTree *loaded = content->trees.items;
    while (loaded->tree != tree)
        loaded++;
    return &loaded->links;
}

static bool need_mentions(ContentStore *content, const Species *species, BtDiagnostics *diagnostics)
{
    const int errors = bt_diagnostics_errors(diagnostics);
    for (int i = 0; i < species->mentions.count; i++) {
        const Mention *mention = &species->mentions.items[i];
        if (mention->is_optional &&
            content_kind_named(content, mention->name->text) != mention->kind)
            continue;
        const int number = content_need(content, mention->kind, mention->name->text,
                                        mention->name->at, diagnostics);
        if (number == NO_SPECIES)
            return false;
        BT_EACH_JSON (entry, mention->blackboard)
            check_writable_key(content->latest.items[number]->tree, entry->name, false,
                               entry->name_at, diagnostics);
    }
    return bt_diagnostics_errors(diagnostics) == errors;
}

/* Makes `fresh` the latest version of `species`, or a new species if that is NO_SPECIES, and loads
 * the species that it names. Returns its number, or NO_SPECIES on failure. */
static int enlist(ContentStore *content, int species, const Species *fresh,
                  BtDiagnostics *diagnostics)
{
    const int count_before = content->latest.count;
    if (species == NO_SPECIES) {
        species = count_before;
        *BT_PUSH(content->latest) = fresh;
    }
    // List the species before loading the ones that it names, since it may name itself.
    const Species *old = content->latest.items[species];
    content->latest.items[species] = fresh;
    if (need_mentions(content, fresh, diagnostics))
        return species;
    content->latest.items[species] = old;
    content->latest.count = count_before;
    return NO_SPECIES;
}

int content_load(ContentStore *content, int species, const char *path, BtDiagnostics *diagnostics)
{
    const Species *fresh = load_species(content, species, path, diagnostics);
    return fresh ? enlist(content, species, fresh, diagnostics) : NO_SPECIES;
}

/* Counts the species of that kind before `end`, not including the player. */
static int count_of_kind(const ContentStore *content, Kind kind, int end)
{
    int count = 0;
    for (int i = PLAYER_SPECIES + 1; i < end; i++)
        count += content->latest.items[i]->kind == kind;
    return count;
}

static int most_of_kind(Kind kind)
{
    return kind == KIND_ITEM ? MAX_ITEMS : MAX_SPECIES;
}

/* The loaded species with that name, not including the player; or NO_SPECIES. */
static int find_known(const ContentStore *content, Kind kind, const char *name)
{
    for (int i = PLAYER_SPECIES + 1; i < content->latest.count; i++) {
        const Species *known = content->latest.items[i];
        if (known->kind == kind && strcmp(known->name, name) == 0)
            return i;
    }
    return NO_SPECIES;
}

/* Checks the limit on species, and that an item's name is unique, since saves use item names. */
static bool has_place_for(const ContentStore *content, const Species *restored, int species)
{
    return count_of_kind(content, restored->kind, species) < most_of_kind(restored->kind) &&
           (restored->kind != KIND_ITEM ||
            find_known(content, KIND_ITEM, restored->name) == NO_SPECIES);
}

bool content_restore(ContentStore *content, int species, const char *path,
                     BtDiagnostics *diagnostics)
{
    assert(species == PLAYER_SPECIES || species == content->latest.count);
    const Species *restored = load_species(content, species, path, diagnostics);
    if (restored && !has_place_for(content, restored, species))
        return false;
    if (restored && species == content->latest.count)
        *BT_PUSH(content->latest) = restored;
    else if (restored)
        content->latest.items[species] = restored;
    return restored != NULL;
}

/* Suggests a similar name. Only files with close names are opened, since opening all is slow. */
static BtSuggestion suggest_file(const ContentStore *content, Kind kind, const char *name,
                                 BtArena *names)
{
    Paths files = files_where_kind_lives(&content->mounts, kind);
    BtSuggestion suggestion = bt_suggestion_for(name);
    for (int i = 0; i < files.count; i++) {
        BtSuggestion with_it = suggestion;
        bt_suggestion_offer(&with_it, bt_arena_adopt(names, path_stem(files.items[i])));
        if (with_it.distance < suggestion.distance &&
            file_describes(&content->mounts, files.items[i], kind))
            suggestion = with_it;
    }
    paths_release(&files);
    return suggestion;
}

Kind content_kind_named(const ContentStore *content, const char *name)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        char *path = find_file_of_kind(&content->mounts, kind, name);
        const bool is_found = path != NULL;
        free(path);
        if (is_found)
            return kind;
    }
    return KIND_COUNT;
}

/* Returns the path of the named file (caller frees), or NULL after reporting an error. */
static char *find_or_report(const ContentStore *content, Kind kind, const char *name,
                            BtPosition where, BtDiagnostics *diagnostics)
{
    char *path = find_file_of_kind(&content->mounts, kind, name);
    if (!path && where.line > 0) {
        char *folder = bt_path_beside(where.path, "");
        path = find_file_in_folder(&content->mounts, folder, kind, name);
        free(folder);
    }
    if (path)
        return path;
    BtArena names = {0};
    const char *wanted = kind_names[kind];
    const BtSuggestion suggestion = suggest_file(content, kind, name, &names);
    const Kind other = content_kind_named(content, name);
    if (has_ending(name, ".json"))
        bt_error(diagnostics, where, "no %s \"%s\"; give its name without .json", wanted, name);
    else if (other != KIND_COUNT)
        bt_error(diagnostics, where, "no %s \"%s\"; the file of that name has \"%s\" at its top",
                 wanted, name, kind_names[other]);
    else if (suggestion.best)
        bt_report_unknown(diagnostics, where, wanted, &suggestion);
    else
        bt_error(diagnostics, where,
                 "no %s \"%s\": there is no %s.json beside the map, in a trees folder next "
                 "to the map's, in a --trees folder, or among the shipped ones%s",
                 wanted, name, name,
                 kind == KIND_CREATURE ? "" : "; nor in a things folder of those");
    bt_arena_release(&names);
    return NULL;
}

int content_need(ContentStore *content, Kind kind, const char *name, BtPosition where,
                 BtDiagnostics *diagnostics)
{
    const int known = find_known(content, kind, name);
    if (known != NO_SPECIES)
        return known;
    const int of_kind = count_of_kind(content, kind, content->latest.count);
    if (of_kind >= most_of_kind(kind)) {
        bt_error(diagnostics, where, "a game may have at most %d kinds of %s", most_of_kind(kind),
                 kind_names[kind]);
        return NO_SPECIES;
    }
    char *path = find_or_report(content, kind, name, where, diagnostics);
    const Species *fresh = path ? load_species(content, NO_SPECIES, path, diagnostics) : NULL;
    free(path);
    // The file may have changed since it was found.
    if (fresh && fresh->kind != kind)
        bt_error(diagnostics, where, "no %s \"%s\"; in this game, that file has \"%s\" at its top",
                 kind_names[kind], name, kind_names[fresh->kind]);
    return fresh && fresh->kind == kind ? enlist(content, NO_SPECIES, fresh, diagnostics)
                                        : NO_SPECIES;
}

bool content_wear(ContentStore *content, const BtJson *name, BtDiagnostics *diagnostics)
{
    char *path = find_or_report(content, KIND_CREATURE, name->text, name->at, diagnostics);
    content->player_is_worn = true;
    const bool is_worn =
        path && content_load(content, PLAYER_SPECIES, path, diagnostics) != NO_SPECIES;
    free(path);
    return is_worn;
}

Item content_need_item(ContentStore *content, const char *name, BtPosition where,
                       BtDiagnostics *diagnostics)
{
    const int species = content_need(content, KIND_ITEM, name, where, diagnostics);
    return species == NO_SPECIES ? NO_ITEM : count_of_kind(content, KIND_ITEM, species);
}

bool content_need_outfit(ContentStore *content, BtDiagnostics *diagnostics)
{
    bool has_all = true;
    Paths names = names_of_starting_items(&content->mounts);
    for (int i = 0; i < names.count; i++)
        has_all &= content_need_item(content, names.items[i], (BtPosition){.path = "trees"},
                                     diagnostics) != NO_ITEM;
    paths_release(&names);
    return has_all;
}

bool content_need_all(ContentStore *content, Kind kind, BtDiagnostics *diagnostics)
{
    bool has_all = true;
    Paths names = names_of_kind(&content->mounts, kind);
    for (int i = 0; i < names.count; i++)
        has_all &= content_need(content, kind, names.items[i], (BtPosition){.path = "trees"},
                                diagnostics) != NO_SPECIES;
    paths_release(&names);
    return has_all;
}

const Cast *content_cast_of(ContentStore *content, const Species *const *species, int count)
{
    for (int i = content->casts.count - 1; i >= 0; i--) {
        const Cast *known = content->casts.items[i];
        if (known->count == count &&
            memcmp(known->species, species, (size_t)count * sizeof(const Species *)) == 0)
            return known;
    }
    Cast *cast =
        cast_create(content->registry, species, count, content->feuds.items, content->feuds.count);
    *BT_PUSH(content->casts) = cast;
    return cast;
}

const Cast *content_cast(ContentStore *content)
{
    return content_cast_of(content, content->latest.items, content->latest.count);
}

void content_add_feud(ContentStore *content, const char *one, const char *other)
{
    const Feud feud = {bt_arena_text(&content->arena, one), bt_arena_text(&content->arena, other)};
    *BT_PUSH(content->feuds) = feud;
}
