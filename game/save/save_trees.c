#include "game/save/save_trees.h"

#include "ai/base/file.h"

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

static void write_file(cJSON *json, const Game *game, const BtTree *tree, int file)
{
    const char *path = bt_tree_file_path(tree, file);
    char *absolute = path_absolute(path);
    bt_save_text(json, "path", absolute);
    bt_save_text(json, "text", bt_tree_file_text(tree, file));
    free(absolute);

    const char *stand_in = content_stand_in_for(game->content, path);
    uint64_t on_disk = 0;
    if (!stand_in || !reloader_last_loaded(&game->reloader, path, &on_disk))
        return;
    bt_save_item(json, "on_disk", bt_save_bits(on_disk));
    if (strcmp(stand_in, bt_tree_file_text(tree, file)) != 0) // the past is in view
        bt_save_text(json, "on_trial", stand_in);
}

void save_write_trees(cJSON *save, const Game *game, const char *save_path)
{
    cJSON *folders = bt_save_item(save, "folders", cJSON_CreateObject());
    for (Anchor anchor = 0; anchor < ANCHOR_COUNT; anchor++) {
        char *folder = anchor_folder(anchor, save_path);
        bt_save_text(folders, anchor_names[anchor], folder);
        free(folder);
    }
    const ContentStore *content = game->content;
    if (content->copies.map_path)
        bt_save_text(save, "lesson", content->copies.map_path);

    const Cast *cast = game_world(game)->cast;
    cJSON *creatures = bt_save_item(save, "creatures", cJSON_CreateArray());
    for (int species = 0; species < cast->count; species++) {
        const BtTree *tree = cast->species[species]->tree;
        cJSON *creature = bt_save_item(creatures, NULL, cJSON_CreateObject());
        cJSON *files = bt_save_item(creature, "files", cJSON_CreateArray());
        for (int file = 0; tree && file < bt_tree_file_count(tree); file++)
            write_file(bt_save_item(files, NULL, cJSON_CreateObject()), game, tree, file);
    }
    cJSON *feuds = bt_save_item(save, "feuds", cJSON_CreateArray());
    for (int i = 0; i < content->feuds.count; i++) {
        const Feud *feud = &content->feuds.items[i];
        bt_save_item(feuds, NULL,
                     cJSON_CreateStringArray((const char *[]){feud->one, feud->other}, 2));
    }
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

static void resume_watching(Game *game, const char *path, const BtJson *file,
                            const BtReader *reader)
{
    if (bt_json_field(file, "on_disk"))
        reloader_assume_loaded(&game->reloader, path,
                               bt_load_bits(reader, bt_json_field(file, "on_disk")));
    if (bt_json_field(file, "on_trial")) {
        content_stand_in(game->content, path, bt_json_text(file, "on_trial"));
        reloader_mark_changed(&game->reloader, path);
    }
}

static bool read_creature(Game *game, int species, const BtJson *json, const BtDocument *save,
                          const BtReader *reader)
{
    const BtJson *files = bt_json_field(json, "files");
    if (!files || !files->first) {
        if (species != PLAYER_SPECIES)
            bt_error(reader->diagnostics, json->at,
                     "the save is damaged: this creature has no tree");
        return species == PLAYER_SPECIES;
    }
    SavedFiles saved = {0};
    BT_EACH_JSON (file, files)
        *BT_PUSH(saved) =
            (SavedFile){.path = bt_json_text(file, "path"), .text = bt_json_text(file, "text")};
    char *path = find_again(save, bt_json_text(files->first, "path"));
    const bool is_read = content_restore(game->content, species, path, &saved, reader->diagnostics);
    const SavedFile *restored = saved.items;
    BT_EACH_JSON (file, files) {
        if (restored->loaded_as)
            resume_watching(game, restored->loaded_as, file, reader);
        restored++;
    }
    free(path);
    free(saved.items);
    return is_read;
}

bool save_read_trees(Game *game, const BtDocument *save, const BtReader *reader)
{
    const BtJson *top = save->root;
    if (bt_json_field(top, "lesson")) {
        char *lesson = find_again(save, bt_json_text(top, "lesson"));
        content_begin_lesson(game->content, lesson, bt_json_text(top, "title"));
        free(lesson);
    }
    BT_EACH_JSON (pair, bt_json_field(top, "feuds")) {
        if (pair->count == 2 && pair->first->text && pair->first->next->text)
            content_add_feud(game->content, pair->first->text, pair->first->next->text);
    }
    int species = 0;
    BT_EACH_JSON (creature, bt_json_field(top, "creatures")) {
        if (species > MAX_SPECIES || !read_creature(game, species++, creature, save, reader))
            return false;
    }
    return true;
}
