/* Writes every version of every species that a game has used. "creatures" has the latest versions,
 * and "old_versions" the rest. A cast (the set of versions in use at one time) is a list with a
 * number for each species: 0 for the latest version, or else a position in "old_versions", from 1.
 * Each distinct text is in "texts" once. */
#include "game/save/parts.h"

#include "ai/base/json_writer.h"
#include "game/files/folders.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    BtText *save;
    const char *save_path;
    const ContentStore *content;
    BT_LIST(const char *) texts;
    BT_LIST(const Species *) old_versions;
} TreesWriting;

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

static int number_of_text(TreesWriting *writing, const char *text)
{
    for (int i = 0; i < writing->texts.count; i++) {
        if (strcmp(writing->texts.items[i], text) == 0)
            return i;
    }
    *BT_PUSH(writing->texts) = text;
    return writing->texts.count - 1;
}

static void write_file(TreesWriting *writing, const BtTree *tree, int file, bool is_latest)
{
    BtText *save = writing->save;
    const char *path = bt_tree_file_path(tree, file);
    const char *text = bt_tree_file_text(tree, file);
    const Mount *buffer = is_latest ? mounts_buffer(&writing->content->mounts, path) : NULL;
    bt_put_open(save, NULL, '{');
    save_write_place(save, "path", path, writing->save_path);
    bt_put_number(save, "text", number_of_text(writing, text));
    write_links(save, content_links(writing->content, tree), tree, path);
    if (buffer && buffer->disk_hash != text_hash(buffer->text))
        bt_put_bits(save, "on_disk", buffer->disk_hash);
    if (buffer && strcmp(buffer->text, text) != 0) // the creature did not load with the newer text
        bt_put_text(save, "on_trial", buffer->text);
    bt_put_close(save, '}');
}

static void write_versions(TreesWriting *writing, const char *name, const Species *const *versions,
                           int count, bool are_latest)
{
    bt_put_open(writing->save, name, '[');
    for (int i = 0; i < count; i++) {
        const BtTree *tree = versions[i]->tree;
        bt_put_open(writing->save, NULL, '{');
        bt_put_open(writing->save, "files", '[');
        for (int file = 0; tree && file < bt_tree_file_count(tree); file++)
            write_file(writing, tree, file, are_latest);
        bt_put_close(writing->save, ']');
        bt_put_close(writing->save, '}');
    }
    bt_put_close(writing->save, ']');
}

static int number_of_version(TreesWriting *writing, int species, const Species *version)
{
    if (version == writing->content->latest.items[species])
        return 0;
    for (int i = writing->old_versions.count; i > 0; i--) {
        if (writing->old_versions.items[i - 1] == version)
            return i;
    }
    *BT_PUSH(writing->old_versions) = version;
    return writing->old_versions.count;
}

static void write_cast(TreesWriting *writing, const char *name, const Cast *cast)
{
    bt_put_open(writing->save, name, '[');
    for (int species = 0; species < cast->count; species++)
        bt_put_nonzero(writing->save, NULL,
                       number_of_version(writing, species, cast->species[species]));
    bt_put_close(writing->save, ']');
}

static void write_feuds(BtText *save, const ContentStore *content)
{
    bt_put_open(save, "feuds", '[');
    for (int i = 0; i < content->feuds.count; i++) {
        bt_put_open(save, NULL, '[');
        bt_put_text(save, NULL, content->feuds.items[i].one);
        bt_put_text(save, NULL, content->feuds.items[i].other);
        bt_put_close(save, ']');
    }
    bt_put_close(save, ']');
}

void write_trees(BtText *save, const ContentStore *content, const Cast *present, const Casts *casts,
                 const char *save_path)
{
    TreesWriting writing = {save, save_path, .content = content};
    const Mount *copies = mounts_first(&content->mounts, MOUNT_COPIES);
    if (copies && copies->lesson)
        save_write_place(save, "lesson", copies->lesson, save_path);
    else if (!copies)
        bt_put_json(save, "ignores_copies", "true");
    if (content->player_is_worn)
        bt_put_json(save, "player_is_worn", "true");
    write_feuds(save, content);
    write_cast(&writing, "cast", present);
    bt_put_open(save, "casts", '[');
    for (int i = 0; i < casts->count; i++)
        write_cast(&writing, NULL, casts->items[i]);
    bt_put_close(save, ']');
    write_versions(&writing, "creatures", content->latest.items, content->latest.count, true);
    write_versions(&writing, "old_versions", writing.old_versions.items, writing.old_versions.count,
                   false);
    bt_put_open(save, "texts", '[');
    for (int i = 0; i < writing.texts.count; i++)
        bt_put_text(save, NULL, writing.texts.items[i]);
    bt_put_close(save, ']');
    free(writing.texts.items);
    free(writing.old_versions.items);
}
