/* Exports a level as a map file. The map lists any creature files that the usual search would not
 * find. A creature that differs from its files on disk, such as a lesson's copy or a creature with
 * a tuned value, is written to new files beside the map. */
#include "game/content/map.h"

#include "ai/base/file.h"
#include "ai/base/json.h"
#include "game/content/file_kinds.h"
#include "game/files/folders.h"
#include "game/files/writing.h"

static void add_with_mentions(const Cast *cast, int species, bool *is_in_scene)
{
    if (species == NO_SPECIES || is_in_scene[species])
        return;
    is_in_scene[species] = true;
    for (int i = 0; i < cast->species[species]->mentions.count; i++) {
        const Mention *mention = &cast->species[species]->mentions.items[i];
        add_with_mentions(cast, cast_find(cast, mention->kind, mention->name->text), is_in_scene);
    }
}

/* Flags the species on the level, all items, and every species that they name. Caller frees. */
static bool *species_in_scene(const World *world)
{
    bool *is_in_scene = bt_allocate(world->cast->count, sizeof *is_in_scene);
    EACH_ACTOR (actor, world) {
        if (!is_player(world, actor) || traits_of(world, actor)->creature.is_worn)
            add_with_mentions(world->cast, actor->species, is_in_scene);
    }
    for (int species = 0; species < world->cast->count; species++) {
        if (world->cast->species[species]->kind == KIND_ITEM)
            add_with_mentions(world->cast, species, is_in_scene);
    }
    return is_in_scene;
}

static bool is_file_as_on_disk(const BtTree *tree, int file)
{
    return file_hash(bt_tree_file_path(tree, file)) == text_hash(bt_tree_file_text(tree, file));
}

static bool is_as_on_disk(const BtTree *tree)
{
    for (int file = 0; file < bt_tree_file_count(tree); file++) {
        if (!is_file_as_on_disk(tree, file))
            return false;
    }
    return true;
}

static bool is_found_from(const char *map_path, const Species *species)
{
    Mounts mounts = mounts_for_map(NULL, map_path);
    char *name = path_stem(bt_tree_file_path(species->tree, 0));
    char *found = find_file_of_kind(&mounts, species->kind, name);
    free(name);
    const bool is_found = found && is_same_file(found, bt_tree_file_path(species->tree, 0));
    free(found);
    mounts_release(&mounts);
    return is_found;
}

/* Returns an absolute path for each of the tree's files, as if every `extends` or subtree name were
 * relative to the file that contains it. A file gets "" if its path is taken already, as when a
 * file extends one of the same name. The files that it names then get "" too. */
static Paths paths_side_by_side(const BtTree *tree)
{
    Paths paths = {0};
    *BT_PUSH(paths) = path_absolute(bt_tree_file_path(tree, 0));
    for (int file = 1; file < bt_tree_file_count(tree); file++) {
        const BtJson *request = bt_tree_file_request(tree, file);
        int user = 0;
        while (bt_tree_file_path(tree, user) != request->at.path)
            user++;
        char *path = bt_path_beside(paths.items[user], request->text);
        paths_add(&paths, *paths.items[user] && !paths_contain(&paths, path) ? path : "");
        free(path);
    }
    return paths;
}

/* Writes the tree's files into `folder`, and returns the main file's path (caller frees). A failure
 * sets `*problem`, unless it is set already. */
static char *write_tree(const BtTree *tree, const char *folder, char **problem)
{
    Paths sources = paths_side_by_side(tree);
    int shared = INT32_MAX;
    for (int file = 0; file < sources.count; file++) {
        if (*sources.items[file])
            shared = bt_min(shared, path_shared_length(sources.items[0], sources.items[file]));
        else if (!*problem && !is_file_as_on_disk(tree, file))
            *problem = bt_format(
                "%s is not as it is on disk, and no copy can lie beside a file of the same name",
                bt_tree_file_path(tree, file));
    }
    for (int file = 0; file < sources.count && !*problem; file++) {
        char *path = *sources.items[file] ? path_join(folder, sources.items[file] + shared) : NULL;
        *problem = path ? create_file(path, bt_tree_file_text(tree, file)) : NULL;
        free(path);
    }
    char *first = path_join(folder, sources.items[0] + shared);
    paths_release(&sources);
    return first;
}

/* Returns the absolute path that the map must list to load this creature (caller frees), or NULL if
 * the map finds it anyway. If the creature differs from its files on disk and there is a
 * `spare_folder`, its files are first written there. */
static char *file_to_name(const Species *species, const char *map_path, const char *spare_folder,
                          char **problem)
{
    if (!spare_folder || is_as_on_disk(species->tree))
        return is_found_from(map_path, species)
                   ? NULL
                   : path_absolute(bt_tree_file_path(species->tree, 0));
    char *folder = path_join(spare_folder, species->name);
    char *file = write_tree(species->tree, folder, problem);
    free(folder);
    return file;
}

Paths creature_files(const World *world, const char *map_path, char **problem)
{
    char *folder = path_folder(map_path);
    char *stem = path_stem(map_path);
    char *wanted = path_join(folder, stem);
    char *spare_folder = problem ? unused_path(wanted, "-creatures") : NULL;
    bool *is_in_scene = species_in_scene(world);
    Paths files = {0};
    for (int i = 0; i < world->cast->count; i++) {
        char *file = is_in_scene[i]
                         ? file_to_name(world->cast->species[i], map_path, spare_folder, problem)
                         : NULL;
        if (file)
            *BT_PUSH(files) = path_relative(folder, file);
        free(file);
    }
    free(is_in_scene);
    free(spare_folder);
    free(wanted);
    free(stem);
    free(folder);
    return files;
}

char *scene_write(World *world, const ContentStore *content, const char *path)
{
    if (file_exists(path))
        return bt_format("%s exists already", path);
    make_folders_for(path);
    char *problem = NULL;
    Paths files = creature_files(world, path, &problem);
    char *text = problem ? NULL : map_export(world, content, &files);
    if (text)
        problem = create_file(path, text);
    else if (!problem)
        problem = bt_format("this scene has more different things than a legend can hold");
    free(text);
    paths_release(&files);
    return problem;
}

/* Returns the JSON `text` with its field `name` copied from `source`. Takes ownership of `text`. */
static char *with_field_of(char *text, const BtDocument *source, const char *name)
{
    const BtJson *field = bt_json_field(source->root, name);
    char *value = field ? bt_format("%.*s", field->source_length, field->source) : NULL;
    char *edited = text && value ? bt_json_edit(text, &(BtSetting){{name}, value}) : NULL;
    free(value);
    if (!edited)
        return text;
    free(text);
    return edited;
}

char *scene_rewrite(World *world, const ContentStore *content, const char *path)
{
    static const char *const fields[] = {"rows", "legend", "creatures"};
    Paths files = creature_files(world, path, NULL);
    char *exported = map_export(world, content, &files);
    BtDocument *scene = exported ? bt_document_parse_quietly(exported) : NULL;
    char *text = bt_file_read(path, MAX_MAP_MEBIBYTES).bytes;
    BtDocument *old = text ? bt_document_parse_quietly(text) : NULL;
    for (int i = 0; scene && old && i < BT_COUNT(fields); i++)
        text = with_field_of(text, scene, fields[i]);
    char *problem = !scene
                        ? bt_format("this scene has more different things than a legend can hold")
                    : !old ? bt_format("%s can no longer be read", path)
                           : replace_file(path, text);
    bt_document_destroy(old);
    bt_document_destroy(scene);
    free(text);
    free(exported);
    paths_release(&files);
    return problem;
}
