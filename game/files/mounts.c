#include "game/files/mounts.h"

#include "game/files/copies.h"
#include "game/files/folders.h"

#include <stdlib.h>
#include <string.h>

static char *full_path_of(MountKind kind, const char *path)
{
    if (kind == MOUNT_BUFFER)
        return path_real(path); // two trees may reach one file by different paths
    char *entry = kind == MOUNT_FILE ? bt_duplicate_text(path) : path_join(path, "");
    char *full_path = path_absolute(entry);
    free(entry);
    return full_path;
}

Mount *mounts_add(Mounts *mounts, MountKind kind, const char *path)
{
    Mount *place = BT_PUSH(mounts->list);
    for (; place > mounts->list.items && place[-1].kind > kind; place--)
        *place = place[-1];
    *place = (Mount){kind, bt_duplicate_text(path), .full_path = full_path_of(kind, path)};
    return place;
}

void mounts_add_overrides(Mounts *mounts, const Paths *overrides)
{
    for (int i = 0; overrides && i < overrides->count; i++)
        mounts_add(mounts, MOUNT_OVERRIDE, overrides->items[i]);
}

static void add_folder_beside(Mounts *mounts, const char *path, const char *name)
{
    char *folder = bt_path_beside(path, name);
    mounts_add(mounts, MOUNT_FOLDER, folder);
    free(folder);
}

static void add_folders_near(Mounts *mounts, const char *path)
{
    add_folder_beside(mounts, path, "");
    add_folder_beside(mounts, path, "../trees");
    add_folder_beside(mounts, path, "../../trees"); // from a subfolder, such as maps/lessons/
}

Mounts mounts_for_map(const Paths *overrides, const char *map_path)
{
    Mounts mounts = {0};
    mounts_add_overrides(&mounts, overrides);
    if (map_path)
        add_folders_near(&mounts, map_path);
    char *shipped = shipped_path("trees");
    mounts_add(&mounts, MOUNT_SHIPPED, shipped);
    free(shipped);
    return mounts;
}

Mounts mounts_for_tree(const Paths *overrides, const char *path)
{
    Mounts mounts = mounts_for_map(overrides, path);
    char *original = original_of_copy(path);
    if (original)
        add_folders_near(&mounts, original);

    // A creature two folders below maps/, as in maps/classics/manor/, belongs to a map one folder
    // up. So also search the trees/ folder that such a map would search.
    char *absolute = path_absolute(original ? original : path);
    char *maps = bt_path_beside(absolute, "../../../maps/");
    if (path_within(absolute, maps))
        add_folder_beside(&mounts, original ? original : path, "../../../trees");
    free(maps);
    free(absolute);
    free(original);
    return mounts;
}

void mounts_add_all(Mounts *mounts, const Mounts *more)
{
    EACH_MOUNT (mount, more) {
        Mount *added = mounts_add(mounts, mount->kind, mount->path);
        added->text = mount->text ? bt_duplicate_text(mount->text) : NULL;
        added->disk_hash = mount->disk_hash;
        added->lesson = mount->lesson ? bt_duplicate_text(mount->lesson) : NULL;
        added->is_map = mount->is_map;
    }
}

Mounts mounts_duplicate(const Mounts *mounts)
{
    Mounts copy = {0};
    mounts_add_all(&copy, mounts);
    for (int i = 0; i < mounts->saved_links.count; i++) {
        const Link *link = &mounts->saved_links.items[i];
        links_set(&copy.saved_links, link->from, link->name, link->path);
    }
    return copy;
}

static void mount_release(const Mount *mount)
{
    free(mount->path);
    free(mount->full_path);
    free(mount->text);
    free(mount->lesson);
}

void mounts_release(Mounts *mounts)
{
    EACH_MOUNT (mount, mounts)
        mount_release(mount);
    free(mounts->list.items);
    links_release(&mounts->saved_links);
    *mounts = (Mounts){0};
}

const Mount *mounts_first(const Mounts *mounts, MountKind kind)
{
    EACH_MOUNT (mount, mounts) {
        if (mount->kind == kind)
            return mount;
    }
    return NULL;
}

bool mount_is_searched(const Mount *mount)
{
    return mount->kind == MOUNT_OVERRIDE || mount->kind == MOUNT_FOLDER ||
           mount->kind == MOUNT_SHIPPED;
}

/* --- Links */

static Link *link_for(const Links *links, const char *from, const char *name)
{
    for (int i = 0; i < links->count; i++) {
        Link *link = &links->items[i];
        if (strcmp(link->name, name) == 0 && strcmp(link->from, from) == 0)
            return link;
    }
    return NULL;
}

void links_set(Links *links, const char *from, const char *name, const char *path)
{
    Link *link = link_for(links, from, name);
    if (!link) {
        link = BT_PUSH(*links);
        *link = (Link){bt_duplicate_text(from), .name = bt_duplicate_text(name)};
    }
    free(link->path);
    link->path = bt_duplicate_text(path);
}

