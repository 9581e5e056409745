#include "game/lsp/workspace.h"

#include "game/content/file_kinds.h"
#include "game/files/folders.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NESTED_FILES = 32,
    MOST_FOLDERS = 1000, // an editor may be opened on a whole home folder
};

void workspace_release(Workspace *workspace)
{
    for (int i = 0; i < workspace->files.count; i++)
        source_file_destroy(workspace->files.items[i]);
    free(workspace->files.items);
    links_release(&workspace->links);
}

static SourceFile *read_file(Workspace *workspace, const char *path)
{
    const Mount *buffer = mounts_buffer(workspace->unsaved, path);
    char *text =
        buffer ? bt_duplicate_text(buffer->text) : bt_file_read(path, MAX_MAP_MEBIBYTES).bytes;
    SourceFile *file = source_file_create(path, text ? text : bt_duplicate_text(""));
    *BT_PUSH(workspace->files) = file; // add it before indexing, since it may refer to itself
    if (++workspace->depth <= MOST_NESTED_FILES)
        index_file(workspace, file);
    workspace->depth--;
    return file;
}

static const SourceFile *file_already_read(const Workspace *workspace, const char *path)
{
    for (int i = 0; i < workspace->files.count; i++) {
        if (strcmp(workspace->files.items[i]->path, path) == 0)
            return workspace->files.items[i];
    }
    return NULL;
}

const SourceFile *workspace_file(Workspace *workspace, const char *path)
{
    const SourceFile *file = file_already_read(workspace, path);
    if (file)
        return file;
    char *real = path_real(path);
    file = file_already_read(workspace, real);
    file = file ? file : read_file(workspace, real);
    free(real);
    return file;
}

const SourceFile *workspace_find(Workspace *workspace, const SourceFile *from, BtContent content,
                                 const char *name)
{
    char *request = bt_format("%d %s", content, name);
    if (!links_find(&workspace->links, from->path, request)) {
        char *path = content == BT_CONTENT_FILE
                         ? lookup_file(&from->mounts, NULL, from->path, name)
                         : find_file_of_kind(&from->mounts, kind_of_content(content), name);
        links_set(&workspace->links, from->path, request, path ? path : "");
        free(path);
    }
    const char *path = links_find(&workspace->links, from->path, request);
    free(request);
    const SourceFile *file = *path ? workspace_file(workspace, path) : NULL;
    return file && *file->text ? file : NULL;
}

static const SourceFile *declarer_of_parameter(Workspace *workspace, const SourceFile *file,
                                               const char *name)
{
    SourceFiles lineage = {0};
    add_with_bases(workspace, &lineage, file);
    // Use the furthest base file that declares the parameter, since a file that extends it only
    // changes the default.
    for (int i = 0; i < lineage.count; i++)
        find_definition(&(SourceFiles){&lineage.items[i], 1}, BT_CONTENT_PARAMETER, name, &file);
    free(lineage.items);
    return file;
}

const SourceFile *target_of(Workspace *workspace, const SourceFile *file,
                            const Occurrence *occurrence)
{
    const BtContent content = occurrence->content;
    if (content == BT_CONTENT_FILE || kind_of_content(content) != KIND_COUNT)
        return workspace_find(workspace, file, content, occurrence->name);
    if (content != BT_CONTENT_PARAMETER)
        return NULL;
    if (occurrence->file_name)
        file = workspace_find(workspace, file, BT_CONTENT_FILE, occurrence->file_name);
    return declarer_of_parameter(workspace, file, occurrence->name);
}

/* --- The files of one tree */

bool files_contain(const SourceFiles *files, const SourceFile *file)
{
    for (int i = 0; i < files->count; i++) {
        if (files->items[i] == file)
            return true;
    }
    return false;
}

static void add_new(SourceFiles *files, const SourceFile *file)
{
    if (file && !files_contain(files, file))
        *BT_PUSH(*files) = file;
}

