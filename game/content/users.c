#include "game/content/users.h"

#include "ai/base/file.h"
#include "ai/base/text.h"
#include "game/content/loading.h"
#include "game/files/folders.h"

#include <stdlib.h>
#include <string.h>

/* An empty store that reads files as that one does. */
static ContentStore *store_like(const ContentStore *content)
{
    ContentStore *store = content_create(NULL, NULL);
    paths_release(&store->folders);
    for (int i = 0; i < content->folders.count; i++)
        paths_add(&store->folders, content->folders.items[i]);
    for (int i = 0; i < content->named_files.count; i++)
        paths_add(&store->named_files, content->named_files.items[i]);
    for (int i = 0; i < content->far_files.count; i++)
        *BT_PUSH(store->far_files) = content->far_files.items[i];
    for (int i = 0; i < content->stand_ins.count; i++)
        content_stand_in(store, content->stand_ins.items[i].path, content->stand_ins.items[i].text,
                         0);
    store->chosen_folders = content->chosen_folders;
    if (content->copies.folder)
        store->copies = (LessonCopies){bt_duplicate_text(content->copies.map_path),
                                       bt_duplicate_text(content->copies.folder)};
    return store;
}

static bool is_same(const char *a, const char *b)
{
    return strcmp(a, b) == 0 || is_same_file(a, b);
}

/* The path by which the tree knows that file, or NULL. */
static const char *path_in(const BtTree *tree, const char *path)
{
    for (int file = 0; tree && file < bt_tree_file_count(tree); file++) {
        if (is_same(bt_tree_file_path(tree, file), path))
            return bt_tree_file_path(tree, file);
    }
    return NULL;
}

static void add_users(Paths *users, const ContentStore *store, const char *path)
{
    for (int i = 0; i < store->latest.count; i++) {
        const BtTree *tree = store->latest.items[i]->tree;
        bool is_new = path_in(tree, path) != NULL;
        for (int known = 0; is_new && known < users->count; known++)
            is_new = !is_same(users->items[known], bt_tree_file_path(tree, 0));
        if (is_new)
            paths_add(users, bt_tree_file_path(tree, 0));
    }
}

Paths users_of_file(const ContentStore *content, const char *path)
{
    ContentStore *store = store_like(content);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        BtDiagnostics *ignored = bt_diagnostics_create();
        content_need_all(store, kind, ignored);
        bt_diagnostics_destroy(ignored);
    }
    Paths users = {0};
    add_users(&users, content, path);
    add_users(&users, store, path);
    content_destroy(store);
    return users;
}

static char *first_error(const BtDiagnostics *problems, const char *user, const char *path)
{
    for (int i = 0; i < bt_diagnostics_count(problems); i++) {
        const BtDiagnostic *problem = bt_diagnostics_get(problems, i);
        if (problem->severity == BT_ERROR)
            return is_same(user, path)
                       ? bt_duplicate_text(problem->message)
                       : bt_format("for %s, %s", bt_path_name(user), problem->message);
    }
    return NULL;
}

/* A user may know the file by another path. */
static const char *alias_for(ContentStore *store, const char *user, const char *path)
{
    BtDiagnostics *ignored = bt_diagnostics_create();
    const Species *old = load_species(store, NULL, NO_SPECIES, user, ignored);
    bt_diagnostics_destroy(ignored);
    return old && path_in(old->tree, path) ? path_in(old->tree, path) : path;
}

char *problem_with_text(const ContentStore *content, const Paths *users, const char *path,
                        const char *text)
{
    ContentStore *store = store_like(content);
    char *problem = NULL;
    for (int i = 0; i < users->count && !problem; i++) {
        const char *user = users->items[i];
        content_stand_in(store, is_same(user, path) ? user : alias_for(store, user, path), text, 0);
        BtDiagnostics *problems = bt_diagnostics_create();
        content_load(store, NO_SPECIES, user, problems);
        problem = first_error(problems, user, path);
        bt_diagnostics_destroy(problems);
    }
    content_destroy(store);
    return problem;
}
