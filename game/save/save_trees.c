#include "game/save/save_trees.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/json.h"
#include "ai/base/stored.h"
#include "game/content/store.h"
#include "game/files/folders.h"
#include "game/files/shipped.h"

#include <string.h>

/* The folders by which a file is found again when things have moved. */
typedef enum {
    ANCHOR_SAVE,
    ANCHOR_WORKING,
    ANCHOR_SHIPPED,
    ANCHOR_COUNT,
} Anchor;

static const char *const anchor_names[ANCHOR_COUNT] = {"save", "working", "shipped"};

static char *anchor_folder(Anchor anchor, const char *save_path)
{
    char *shipped = shipped_path("trees");
    char *folder = path_folder(anchor == ANCHOR_SAVE      ? save_path
                               : anchor == ANCHOR_SHIPPED ? shipped
                                                          : "");
    free(shipped);
    return folder;
}

static void write_file(BtText *save, const ContentStore *content, const BtTree *tree, int file)
{
    char *absolute = path_absolute(bt_tree_file_path(tree, file));
    const char *text = bt_tree_file_text(tree, file);
    const StandIn *stand_in = content_find_stand_in(content, bt_tree_file_path(tree, file));
    bt_put_open(save, NULL, '{');
    bt_put_text(save, "path", absolute);
    bt_put_text(save, "text", text);
    if (stand_in)
        bt_put_bits(save, "on_disk", stand_in->on_disk);
    if (stand_in && strcmp(stand_in->text, text) != 0) // the past is in view
        bt_put_text(save, "on_trial", stand_in->text);
    bt_put_close(save, '}');
    free(absolute);
}

static void write_creature(BtText *save, const ContentStore *content, const BtTree *tree)
{
    bt_put_open(save, NULL, '{');
    bt_put_open(save, "files", '[');
    for (int file = 0; tree && file < bt_tree_file_count(tree); file++)
        write_file(save, content, tree, file);
    bt_put_close(save, ']');
    bt_put_close(save, '}');
}

void save_write_trees(BtText *save, const SavedGame *game, const char *save_path)
{
    bt_put_open(save, "folders", '{');
    for (Anchor anchor = 0; anchor < ANCHOR_COUNT; anchor++) {
        char *folder = anchor_folder(anchor, save_path);
        bt_put_text(save, anchor_names[anchor], folder);
        free(folder);
    }
    bt_put_close(save, '}');
    const ContentStore *content = game->content;
    if (content->copies.map_path)
        bt_put_text(save, "lesson", content->copies.map_path);

    const Cast *cast = game->timeline->world->cast;
    if (cast->species[PLAYER_SPECIES]->is_worn)
        bt_put_json(save, "player_is_worn", "true");
    bt_put_open(save, "creatures", '[');
    for (int species = 0; species < cast->count; species++)
        write_creature(save, content, cast->species[species]->tree);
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

/* Where the file would be if it had moved along with that folder; NULL if it is not there. */
static char *moved_with(Anchor anchor, const BtDocument *save, const char *path)
{
    const char *before = bt_json_text(bt_json_field(save->root, "folders"), anchor_names[anchor]);
    if (!*before)
        return NULL;
    char *now = anchor_folder(anchor, save->path);
    char *way = path_relative(before, path);
    char *moved = bt_path_beside(now, way);
    free(way);
    free(now);
    if (file_exists(moved))
        return moved;
    free(moved);
    return NULL;
}

/* What lies beside the save comes first, so that a copied folder uses its own files. To free. */
static char *find_again(const BtDocument *save, const char *path)
{
    char *found = moved_with(ANCHOR_SAVE, save, path);
    for (Anchor anchor = ANCHOR_WORKING; anchor < ANCHOR_COUNT && !found && !file_exists(path);
         anchor++)
        found = moved_with(anchor, save, path);
    return found ? found : bt_duplicate_text(path);
}

/* So that a value that was being tried outlasts the save, unless its file has been edited since. */
static void resume_trial(ContentStore *content, const char *path, const BtJson *file,
                         const BtReader *reader)
{
    const BtJson *on_disk = bt_json_field(file, "on_disk");
    if (on_disk)
        content_stand_in(content, path,
                         bt_json_text(file, bt_json_field(file, "on_trial") ? "on_trial" : "text"),
                         bt_load_bits(reader, on_disk));
}

static bool read_creature(ContentStore *content, int species, const BtJson *json,
                          const BtDocument *save, const BtReader *reader)
{
    const BtJson *files = bt_json_field(json, "files");
    if (!files || !files->first) {
        if (species != PLAYER_SPECIES)
            bt_error(reader->diagnostics, json->at,
                     "the save is damaged: this creature has no tree");
        return species == PLAYER_SPECIES;
    }
    SavedFiles saved = {0};
    BT_EACH_JSON (file, files) {
        const char *path = bt_json_text(file, "path");
        *BT_PUSH(saved) =
            (SavedFile){path, bt_json_text(file, "text"),
                        .found_at = bt_arena_adopt(&content->arena, find_again(save, path))};
    }
    const bool is_read = content_restore(content, species, &saved, reader->diagnostics);
    const SavedFile *restored = saved.items;
    BT_EACH_JSON (file, files) {
        if (restored->loaded_as)
            resume_trial(content, restored->loaded_as, file, reader);
        restored++;
    }
    free(saved.items);
    return is_read;
}

bool save_read_trees(ContentStore *content, const BtDocument *save, const BtReader *reader)
{
    const BtJson *top = save->root;
    if (bt_json_field(top, "lesson")) {
        char *lesson = find_again(save, bt_json_text(top, "lesson"));
        content_begin_lesson(content, lesson, bt_json_text(top, "title"));
        free(lesson);
    }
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
