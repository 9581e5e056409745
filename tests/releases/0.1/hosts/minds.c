/* Saves a mind after a number of ticks, or goes on from a saved one.
 *
 *     minds TREE TICKS        prints the saved mind
 *     minds TREE TICKS MIND   loads it as of that tick, and prints what twenty more do */
#include <bestiary/ai.h>

#include <stdio.h>
#include <stdlib.h>

static void give(const BtAgent *agent, const char *key, BtValue value)
{
    bt_board_set(agent, bt_tree_find_key(agent->tree, key), value);
}

static void tick_and_tell(BtAgent *agent)
{
    agent->turn++;
    printf("%d: %d", agent->turn, (int)bt_tick(agent).status);
    for (BtNodeId node = 0; node < bt_tree_node_count(agent->tree); node++)
        putchar(bt_is_detached(agent, node) ? '-' : bt_is_running(agent, node) ? '>' : '.');
    for (BtKey key = 1; key <= bt_tree_key_count(agent->tree); key++) {
        const BtBelief belief = bt_board_get(agent, key);
        if (belief.value.kind == BT_NUMBER)
            printf(" %s=%.17g@%d", bt_key_name(agent->tree, key), belief.value.number, belief.turn);
        else if (belief.value.kind != BT_UNSET)
            printf(" %s:%d(%d,%d)@%d", bt_key_name(agent->tree, key), (int)belief.value.kind,
                   belief.value.place.x, belief.value.place.y, belief.turn);
    }
    putchar('\n');
}

static void live_and_save(BtAgent *agent, int ticks)
{
    give(agent, "friend", bt_entity(77, (BtPlace){-3, 9}, 1));
    while (agent->turn < ticks) {
        agent->turn++;
        bt_tick(agent);
    }
    char *saved = bt_mind_save(agent);
    puts(saved);
    free(saved);
}

int main(int argc, char **argv)
{
    BtRegistry *registry = bt_registry_create();
    BtDiagnostics *problems = bt_diagnostics_create();
    BtTree *tree = argc > 2 ? bt_tree_load(registry, argv[1], problems) : NULL;
    if (!tree)
        abort();
    BtAgent agent = {.tree = tree, .mind = bt_mind_create(tree, 5)};
    const int ticks = (int)strtol(argv[2], NULL, 10);
    if (argc == 3) {
        live_and_save(&agent, ticks);
    } else if (bt_mind_load(registry, &agent, argv[3], problems)) {
        for (agent.turn = ticks; agent.turn < ticks + 20;)
            tick_and_tell(&agent);
    } else {
        puts(bt_diagnostics_get(problems, 0)->text);
    }
    free(agent.mind);
    bt_tree_destroy(tree);
    bt_diagnostics_destroy(problems);
    bt_registry_destroy(registry);
    return EXIT_SUCCESS;
}
