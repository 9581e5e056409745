#include "game/ui/debugger/clipboard.h"

#include "ai/base/json.h"
#include "ai/base/json_writer.h"
#include "ai/base/text.h"
#include "game/files/folders.h"

#include <bestiary/tools.h>

#include <stdlib.h>
#include <string.h>

void clipboard_copy(Clipboard *clipboard, const BtTree *tree, BtNodeId node)
{
    clipboard_release(clipboard);
    *clipboard = (Clipboard){bt_node_copy(tree, node), bt_node_copy_keys(tree, node),
                             bt_duplicate_text(bt_node_position(tree, node).path)};
}

void clipboard_release(Clipboard *clipboard)
{
    free(clipboard->text);
    free(clipboard->keys);
    free(clipboard->path);
    *clipboard = (Clipboard){0};
}

typedef struct {
    const Mounts *mounts;
    const char *from, *to; // the paths of the source and destination files
    const char *rest;      // the part of the text that has not been copied yet
    BtText text;
} Pasting;

static bool means_file(const Pasting *pasting, const char *name, const char *file)
{
    char *meant = lookup_file(pasting->mounts, NULL, pasting->to, name);
    const bool is_same = is_same_file(meant, file);
    free(meant);
    return is_same;
}

/* Returns the name by which the destination file can refer to `file`. This is the shortest suffix
 * of the path that resolves to `file`, or else the relative path. Caller frees. */
static char *name_for(const Pasting *pasting, const char *file)
{
    for (const char *ending = file + strlen(file); ending-- > file;) {
        if ((ending == file || ending[-1] == '/') && *ending != '/' &&
            means_file(pasting, ending, file))
            return bt_duplicate_text(ending);
    }
    char *folder = path_folder(pasting->to);
    char *name = path_relative(folder, file);
    free(folder);
    return name;
}

static void rename_file(Pasting *pasting, const BtJson *field)
{
    char *file = lookup_file(pasting->mounts, NULL, pasting->from, field->text);
    if (file_exists(file) && !means_file(pasting, field->text, file)) {
        char *name = name_for(pasting, file);
        bt_text_add_part(&pasting->text, pasting->rest, (int)(field->source - pasting->rest));
        bt_text_add_owned(&pasting->text, bt_json_quote(name));
        pasting->rest = field->source + field->source_length;
        free(name);
    }
    free(file);
}

static void rename_files(Pasting *pasting, const BtJson *json)
{
    BT_EACH_JSON (item, json) {
        if (item->text && item->name && strcmp(item->name, "file") == 0)
            rename_file(pasting, item);
        rename_files(pasting, item);
    }
}

char *clipboard_text_for(const Clipboard *clipboard, const Mounts *mounts, const char *path)
{
    BtDocument *document = bt_document_parse_quietly(clipboard->text);
    if (!document)
        return bt_duplicate_text(clipboard->text);
    Pasting pasting = {mounts, clipboard->path, path, .rest = document->text};
    rename_files(&pasting, document->root);
    bt_text_add(&pasting.text, pasting.rest);
    bt_document_destroy(document);
    return bt_text_take(&pasting.text);
}
