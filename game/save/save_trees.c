#include "game/save/save.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/json_writer.h"
#include "ai/base/stored.h"
#include "game/content/store.h"
#include "game/files/folders.h"
#include "game/files/mounts.h"

#include <string.h>

/* Writes which file each `extends` or subtree name in `from` resolved to. */
static void write_links(BtText *save, const Links *links, const BtTree *tree, const char *from)
{
    bt_put_open(save, "links", '{');
    for (int i = 0; i < links->count; i++) {
        const Link *link = &links->items[i];
        for (int file = 0; strcmp(link->from, from) == 0 && file < bt_tree_file_count(tree);
             file++) {
            if (strcmp(link->path, bt_tree_file_path(tree, file)) == 0)
                bt_put_nonzero(save, link->name, file);
        }
    }
    bt_put_close(save, '}');
}

static void write_file(BtText *save, const ContentStore *content, const BtTree *tree, int file,
                       const char *save_path)
{
    const char *path = bt_tree_file_path(tree, file);
    const char *text = bt_tree_file_text(tree, file);
    const Mount *buffer = mounts_buffer(&content->mounts, path);
    bt_put_open(save, NULL, '{');
    save_write_place(save, "path", path, save_path);
    bt_put_text(save, "text", text);
    write_links(save, content_links(content, tree), tree, path);
    if (buffer)
        bt_put_bits(save, "on_disk", buffer->disk_hash);
    if (buffer &&
        strcmp(buffer->text, text) != 0) // the save is of a past moment, with an older text
        bt_put_text(save, "on_trial", buffer->text);
    bt_put_close(save, '}');
}

static void write_creature(BtText *save, const ContentStore *content, const BtTree *tree,
                           const char *save_path)
{
    bt_put_open(save, NULL, '{');
    bt_put_open(save, "files", '[');
    for (int file = 0; tree && file < bt_tree_file_count(tree); file++)
        write_file(save, content, tree, file, save_path);
    bt_put_close(save, ']');
    bt_put_close(save, '}');
}

void save_write_trees(BtText *save, const SavedGame *game, const char *save_path)
{
    const ContentStore *content = game->content;
    const Mount *copies = mounts_first(&content->mounts, MOUNT_COPIES);
    if (copies && copies->lesson)
        save_write_place(save, "lesson", copies->lesson, save_path);
    else if (!copies)
        bt_put_json(save, "ignores_copies", "true");

    const Cast *cast = game->timeline->world->cast;
    if (cast->species[PLAYER_SPECIES]->body.creature.is_worn)
        bt_put_json(save, "player_is_worn", "true");
    bt_put_open(save, "creatures", '[');
    for (int species = 0; species < cast->count; species++)
        write_creature(save, content, cast->species[species]->tree, save_path);
    bt_put_close(save, ']');

    bt_put_open(save, "feuds", '[');
    for (int i = 0; i < content->feuds.count; i++) {
        bt_put_open(save, NULL, '[');
        bt_put_text(save, NULL, content->feuds.items[i].one);
        bt_put_text(save, NULL, content->feuds.items[i].other);
        bt_put_close(save, ']');
    }
    bt_put_close(save, ']');
}

/* Mounts the file's folder, so the game can find nearby creatures and the file's logical name. */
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

/* Mounts the saved texts of a creature's files. Returns their paths, or none if any is damaged. */
static Paths mount_files(Mounts *mounts, const BtJson *files, const BtDocument *save,
                         const BtReader *reader)
{
    Paths paths = {0};
    BT_EACH_JSON (file, files) {
        char *path = save_read_place(save, bt_json_field(file, "path"), &paths);
        if (!path) {
            paths_release(&paths);
            return paths;
        }
        const char *text = bt_json_text(file, "text");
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

/* Restores tuned values that were not yet written, unless their file has been edited since. */
static void resume_trials(Mounts *mounts, const BtJson *files, const Paths *paths,
                          const BtReader *reader)
{
    int index = 0;
    BT_EACH_JSON (file, files) {
        const char *path = paths->items[index++];
        const BtJson *on_disk = bt_json_field(file, "on_disk");
        const char *field = bt_json_field(file, "on_trial") ? "on_trial" : "text";
        if (on_disk)
            mounts_set_buffer(mounts, path, bt_json_text(file, field),
                              bt_load_bits(reader, on_disk));
    }
}

static bool read_creature(ContentStore *content, int species, const BtJson *json,
                          const BtDocument *save, const BtReader *reader)
{
    const BtJson *files = bt_json_field(json, "files");
    const bool has_files = files && files->first;
    if (!has_files && species == PLAYER_SPECIES)
        return true;
    Paths paths = has_files ? mount_files(&content->mounts, files, save, reader) : (Paths){0};
    if (paths.count == 0) {
        bt_error(reader->diagnostics, json->at, "the save is damaged: this creature has no tree");
        return false;
    }
    const bool is_read = content_restore(content, species, paths.items[0], reader->diagnostics);
    resume_trials(&content->mounts, files, &paths, reader);
    paths_release(&paths);
    return is_read;
}

bool save_read_trees(ContentStore *content, const BtDocument *save, const BtReader *reader)
{
    const BtJson *top = save->root;
    char *lesson = save_read_place(save, bt_json_field(top, "lesson"), &(Paths){0});
    if (lesson)
        mount_lesson_copies(&content->mounts, lesson, bt_json_text(top, "title"));
    else if (!bt_json_field(top, "ignores_copies"))
        mount_installed_copies(&content->mounts);
    free(lesson);
    BT_EACH_JSON (pair, bt_json_field(top, "feuds")) {
        if (pair->count == 2 && pair->first->text && pair->first->next->text)
            content_add_feud(content, pair->first->text, pair->first->next->text);
    }
    content->player_is_worn = bt_json_field(top, "player_is_worn") != NULL;
    int species = 0;
    BT_EACH_JSON (creature, bt_json_field(top, "creatures")) {
        if (species > MAX_SPECIES * KIND_COUNT ||
            !read_creature(content, species++, creature, save, reader))
            return false;
    }
    return true;
}
