/* Loads the species in a save from the save's own texts. write_trees.c describes the format. */
#include "game/save/parts.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/stored.h"
#include "game/content/map.h"
#include "game/content/species_reader.h"
#include "game/files/copies.h"
#include "game/files/folders.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_FILES = 2000, // of one creature
};

/* Adds the file's folder to the search path, so that the game can find the creatures beside it and
 * can refer to the file by a relative name such as "lib/fight.json". */
static void mount_folder_of(Mounts *mounts, const char *path, bool is_creatures_own)
{
    char *folder = bt_path_beside(path, "");
    const bool is_subfolder =
        has_ending(folder, "/lib/") || has_ending(folder, "/" THINGS_FOLDER "/");
    char *root = bt_path_beside(folder, is_subfolder ? "../" : "");
    bool is_new = is_creatures_own || is_subfolder;
    EACH_MOUNT (mount, mounts)
        is_new = is_new && strcmp(mount->full_path, root) != 0;
    if (is_new)
        mounts_add(mounts, MOUNT_FOLDER, root);
    free(root);
    free(folder);
}

static void read_links(const BtJson *files, const Paths *paths, Links *links,
                       const BtReader *reader)
{
    int from = 0;
    BT_EACH_JSON (file, files) {
        BT_EACH_JSON (link, bt_json_field(file, "links")) {
            const int to = bt_load_number(reader, link, file, 0, paths->count - 1);
            links_set(links, paths->items[from], link->name ? link->name : "", paths->items[to]);
        }
        from++;
    }
}

/* Saves of versions 1 and 2 store the text itself here, not an index into "texts". */
static const char *text_of(const TreesReading *reading, const BtJson *file)
{
    const BtJson *text = bt_json_field(file, "text");
    if (!text || text->type != BT_JSON_NUMBER || reading->texts.count == 0)
        return bt_json_text(file, "text");
    return reading->texts
        .items[bt_load_number(&reading->loader->reader, text, file, 0, reading->texts.count - 1)];
}

/* Returns the path to use for a file in the save (caller frees). All versions of a file get the
 * same path as its latest version. */
static char *path_of(TreesReading *reading, const BtJson *file, const Paths *taken)
{
    char *place = bt_json_print(bt_json_field(file, "path"));
    const char *known = links_find(&reading->paths, "", place);
    char *path = known && !paths_contain(taken, known)
                     ? bt_duplicate_text(known)
                     : save_path_of_file(reading->loader->file->frame, &reading->content->mounts,
                                         file, text_of(reading, file), taken);
    if (!known)
        links_set(&reading->paths, "", place, path);
    free(place);
    return path;
}

/* Mounts the saved texts of a creature's files. Returns their paths, or none after reporting an
 * error. */
static Paths mount_files(TreesReading *reading, Mounts *mounts, const BtJson *creature)
{
    const BtReader *reader = &reading->loader->reader;
    const BtJson *files = bt_json_field(creature, "files");
    Paths paths = {0};
    bool is_sound = files && files->first && files->count <= MOST_FILES;
    BT_EACH_JSON (file, files)
        is_sound = is_sound && bt_json_field(file, "path");
    if (!is_sound) {
        bt_error(reader->diagnostics, creature->at,
                 "the save is damaged: this creature has no tree");
        return paths;
    }
    BT_EACH_JSON (file, files) {
        char *path = path_of(reading, file, &paths);
        const char *text = text_of(reading, file);
        mounts_set_buffer(mounts, path, text, text_hash(text));
        mount_folder_of(mounts, path, paths.count == 0);
        *BT_PUSH(paths) = path;
    }
    if (bt_json_field(files->first, "links"))
        read_links(files, &paths, &mounts->saved_links, reader);
    else
        infer_old_links(files, &paths, &mounts->saved_links);
    return paths;
}

/* Restores values that the user had tuned in the game but not yet written to their file, unless
 * that file has been edited since. */
static void resume_trials(const TreesReading *reading, const BtJson *files, const Paths *paths)
{
    Mounts *mounts = &reading->content->mounts;
    int index = 0;
    BT_EACH_JSON (file, files) {
        const char *path = paths->items[index++];
        const BtJson *on_disk = bt_json_field(file, "on_disk");
        const char *text = bt_json_field(file, "on_trial") ? bt_json_text(file, "on_trial")
                                                           : text_of(reading, file);
        char *source = mounts_source(mounts, path);
        const uint64_t hash = bt_load_bits(&reading->loader->reader, on_disk);
        if (on_disk && hash != 0 && hash == file_hash(source))
            mounts_set_buffer(mounts, path, text, hash);
        free(source);
    }
}

static bool is_player_without_tree(int species, const BtJson *creature)
{
    const BtJson *files = bt_json_field(creature, "files");
    return species == PLAYER_SPECIES && (!files || !files->first);
}

