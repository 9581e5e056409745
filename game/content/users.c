/* Finds the creatures that use a file, and tests whether they would load with a new text. It does
 * not change the running game. */
#include "game/content/store.h"

#include "ai/base/file.h"
#include "ai/base/text.h"
#include "game/files/folders.h"

static bool is_made_from(const BtTree *tree, const char *path)
{
    for (int file = 0; tree && file < bt_tree_file_count(tree); file++) {
        if (is_same_file(bt_tree_file_path(tree, file), path))
            return true;
    }
    return false;
}

static void add_users(Paths *users, const ContentStore *store, const char *path)
{
    for (int i = 0; i < store->latest.count; i++) {
        const BtTree *tree = store->latest.items[i]->tree;
        if (is_made_from(tree, path) && !paths_contain_file(users, bt_tree_file_path(tree, 0)))
            paths_add(users, bt_tree_file_path(tree, 0));
    }
}

Paths users_of_file(const ContentStore *content, const char *path)
{
    ContentStore *store = content_create(mounts_duplicate(&content->mounts));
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
            return is_same_file(user, path)
                       ? bt_duplicate_text(problem->message)
                       : bt_format("for %s, %s", bt_path_name(user), problem->message);
    }
    return NULL;
}

char *problem_with_text(const ContentStore *content, const Paths *users, const char *path,
                        const char *text)
{
    ContentStore *store = content_create(mounts_duplicate(&content->mounts));
    mounts_set_buffer(&store->mounts, path, text, 0);
    char *problem = NULL;
    for (int i = 0; i < users->count && !problem; i++) {
        const char *user = users->items[i];

        BtDiagnostics *problems = bt_diagnostics_create();
        content_load(store, NO_SPECIES, user, problems);
        problem = first_error(problems, user, path);
        bt_diagnostics_destroy(problems);
    }
    content_destroy(store);
    return problem;
}