void add_with_bases(Workspace *workspace, SourceFiles *files, const SourceFile *file)
{
    while (file && !files_contain(files, file)) {
        *BT_PUSH(*files) = file;
        const char *base = bt_json_text(file->root, "extends");
        file = *base ? workspace_find(workspace, file, BT_CONTENT_FILE, base) : NULL;
    }
}

void add_with_subtrees(Workspace *workspace, SourceFiles *files, const SourceFile *file)
{
    int next = files->count;
    for (add_new(files, file); next < files->count; next++) {
        const SourceFile *user = files->items[next];
        EACH_OCCURRENCE(occurrence, user)
        {
            if (occurrence->content == BT_CONTENT_FILE)
                add_new(files, target_of(workspace, user, occurrence));
        }
    }
}

SourceFiles files_of_subjects(Workspace *workspace, const SourceFile *file, const Paths *subjects)
{
    SourceFiles files = {0};
    add_new(&files, subjects ? NULL : file);
    for (int i = 0; subjects && i < subjects->count; i++) {
        const SourceFile *creature =
            workspace_find(workspace, file, CONTENT_CREATURE, subjects->items[i]);
        add_new(&files, creature
                            ? creature
                            : workspace_find(workspace, file, CONTENT_OBJECT, subjects->items[i]));
    }
    return files;
}

const Occurrence *find_definition(const SourceFiles *files, BtContent content, const char *name,
                                  const SourceFile **where)
{
    for (int i = 0; i < files->count; i++) {
        EACH_OCCURRENCE(occurrence, files->items[i])
        {
            if (occurrence->is_definition && occurrence->content == content &&
                strcmp(occurrence->name, name) == 0) {
                *where = files->items[i];
                return occurrence;
            }
        }
    }
    return NULL;
}

/* --- The files of a project */

static bool has_subfolder(const char *folder, const char *name)
{
    char *path = path_join(folder, name);
    const bool has_it = is_folder(path);
    free(path);
    return has_it;
}

/* The nearest folder above the file that has trees/ or maps/. Failing that, the file's own folder.
 * Caller frees. */
static char *project_folder(const char *path)
{
    static const char *const above[] = {"..", "../..", "../../.."};
    for (int i = 0; i < BT_COUNT(above); i++) {
        char *folder = bt_path_beside(path, above[i]);
        if (has_subfolder(folder, "trees") || has_subfolder(folder, "maps"))
            return folder;
        free(folder);
    }
    char *own = path_folder(path);
    if (!has_ending(own, "/lib/") && !has_ending(own, "/" THINGS_FOLDER "/"))
        return own;
    free(own);
    return bt_path_beside(path, "..");
}

static void add_folder(Paths *folders, const char *folder)
{
    char *real = path_real(folder);
    if (folders->count < MOST_FOLDERS && !has_ending(real, "/node_modules"))
        paths_add_new(folders, real);
    free(real);
}

SourceFiles project_files(Workspace *workspace, const SourceFile *file, const char *root)
{
    Paths folders = {0};
    char *nearby = project_folder(file->path);
    add_folder(&folders, nearby);
    free(nearby);
    if (root && path_within(file->path, root))
        add_folder(&folders, root);

    Paths paths = {0};
    for (int i = 0; i < folders.count; i++) {
        list_json_files(&paths, folders.items[i], false);
        Paths subfolders = list_subfolders(folders.items[i]);
        for (int j = 0; j < subfolders.count; j++)
            add_folder(&folders, subfolders.items[j]);
        paths_release(&subfolders);
    }
    EACH_MOUNT (buffer, workspace->unsaved)
        paths_add(&paths, buffer->path);

    SourceFiles files = {0};
    for (int i = 0; i < paths.count; i++) {
        const SourceFile *found = workspace_file(workspace, paths.items[i]);
        add_new(&files, found->kind == SOURCE_FOREIGN ? NULL : found);
    }
    paths_release(&paths);
    paths_release(&folders);
    return files;
}
