#include "game/tools/judge.h"

#include <string.h>

typedef struct {
    char *path; // with links resolved, so that one file has one name
    char *shown_path;
    int line, column;
    char *title;
    bool is_on, can_succeed, has_run, has_succeeded;
} Spot;

struct Coverage {
    Listener listener;
    BT_LIST(Spot) spots;
    BT_LIST(int *) spots_by_species; // for each species and node, its index in `spots`
};

Coverage *coverage_create(void)
{
    return bt_allocate(1, sizeof(Coverage));
}

static int spot_for(Coverage *coverage, const BtTree *tree, BtNodeId node, const char *real_path)
{
    const BtPosition where = bt_node_position(tree, node);
    for (int i = 0; i < coverage->spots.count; i++) {
        const Spot *spot = &coverage->spots.items[i];
        if (spot->line == where.line && spot->column == where.column &&
            strcmp(spot->path, real_path) == 0)
            return i;
    }

    *BT_PUSH(coverage->spots) = (Spot){bt_duplicate_text(real_path), bt_duplicate_text(where.path),
                                       where.line, where.column, .title = bt_node_text(tree, node)};
    return coverage->spots.count - 1;
}

static int *spots_of(Coverage *coverage, const BtTree *tree)
{
    int *spots = bt_allocate(bt_tree_node_count(tree), sizeof *spots);
    BtOutlook *outcomes = bt_tree_outcomes(tree);
    for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++) {
        const char *path = bt_node_position(tree, node).path;
        char *real_path = realpath(path, NULL);
        spots[node] = spot_for(coverage, tree, node, real_path ? real_path : path);
        coverage->spots.items[spots[node]].can_succeed |= (outcomes[node] & BT_MAY_SUCCEED) != 0;
        coverage->spots.items[spots[node]].is_on |= !bt_node_is_off(tree, node);
        free(real_path);
    }
    free(outcomes);
    return spots;
}

static void count_turn_report(void *context, World *world, Actor *actor,
                              const ActorHistory *history, TurnReport report)
{
    Coverage *coverage = context;
    const BtTree *tree = species_of(world, actor)->tree;
    if (!coverage->spots_by_species.items[actor->species]) // the species has no tree file
        return;
    const bool has_ticked = report.has_thought || (tree && bt_has_root_services(tree));
    for (BtNodeId node = 0; has_ticked && node < bt_tree_node_count(tree); node++) {
        const BtReport node_report = bt_trace_report(history->trace, node);
        Spot *spot = &coverage->spots.items[coverage->spots_by_species.items[actor->species][node]];
        spot->has_run |= node_report.is_start || bt_event_is_result(node_report.event);
        spot->has_succeeded |= node_report.event == BT_EVENT_SUCCEEDED;
    }
    // Also scan the trace's records. If the tree was ticked twice before the actor acted, the
    // second tick may have overwritten a node's report of success.
    int count = 0;
    const BtRecord *records = report.has_thought ? bt_trace_records(history->trace, &count) : NULL;
    for (int i = 0; i < count; i++)
        coverage->spots.items[coverage->spots_by_species.items[actor->species][records[i].node]]
            .has_succeeded |= records[i].event == BT_EVENT_SUCCEEDED;
}

static void forget_game(Coverage *coverage)
{
    while (coverage->spots_by_species.count > 0)
        free(coverage->spots_by_species.items[--coverage->spots_by_species.count]);
}

void coverage_watch(Coverage *coverage, const Game *game)
{
    if (!coverage)
        return;
    forget_game(coverage);
    const Cast *cast = game_world(game)->cast;
    for (int i = 0; i < cast->count; i++) {
        int *spots = cast->species[i]->tree ? spots_of(coverage, cast->species[i]->tree) : NULL;
        *BT_PUSH(coverage->spots_by_species) = spots;
    }
    coverage->listener = (Listener){coverage, .after_turn = count_turn_report};
}

const Listener *coverage_listener(const Coverage *coverage)
{
    return coverage ? &coverage->listener : NULL;
}

void coverage_export(const Coverage *coverage, BtText *out)
{
    for (int i = 0; coverage && i < coverage->spots.count; i++) {
        const Spot *spot = &coverage->spots.items[i];
        bt_text_add(out, spot->has_succeeded ? "S" : spot->has_run ? "R" : "-");
    }
}

const char *coverage_import(Coverage *coverage, const char *bytes)
{
    for (int i = 0; coverage && i < coverage->spots.count; i++, bytes++) {
        coverage->spots.items[i].has_run |= *bytes != '-';
        coverage->spots.items[i].has_succeeded |= *bytes == 'S';
    }
    return bytes;
}

static int by_place(const void *raw_a, const void *raw_b)
{
    const Spot *a = raw_a;
    const Spot *b = raw_b;
    const int order = strcmp(a->path, b->path);
    return order != 0 ? order : a->line != b->line ? a->line - b->line : a->column - b->column;
}

char *coverage_finish(Coverage *coverage)
{
    BtText out = {0};
    if (coverage->spots.count > 0)
        qsort(coverage->spots.items, (size_t)coverage->spots.count, sizeof(Spot), by_place);
    int count = 0;
    int reached = 0;
    for (int i = 0; i < coverage->spots.count; i++) {
        Spot *spot = &coverage->spots.items[i];
        reached += spot->has_run;
        count += spot->is_on;
        if (spot->is_on && (!spot->has_run || (spot->can_succeed && !spot->has_succeeded)))
            bt_text_add_line(&out, "%s:%d:%d: \"%s\" never %s", spot->shown_path, spot->line,
                             spot->column, spot->title, spot->has_run ? "succeeded" : "ran");
        free(spot->path);
        free(spot->shown_path);
        free(spot->title);
    }
    bt_text_add_line(&out, "Coverage: %d%%; %d of %d nodes ran.",
                     count > 0 ? reached * 100 / count : 0, reached, count);
    forget_game(coverage);
    free(coverage->spots_by_species.items);
    free(coverage->spots.items);
    free(coverage);
    return bt_text_take(&out);
}
