/* Frees old versions of trees. Each edit loads a new version, and the old ones count against the
 * history's memory budget. */
#include "game/session/game.h"

#include "game/timeline/timeline.h"

enum {
    SHARE_OF_BUDGET = 4,
};

typedef BT_LIST(const BtTree *) Trees;

static bool is_among(const Trees *trees, const BtTree *tree)
{
    for (int i = 0; i < trees->count; i++) {
        if (trees->items[i] == tree)
            return true;
    }
    return false;
}

static void add_trees(Trees *trees, const Species *const *species, int count)
{
    for (int i = 0; i < count; i++) {
        if (!is_among(trees, species[i]->tree))
            *BT_PUSH(*trees) = species[i]->tree;
    }
}

static void add_reloaded_trees(Trees *trees, const Inputs *inputs)
{
    for (int i = 0; i < inputs->count; i++) {
        const Input *input = &inputs->items[i];
        if (input->kind == INPUT_RELOAD)
            add_trees(trees, input->cast->species, input->cast->count);
    }
}

static void add_trees_of_the_past(Trees *trees, const Timeline *timeline)
{
    const Cast *first = timeline->keyframes.items[0].world->cast;
    add_trees(trees, first->species, first->count);
    add_reloaded_trees(trees, &timeline->inputs);
}

static size_t size_of_others(const ContentStore *content, const Trees *trees)
{
    size_t size = 0;
    for (int i = 0; i < content->trees.count; i++) {
        const BtTree *tree = content->trees.items[i].tree;
        if (tree && !is_among(trees, tree))
            size += bt_tree_size(tree);
    }
    return size;
}

static void drop_others(ContentStore *content, const Trees *trees)
{
    for (int i = 0; i < content->trees.count; i++) {
        if (!is_among(trees, content->trees.items[i].tree))
            loaded_tree_release(&content->trees.items[i]);
    }
}

void game_drop_old_versions(Game *game, const BtTree *held)
{
    ContentStore *content = game->content;
    Timeline *timeline = game->timeline;
    if (timeline->budget == 0 || game->versions_weighed == content->trees.count)
        return;
    game->versions_weighed = content->trees.count;

    Trees latest = {0};
    *BT_PUSH(latest) = content->trees.items[0].tree;
    add_trees(&latest, content->latest.items, content->latest.count);
    if (size_of_others(content, &latest) > timeline->budget / SHARE_OF_BUDGET) {
        timeline_merge_reloads(timeline);
        Trees needed = {0};
        *BT_PUSH(needed) = held;
        for (int i = 0; i < latest.count; i++)
            *BT_PUSH(needed) = latest.items[i];
        add_trees_of_the_past(&needed, timeline);
        drop_others(content, &needed);
        free(needed.items);
    }
    timeline->old_trees_size = size_of_others(content, &latest);
    free(latest.items);
}