/* Returns false if the save has used up its share of memory. */
static bool reserve_for(const TreesReading *reading, const Species *species)
{
    return archive_reserve(&reading->loader->archive, 1,
                           sizeof *species + bt_tree_size(species->tree));
}

static bool read_creature(TreesReading *reading, int species, const BtJson *creature)
{
    if (is_player_without_tree(species, creature))
        return true;
    ContentStore *content = reading->content;
    Paths paths = mount_files(reading, &content->mounts, creature);
    const bool is_read =
        paths.count > 0 &&
        content_restore(content, species, paths.items[0], reading->loader->reader.diagnostics) &&
        reserve_for(reading, content->latest.items[species]);
    if (is_read)
        resume_trials(reading, bt_json_field(creature, "files"), &paths);
    paths_release(&paths);
    return is_read;
}

/* Mounts the edited copies of the save's lesson, or else those of the installed files. A lesson's
 * folder is chosen by the title in the lesson's own file, so that a save cannot select another
 * folder. */
static void mount_copies(Mounts *mounts, const BtDocument *save)
{
    char *path = save_find_place(save, bt_json_field(save->root, "lesson"), &(Paths){0});
    BtDiagnostics *ignored = bt_diagnostics_create();
    BtDocument *map = path ? bt_document_load(path, MAX_MAP_MEBIBYTES, ignored) : NULL;
    if (map && bt_json_field(map->root, "lesson")) {
        char *title = map_title(map);
        mount_lesson_copies(mounts, path, title);
        free(title);
    } else if (!bt_json_field(save->root, "ignores_copies")) {
        mount_installed_copies(mounts);
    }
    bt_document_destroy(map);
    bt_diagnostics_destroy(ignored);
    free(path);
}

bool read_trees(TreesReading *reading)
{
    ContentStore *content = reading->content;
    const BtJson *top = reading->loader->top;
    mount_copies(&content->mounts, reading->loader->file->frame);
    BT_EACH_JSON (pair, bt_json_field(top, "feuds")) {
        if (pair->count == 2 && pair->first->text && pair->first->next->text)
            content_add_feud(content, pair->first->text, pair->first->next->text);
    }
    BT_EACH_JSON (text, bt_json_field(top, "texts"))
        *BT_PUSH(reading->texts) = text->text ? text->text : "";
    BT_EACH_JSON (version, bt_json_field(top, "old_versions"))
        *BT_PUSH(reading->old_versions) = (OldVersion){.json = version};
    content->player_is_worn = bt_json_field(top, "player_is_worn") != NULL;
    int species = 0;
    BT_EACH_JSON (creature, bt_json_field(top, "creatures")) {
        if (species > MAX_SPECIES * KIND_COUNT || !read_creature(reading, species++, creature))
            return false;
    }
    return true;
}

/* Loads an old version of a species. It uses a separate list of mounts, so that the old texts of
 * its files do not replace the latest ones. */
static const Species *load_old_version(TreesReading *reading, int species, const BtJson *creature)
{
    ContentStore *content = reading->content;
    if (is_player_without_tree(species, creature))
        return creature_player(content->registry, &content->arena);
    Mounts mounts = {0};
    Paths paths = mount_files(reading, &mounts, creature);
    const Species *version = paths.count > 0
                                 ? load_species_from(content, &mounts, species, paths.items[0],
                                                     reading->loader->reader.diagnostics)
                                 : NULL;
    paths_release(&paths);
    mounts_release(&mounts);
    return version && reserve_for(reading, version) ? version : NULL;
}

static const Species *read_version(TreesReading *reading, int species, const BtJson *number)
{
    const int index =
        bt_load_number(&reading->loader->reader, number, number, 0, reading->old_versions.count) -
        1;
    if (index < 0)
        return reading->content->latest.items[species];
    OldVersion *old = &reading->old_versions.items[index];
    if (!old->loaded)
        *old = (OldVersion){old->json, load_old_version(reading, species, old->json), species};
    return old->species == species ? old->loaded : NULL;
}

const Cast *read_cast(TreesReading *reading, const BtJson *list)
{
    if (list->count == 0 || list->count > reading->content->latest.count ||
        !archive_reserve(&reading->loader->archive, 1,
                         sizeof(Cast) + (size_t)list->count * (size_t)list->count))
        return NULL;
    const Species **species = bt_allocate(list->count, sizeof(const Species *));
    int count = 0;
    BT_EACH_JSON (number, list) {
        species[count] = read_version(reading, count, number);
        if (!species[count])
            break;
        count++;
    }
    const Cast *cast =
        count == list->count ? content_cast_of(reading->content, species, count) : NULL;
    free(species);
    return cast;
}

void trees_reading_release(TreesReading *reading)
{
    free(reading->texts.items);
    free(reading->old_versions.items);
    links_release(&reading->paths);
}
