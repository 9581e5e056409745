#include "game/files/mounts.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "game/files/folders.h"

#include <stdlib.h>
#include <string.h>

/* The path relative to the innermost mounted folder that holds it (caller frees), or NULL. */
static char *logical_name(const Mounts *mounts, const char *path)
{
    char *absolute = path_absolute(path);
    size_t longest = 0;
    EACH_MOUNT (mount, mounts) {
        const size_t length = (size_t)(bt_path_name(mount->full_path) - mount->full_path);
        if ((mount_is_searched(mount) || mount->kind == MOUNT_FILE) && length > longest &&
            strncmp(absolute, mount->full_path, length) == 0)
            longest = length;
    }
    char *name = longest > 0 ? bt_duplicate_text(absolute + longest) : NULL;
    free(absolute);
    return name;
}

/* Joins `folder` and `name`, resolving any ".." in `name`. Caller frees. */
static char *path_in(const char *folder, const char *name)
{
    char *inside = path_join(folder, "");
    char *path = bt_path_beside(inside, name);
    free(inside);
    return path;
}

/* Whether `path` is `from`, or includes or extends `from`, directly or indirectly. */
static bool leads_to(const Links *trail, const char *path, const char *from)
{
    if (is_same_file(path, from))
        return true;
    // Links are in load order, so the link that led to a file comes before the links from it.
    for (int i = 0; trail && i < trail->count; i++) {
        if (strcmp(trail->items[i].path, from) == 0)
            return leads_to(&(Links){.items = trail->items, .count = i}, path,
                            trail->items[i].from);
    }
    return false;
}

/* Returns the file in an override folder that replaces `path` (caller frees), or NULL. `from` is
 * the file that asks for `path`. An override may extend the file that it replaces, so to avoid a
 * cycle it is skipped if it is `from`, or includes or extends `from`. */
static char *find_override(const Mounts *mounts, const Links *trail, const char *from,
                           const char *path)
{
    char *name = mounts_first(mounts, MOUNT_OVERRIDE) ? logical_name(mounts, path) : NULL;
    char *found = NULL;
    EACH_MOUNT (mount, mounts) {
        if (!name || found || mount->kind != MOUNT_OVERRIDE)
            continue;
        char *namesake = path_in(mount->path, name);
        if (mounts_has_tree(mounts, namesake) && !leads_to(trail, namesake, from))
            found = bt_duplicate_text(namesake);
        free(namesake);
    }
    free(name);
    if (!found || !is_same_file(found, path))
        return found;
    free(found);
    return NULL;
}

bool is_overridden(const Mounts *mounts, const char *path)
{
    char *override = find_override(mounts, NULL, "", path);
    free(override);
    return override != NULL;
}

/* Every path at which the mounted folders could hold the file, in search order. */
static Paths places_to_search(const Mounts *mounts, const char *from, const char *name)
{
    char *own_name = logical_name(mounts, from);
    Paths names = {0};
    *BT_PUSH(names) = bt_path_beside(own_name ? own_name : "", name);
    paths_add_new(&names, name);
    *BT_PUSH(names) = path_in(THINGS_FOLDER, name);

    Paths places = {0};
    EACH_MOUNT (mount, mounts) {
        for (int i = 0; mount_is_searched(mount) && i < names.count; i++)
            *BT_PUSH(places) = path_in(mount->path, names.items[i]);
    }
    paths_release(&names);
    free(own_name);
    return places;
}

/* Searches the mounted folders for `name`. Returns its path (caller frees), or NULL. */
static char *search_folders(const Mounts *mounts, const char *from, const char *name)
{
    Paths places = places_to_search(mounts, from, name);
    // Skip files that come before `from` in the search order, since they may extend `from`.
    int first = 0;
    while (first < places.count && !is_same_file(places.items[first], from))
        first++;

    char *found = NULL;
    for (int i = first < places.count ? first : 0; i < places.count && !found; i++) {
        if (!is_same_file(places.items[i], from) && mounts_has_tree(mounts, places.items[i]))
            found = bt_duplicate_text(places.items[i]);
    }
    paths_release(&places);
    return found;
}

char *lookup_file(const Mounts *mounts, const Links *trail, const char *from, const char *name)
{
    char *path = bt_path_beside(from, name);
    const bool is_own_name = is_same_file(path, from);
    const char *saved = links_find(&mounts->saved_links, from, name);

    char *elsewhere = NULL;
    if (saved && !leads_to(trail, saved, from))
        elsewhere = bt_duplicate_text(saved);
    else if (is_own_name || !mounts_has_tree(mounts, path))
        elsewhere = search_folders(mounts, from, name);
    if (elsewhere) {
        free(path);
        path = elsewhere;
    }

    char *override = is_own_name ? NULL : find_override(mounts, trail, from, path);
    if (!override)
        return path;
    free(path);
    return override;
}

