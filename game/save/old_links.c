/* Works out which stored file each `extends` or subtree name refers to, because saves of versions 1
 * and 2 do not record these links. */
#include "game/save/parts.h"

#include <stdlib.h>
#include <string.h>

/* Collects each file name in `json`, with the path that it would have in the folder of `from`. */
static void gather_requests(Links *requests, const char *from, const BtJson *json)
{
    if (json->text && json->name &&
        (bt_same_word(json->name, "extends") || bt_same_word(json->name, "file"))) {
        char *beside = bt_path_beside(from, json->text);
        links_set(requests, from, json->text, beside);
        free(beside);
    }
    BT_EACH_JSON (item, json)
        gather_requests(requests, from, item);
}

/* Returns -1 if `paths` does not contain `path`. */
static int index_of(const Paths *paths, const char *path)
{
    int index = paths->count - 1;
    while (index >= 0 && strcmp(paths->items[index], path) != 0)
        index--;
    return index;
}

static bool was_found_beside(const Links *requests, const char *path)
{
    for (int i = 0; i < requests->count; i++) {
        const Link *request = &requests->items[i];
        if (strcmp(request->path, path) == 0 && strcmp(request->from, path) != 0)
            return true;
    }
    return false;
}

/* Returns the index of the file that `request` refers to, or -1. `old_paths` is in the order in
 * which the files were first requested. */
static int file_meant_by(const Link *request, const Links *requests, const Paths *old_paths)
{
    const int from = index_of(old_paths, request->from);
    const int beside = index_of(old_paths, request->path);
    if (beside >= 0 && beside != from)
        return beside;
    int last = -1;
    for (int file = 1; file < old_paths->count; file++) {
        const char *path = old_paths->items[file];
        if (file == from || strcmp(bt_path_name(path), bt_path_name(request->path)) != 0)
            continue;
        if (file > from && !was_found_beside(requests, path))
            return file;
        last = file;
    }
    return last;
}

void infer_old_links(const BtJson *files, const Paths *paths, Links *links)
{
    Paths old_paths = {0};
    Links requests = {0};
    BT_EACH_JSON (file, files) {
        paths_add(&old_paths, bt_json_text(file, "path"));
        BtDocument *document = bt_document_parse_quietly(bt_json_text(file, "text"));
        if (document)
            gather_requests(&requests, bt_json_text(file, "path"), document->root);
        bt_document_destroy(document);
    }
    for (int i = 0; i < requests.count; i++) {
        const Link *request = &requests.items[i];
        const int file = file_meant_by(request, &requests, &old_paths);
        if (file >= 0)
            links_set(links, paths->items[index_of(&old_paths, request->from)], request->name,
                      paths->items[file]);
    }
    links_release(&requests);
    paths_release(&old_paths);
}
