#include "game/content/file_kinds.h"

#include "game/files/folders.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_BASES = 16,
    ANY_KIND = (1 << KIND_COUNT) - 1,
    ANY_THING = ANY_KIND & ~(1 << KIND_CREATURE),
};

/* Returns a bit for each Kind that the file may describe, following `extends`. Adds a link to
 * `trail` for each base file. */
static unsigned kinds_along(const Mounts *mounts, const char *path, Links *trail, int depth)
{
    BtDocument *file = depth <= MOST_BASES ? mounts_parse(mounts, path) : NULL;
    if (!file)
        return ANY_KIND;
    unsigned kinds = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        kinds |= bt_json_field(file->root, kind_names[kind]) ? 1U << kind : 0;

    const char *base = bt_json_text(file->root, "extends");
    if (kinds == 0 && *base) {
        char *base_path = lookup_file(mounts, trail, path, base);
        links_set(trail, path, base, base_path);
        kinds = kinds_along(mounts, base_path, trail, depth + 1);
        free(base_path);
    }
    bt_document_destroy(file);
    return kinds;
}

static unsigned kinds_of_file(const Mounts *mounts, const char *path)
{
    Links trail = {0};
    const unsigned kinds = kinds_along(mounts, path, &trail, 0);
    links_release(&trail);
    return kinds;
}

bool file_describes(const Mounts *mounts, const char *path, Kind kind)
{
    return kinds_of_file(mounts, path) >> kind & 1;
}

bool file_has_body(const Mounts *mounts, const char *path)
{
    return kinds_of_file(mounts, path) != 0;
}

static bool serves_as(const Mounts *mounts, const char *path, Kind kind)
{
    const unsigned kinds = kinds_of_file(mounts, path);
    return kinds >> kind & 1 || (kind == KIND_CREATURE && !(kinds & ANY_THING));
}

/* Finds NAME.json (or .JSON) of that kind in the folder. Caller frees. Returns NULL if there is
 * none. */
static char *find_named_file(const Mounts *mounts, const char *folder, Kind kind, const char *name)
{
    // A name may not contain a folder, or refer to a hidden file or a schema.
    if (!*name || *name == '.' || strchr(name, '/') || has_ending(name, ".schema"))
        return NULL;
    char ending[] = "json";
    for (unsigned capitals = 0; capitals < 1U << strlen(ending); capitals++) {
        for (size_t i = 0; ending[i]; i++)
            ending[i] = (capitals >> i & 1 ? "JSON" : "json")[i];
        char *file = bt_format("%s.%s", name, ending);
        char *path = path_join(folder, file);
        free(file);
        // Try a spelling such as "orc.JSON" only if it exists on disk. No edited copy is missed,
        // because a copy is spelled like its original.
        const bool may_exist = capitals == 0 || file_exists(path);
        if (may_exist && mounts_has_tree(mounts, path) && serves_as(mounts, path, kind))
            return path;
        free(path);
    }
    return NULL;
}

char *find_file_in_folder(const Mounts *mounts, const char *folder, Kind kind, const char *name)
{
    char *things = path_join(folder, THINGS_FOLDER);
    char *found = kind == KIND_CREATURE ? NULL : find_named_file(mounts, things, kind, name);
    free(things);
    return found ? found : find_named_file(mounts, folder, kind, name);
}

static bool has_stem(const char *path, const char *name)
{
    char *stem = path_stem(path);
    const bool is_same = strcmp(stem, name) == 0;
    free(stem);
    return is_same;
}

char *find_file_of_kind(const Mounts *mounts, Kind kind, const char *name)
{
    EACH_MOUNT (mount, mounts) {
        if (mount->kind == MOUNT_FILE && has_stem(mount->path, name) &&
            serves_as(mounts, mount->path, kind))
            return bt_duplicate_text(mount->path);
        char *found =
            mount_is_searched(mount) ? find_file_in_folder(mounts, mount->path, kind, name) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

Paths files_where_kind_lives(const Mounts *mounts, Kind kind)
{
    Paths files = {0};
    if (kind != KIND_CREATURE)
        mounts_list_subfolder(mounts, THINGS_FOLDER, &files);
    mounts_list_subfolder(mounts, "", &files);
    EACH_MOUNT (mount, mounts) {
        if (mount->kind == MOUNT_FILE)
            paths_add(&files, mount->path);
    }
    return files;
}

Paths names_of_starting_items(const Mounts *mounts)
{
    Paths files = {0};
    mounts_list_subfolder(mounts, THINGS_FOLDER, &files);
    Paths names = {0};
    for (int i = 0; i < files.count; i++) {
        BtDocument *file = mounts_parse(mounts, files.items[i]);
        if (file && bt_json_field(bt_json_field(file->root, "item"), "starts"))
            *BT_PUSH(names) = path_stem(files.items[i]);
        bt_document_destroy(file);
    }
    paths_release(&files);
    return names;
}

Paths names_of_kind(const Mounts *mounts, Kind kind)
{
    Paths files = files_where_kind_lives(mounts, kind);

    Paths names = {0};
    for (int i = 0; i < files.count; i++) {
        char *name = path_stem(files.items[i]);
        if (!paths_contain(&names, name) && file_describes(mounts, files.items[i], kind))
            paths_add(&names, name);
        free(name);
    }
    paths_release(&files);
    sort_texts(names.items, names.count);
    return names;
}