static bool has_text_of_namesake(const Mounts *mounts, const char *path)
{
    char *namesake = search_folders(mounts, path, bt_path_name(path));
    const bool has_same_text = namesake && file_hash(namesake) == file_hash(path);
    free(namesake);
    return has_same_text;
}

Paths unused_overrides(const Mounts *mounts, const Paths *opened)
{
    Paths files = {0};
    EACH_MOUNT (mount, mounts) {
        if (mount->kind == MOUNT_OVERRIDE)
            list_json_files(&files, mount->path, true);
    }
    Paths unused = {0};
    for (int i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        if (!paths_contain_file(opened, path) && !is_map_file(path) &&
            !has_text_of_namesake(mounts, path))
            paths_add_new(&unused, path);
    }
    paths_release(&files);
    return unused;
}

/* --- Loading */

static const char *locate(void *context, const char *from, const char *name)
{
    TreeLoad *load = context;
    char *path = lookup_file(load->mounts, &load->links, from, name);
    links_set(&load->links, from, name, path);
    return bt_arena_adopt(&load->texts, path);
}

/* Supplies a buffer's or a copy's text. Returns NULL for a plain file, which the loader reads
 * itself. */
static const char *provide(void *context, const char *path)
{
    TreeLoad *load = context;
    char *source = mounts_source(load->mounts, path);
    BtFileContent content = {0};
    if (mounts_buffer(load->mounts, path) || strcmp(source, path) != 0)
        content = mounts_read(load->mounts, path);
    if (*content.problem)
        bt_error(load->diagnostics, (BtPosition){.path = path}, "cannot read your copy, %s: %s",
                 source, content.problem);
    free(source);
    return bt_arena_adopt(&load->texts, content.bytes);
}

static void note_opening(void *context, const char *path)
{
    const TreeLoad *load = context;
    if (load->opened)
        paths_add_new(load->opened, path);
}

BtLoadOptions tree_load_options(TreeLoad *load)
{
    return (BtLoadOptions){
        .provide = provide, .opening = note_opening, .context = load, .locate = locate};
}

void tree_load_note_overrides(const TreeLoad *load)
{
    for (int i = 0; i < load->links.count; i++) {
        const Link *link = &load->links.items[i];
        char *beside = bt_path_beside(link->from, link->name);
        if (!is_same_file(beside, link->from) && !is_same_file(beside, link->path) &&
            is_overridden(load->mounts, beside))
            bt_report(
                load->diagnostics, BT_NOTE, (BtPosition){.path = link->from},
                "here \"%s\" means %s, which replaces its namesake; rename that file if it is "
                "not meant to",
                link->name, link->path);
        free(beside);
    }
}

void tree_load_release(TreeLoad *load)
{
    links_release(&load->links);
    bt_arena_release(&load->texts);
}

void mounts_list_subfolder(const Mounts *mounts, const char *subfolder, Paths *files)
{
    EACH_MOUNT (mount, mounts) {
        char *folder = path_join(mount->path, subfolder);
        if (mount_is_searched(mount))
            mounts_list_folder(mounts, folder, files);
        free(folder);
    }
}

Paths library_names(const Mounts *mounts)
{
    Paths files = {0};
    mounts_list_subfolder(mounts, "lib", &files);
    Paths names = {0};
    for (int i = 0; i < files.count; i++) {
        char *name = path_join("lib", bt_path_name(files.items[i]));
        paths_add_new(&names, name);
        free(name);
    }
    paths_release(&files);
    return names;
}

char *library_about(const Mounts *mounts, const char *name)
{
    BtDocument *file = NULL;
    EACH_MOUNT (mount, mounts) {
        char *path = path_join(mount->path, name);
        if (!file && mount_is_searched(mount))
            file = mounts_parse(mounts, path);
        free(path);
    }
    char *about = bt_duplicate_text(bt_json_text(file ? file->root : NULL, "about"));
    bt_document_destroy(file);
    return about;
}

BtTree *load_through_mounts(BtRegistry *registry, const Mounts *mounts, const char *path,
                            BtLoadOptions options, BtDiagnostics *diagnostics)
{
    TreeLoad load = {mounts, .diagnostics = diagnostics};
    BtLoadOptions whole = tree_load_options(&load);
    whole.without_params = options.without_params;
    whole.host_fields = options.host_fields;
    BtTree *tree = bt_tree_load_with(registry, path, &whole, diagnostics);
    tree_load_release(&load);
    return tree;
}