const char *links_find(const Links *links, const char *from, const char *name)
{
    const Link *link = link_for(links, from, name);
    return link ? link->path : NULL;
}

void links_release(Links *links)
{
    for (int i = 0; i < links->count; i++) {
        free(links->items[i].from);
        free(links->items[i].name);
        free(links->items[i].path);
    }
    free(links->items);
    *links = (Links){0};
}

/* --- Buffers */

const Mount *mounts_buffer(const Mounts *mounts, const char *path)
{
    if (mounts->list.count == 0 || mounts->list.items[0].kind != MOUNT_BUFFER)
        return NULL;
    char *full_path = full_path_of(MOUNT_BUFFER, path);
    const Mount *found = NULL;
    EACH_MOUNT (mount, mounts) {
        if (mount->kind == MOUNT_BUFFER &&
            (strcmp(mount->full_path, full_path) == 0 || strcmp(mount->path, path) == 0))
            found = mount;
    }
    free(full_path);
    return found;
}

void mounts_drop_buffer(Mounts *mounts, const char *path)
{
    const Mount *buffer = mounts_buffer(mounts, path);
    if (!buffer)
        return;
    mount_release(buffer);
    mounts->list.count--;
    for (int i = (int)(buffer - mounts->list.items); i < mounts->list.count; i++)
        mounts->list.items[i] = mounts->list.items[i + 1];
}

Mount *mounts_set_buffer(Mounts *mounts, const char *path, const char *text, uint64_t disk_hash)
{
    // Copy both first, since either may belong to the buffer that is being replaced.
    char *own_path = bt_duplicate_text(path);
    char *own_text = bt_duplicate_text(text);
    mounts_drop_buffer(mounts, own_path);
    Mount *buffer = mounts_add(mounts, MOUNT_BUFFER, own_path);
    buffer->text = own_text;
    buffer->disk_hash = disk_hash;
    free(own_path);
    return buffer;
}

/* --- Reading */

char *mounts_copy_path(const Mounts *mounts, const char *path)
{
    const Mount *copies = mounts_first(mounts, MOUNT_COPIES);
    char *own_files = user_path(USER_DATA, FROM_SAVES_FOLDER);
    const bool is_edited_in_place = !copies || path_within(path, own_files);
    free(own_files);
    if (is_edited_in_place)
        return NULL;
    char *name = NULL;
    if (copies->lesson) {
        char *absolute = path_absolute(path);
        name = bt_duplicate_text(absolute + path_shared_length(absolute, copies->lesson));
        free(absolute);
    } else {
        name = shipped_name(path);
    }
    char *copy = name ? path_join(copies->path, name) : NULL;
    free(name);
    return copy;
}

char *mounts_source(const Mounts *mounts, const char *path)
{
    char *copy = mounts_copy_path(mounts, path);
    if (copy && file_exists(copy))
        return copy;
    free(copy);
    return bt_duplicate_text(path);
}

BtFileContent mounts_read(const Mounts *mounts, const char *path)
{
    const Mount *buffer = mounts_buffer(mounts, path);
    if (buffer)
        return (BtFileContent){bt_duplicate_text(buffer->text),
                               .length = (int)strlen(buffer->text)};
    char *source = mounts_source(mounts, path);
    const BtFileContent content = bt_file_read(source, BT_MAX_FILE_MEBIBYTES);
    free(source);
    return content;
}

BtDocument *mounts_parse(const Mounts *mounts, const char *path)
{
    const BtFileContent content = mounts_read(mounts, path);
    BtDocument *document = content.bytes ? bt_document_parse_quietly(content.bytes) : NULL;
    free(content.bytes);
    return document;
}

BtDocument *mounts_load_document(const Mounts *mounts, const char *path, int most_mebibytes,
                                 BtDiagnostics *diagnostics)
{
    const Mount *buffer = mounts_buffer(mounts, path);
    return buffer ? bt_document_parse(path, buffer->text, (int)strlen(buffer->text), diagnostics)
                  : bt_document_load(path, most_mebibytes, diagnostics);
}

bool mounts_has_tree(const Mounts *mounts, const char *path)
{
    const Mount *buffer = mounts_buffer(mounts, path);
    if (buffer)
        return !buffer->is_map;
    char *source = mounts_source(mounts, path);
    const bool has_tree = file_exists(source) && !is_map_file(source);
    free(source);
    return has_tree;
}

void mounts_list_folder(const Mounts *mounts, const char *folder, Paths *files)
{
    list_json_files(files, folder, false);

    char *inside = path_join(folder, "");
    char *copied_folder = mounts_copy_path(mounts, inside);
    Paths copies = {0};
    if (copied_folder)
        list_json_files(&copies, copied_folder, false);
    for (int i = 0; i < copies.count; i++) {
        char *path = path_join(folder, bt_path_name(copies.items[i]));
        paths_add_new(files, path);
        free(path);
    }
    paths_release(&copies);
    free(copied_folder);
    free(inside);
}
