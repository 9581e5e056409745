/* Loads the file of one creature or thing, using the search path in mounts.h. */
#include "game/content/store.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/json.h"
#include "game/content/species_reader.h"
#include "game/files/folders.h"

#include <stdlib.h>
#include <string.h>

/* One load of one creature or thing. */
typedef struct {
    TreeLoad files; // must be first, since its address is the loader's context
    ContentStore *content;
    bool is_mind_only; // an autopilot's file supplies only the tree, so that it cannot cheat
    Species *species;  // NULL until the file's game fields, such as its stats, have been read
} Loading;

/* Returns the JSON to read the species' stats and abilities from: that of the species with the same
 * name in `content->bodies`, or else the tree's own. If a creature and a thing share the name, the
 * one of the tree's own kind is preferred. */
static const BtJson *body_source(const ContentStore *content, const BtTree *tree)
{
    const BtJson *own = bt_tree_json(tree);
    const BtJson *source = NULL;
    char *name = path_stem(bt_tree_file_path(tree, 0));
    for (int i = 0; content->bodies && i < content->bodies->latest.count; i++) {
        const Species *species = content->bodies->latest.items[i];
        if (species->tree && strcmp(species->name, name) == 0 &&
            (!source || bt_json_field(own, kind_names[species->kind])))
            source = bt_tree_json(species->tree);
    }
    free(name);
    return source ? source : own;
}

static void read_body(void *context, struct BtLoader *loader, const BtTree *tree)
{
    Loading *loading = context;
    ContentStore *content = loading->content;
    const SpeciesReader reader = {content->registry, &content->arena, loading->files.diagnostics,
                                  loader, tree};
    loading->species = loading->is_mind_only ? creature_player(content->registry, &content->arena)
                                             : species_read(&reader, body_source(content, tree));
    loading->species->tree = tree;
    if (loading->is_mind_only)
        mention_items(&reader, loading->species);
}

/* Checks the game's section (stats, abilities and so on) of a file whose tree failed to load, so
 * that one load reports all errors. */
static void check_body_alone(ContentStore *content, const Mounts *mounts, const char *path,
                             BtDiagnostics *diagnostics)
{
    const BtFileContent text = mounts_read(mounts, path);
    BtDocument *file =
        text.bytes ? bt_document_parse(path, text.bytes, text.length, diagnostics) : NULL;
    free(text.bytes);
    BtArena arena = {0};
    if (file)
        species_read(&(SpeciesReader){content->registry, &arena, .diagnostics = diagnostics},
                     file->root);
    bt_arena_release(&arena);
    bt_document_destroy(file);
}

static uint32_t walks_on(const Species *species)
{
    return species->kind == KIND_ITEM ? 0 : species_stats(species)->walks_on;
}

/* Counts the different values of `walks_on` that the game would have if `fresh` became species
 * `number`. Stops at MAX_TERRAIN_SETS + 1. Returns 0 if `fresh` has no `walks_on`. */
static int count_terrain_sets(const ContentStore *content, int number, const Species *fresh)
{
    uint32_t sets[MAX_TERRAIN_SETS + 1] = {walks_on(fresh)};
    int count = sets[0] != 0;
    for (int i = 0; count > 0 && count <= MAX_TERRAIN_SETS && i < content->latest.count; i++) {
        sets[count] = i == number ? 0 : walks_on(content->latest.items[i]);
        int first = 0;
        while (sets[first] != sets[count])
            first++;
        count += sets[count] != 0 && first == count;
    }
    return count;
}

const Species *load_species_from(ContentStore *content, const Mounts *mounts, int number,
                                 const char *path, BtDiagnostics *diagnostics)
{
    const bool is_player = number == PLAYER_SPECIES;
    Loading loading = {
        .files = {mounts, diagnostics,
                  .opened = mounts == &content->mounts ? &content->opened : NULL},
        .content = content,
        .is_mind_only = is_player && !content->player_is_worn,
    };
    BtLoadOptions options = tree_load_options(&loading.files);
    options.host_fields = &kind_names[KIND_OBJECT];
    options.read_host_fields = read_body;
    BtTree *tree = bt_tree_load_with(content->registry, path, &options, diagnostics);
    if (tree) {
        *BT_PUSH(content->trees) = (LoadedTree){tree, loading.files.links};
        loading.files.links = (Links){0};
    } else {
        tree_load_note_overrides(&loading.files);
    }
    tree_load_release(&loading.files);
    if (!tree && !loading.species)
        check_body_alone(content, mounts, path, diagnostics);
    if (!tree)
        return NULL;

    const bool is_known = number >= 0 && number < content->latest.count;
    if (is_known && content->latest.items[number]->kind != loading.species->kind) {
        bt_error(diagnostics, bt_tree_json(tree)->at,
                 "in this game it is a \"%s\", and cannot become another kind; start a new game",
                 kind_names[content->latest.items[number]->kind]);
        return NULL;
    }
    if (count_terrain_sets(content, number, loading.species) > MAX_TERRAIN_SETS) {
        bt_error(diagnostics, bt_tree_json(tree)->at,
                 "a game may have at most %d different lists in \"walks_on\"", MAX_TERRAIN_SETS);
        return NULL;
    }
    if (is_player && content->player_is_worn)
        creature_wear(loading.species);
    return loading.species;
}

const Species *load_species(ContentStore *content, int number, const char *path,
                            BtDiagnostics *diagnostics)
{
    return load_species_from(content, &content->mounts, number, path, diagnostics);
}

BtTree *load_lone_tree(BtRegistry *registry, const Mounts *mounts, const char *path,
                       bool without_params, BtDiagnostics *diagnostics)
{
    const BtLoadOptions options = {.without_params = without_params,
                                   .host_fields = &kind_names[KIND_OBJECT]};
    return load_through_mounts(registry, mounts, path, options, diagnostics);
}

static bool reads_file(const BtTree *tree, const char *path)
{
    for (int file = 0; tree && file < bt_tree_file_count(tree); file++) {
        if (is_same_file(bt_tree_file_path(tree, file), path))
            return true;
    }
    return false;
}

bool content_try_text(ContentStore *content, const char *path, const char *text,
                      void (*use)(void *context, const Cast *cast), void *context)
{
    const int trees = content->trees.count;
    Mounts mounts = mounts_duplicate(&content->mounts);
    mounts_set_buffer(&mounts, path, text, 0);
    BtDiagnostics *ignored = bt_diagnostics_create();
    const int count = content->latest.count;
    const Species **species = bt_duplicate(content->latest.items, count, sizeof(const Species *));
    bool has_loaded = true;
    for (int i = 0; i < count && has_loaded; i++) {
        if (reads_file(species[i]->tree, path))
            species[i] = load_species_from(content, &mounts, i,
                                           bt_tree_file_path(species[i]->tree, 0), ignored);
        has_loaded = species[i] != NULL;
    }
    const int casts = content->casts.count;
    const Species **latest = content->latest.items;
    content->latest.items = species;
    if (has_loaded)
        use(context, content_cast(content));
    content->latest.items = latest;
    while (content->casts.count > casts)
        cast_destroy(content->casts.items[--content->casts.count]);
    while (content->trees.count > trees)
        loaded_tree_release(&content->trees.items[--content->trees.count]);
    free(species);
    bt_diagnostics_destroy(ignored);
    mounts_release(&mounts);
    return has_loaded;
}
