/* A host reloads edited trees with one call in each frame. */
#include "tests/support/testing.h"

#include <bestiary/ai.h>

typedef struct {
    int before;
    BtAgent agent;
} Critter;

typedef struct {
    BtWatcher *watcher;
    BtDiagnostics *problems;
    Critter critters[2];
} Host;

static void write_part(int number)
{
    scratch_json("part.json",
                 text_of("{`root`: {`type`: `set`, `key`: `n`, `value`: `n + %d`}}", number));
}

/* Returns how many agents were moved. */
static int pass_frames(Host *host, int frames)
{
    int moved = 0;
    for (int i = 0; i < frames; i++)
        moved += bt_watcher_update(host->watcher, &host->critters[0].agent, 2, sizeof(Critter),
                                   host->problems);
    return moved;
}

static double tick(Critter *critter)
{
    critter->agent.turn++;
    bt_tick(&critter->agent);
    return bt_board_get(&critter->agent, bt_tree_find_key(critter->agent.tree, "n")).value.number;
}

static void an_edit_reaches_every_agent_and_a_broken_one_none(void **state)
{
    BtRegistry *registry = bt_registry_create();
    Host host = {bt_watcher_create(registry, NULL), bt_diagnostics_create()};
    write_part(1);
    const char *path = scratch_json(
        "top.json", "{`blackboard`: {`n`: 0}, `root`: {`type`: `subtree`, `file`: `part.json`}}");
    const BtTree *tree = bt_watcher_tree(host.watcher, path, host.problems);
    for (int i = 0; i < 2; i++)
        host.critters[i].agent =
            (BtAgent){tree, bt_mind_create(tree, 1), .trace = i ? bt_trace_create(tree) : NULL};
    assert_int_equal(pass_frames(&host, 3), 0);
    assert_true(tick(&host.critters[1]) == 1);

    write_part(10);
    assert_int_equal(pass_frames(&host, 1), 0); // the editor may be halfway through saving
    assert_int_equal(pass_frames(&host, 3), 2);
    assert_true(tick(&host.critters[0]) == 10 && tick(&host.critters[1]) == 11);
    assert_ptr_equal(bt_watcher_tree(host.watcher, path, host.problems),
                     host.critters[0].agent.tree);

    scratch_json("part.json", "{`root`: {`type`: `subtree`, `file`: `later.json`}}");
    assert_int_equal(pass_frames(&host, 5), 0);
    assert_int_equal(bt_diagnostics_errors(host.problems), 1);
    assert_true(bt_watcher_has_errors(host.watcher) && tick(&host.critters[0]) == 20);
    scratch_json("later.json", "{`root`: {`type`: `set`, `key`: `n`, `value`: 7}}");
    assert_int_equal(pass_frames(&host, 5), 2);
    assert_true(!bt_watcher_has_errors(host.watcher) && tick(&host.critters[0]) == 7);

    for (int i = 0; i < 2; i++) {
        free(host.critters[i].agent.mind);
        bt_trace_destroy(host.critters[i].agent.trace);
    }
    bt_diagnostics_destroy(host.problems);
    bt_watcher_destroy(host.watcher);
    bt_registry_destroy(registry);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_reaches_every_agent_and_a_broken_one_none),
    };
    return RUN_TESTS(tests);
}
