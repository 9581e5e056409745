/* Every lesson is played up to its repair, which a wrong edit must fail and the right one pass. */
#include "game/session/controls.h"
#include "game/tools/tutor.h"
#include "tests/support/scene.h"

#define WAITS "...................."

/* Of each place where `old` stands. */
typedef struct {
    const char *old, *fresh;
} Edit;

typedef struct {
    const char *map, *keys, *file;
    Edit right, wrong;
    const char *hint; // for the wrong one
} Solution;

static const Solution solutions[] = {
    {"00-a-tree-and-a-tick",
     ".wj",
     "mouse",
     {", `off`: true", ""},
     {"`name`: `doze`", "`name`: `doze`, `off`: true"},
     "never sets off"},
    {"01-the-stone",
     "tlllllltw",
     "guard",
     {"`while`: `noise`", "`while`: `distance(noise) < 4`"},
     {"`while`: `noise`", "`off`: true"},
     "lands beside it"},
    {"02-priority",
     "..llllllllll",
     "rat",
     {"<= 3", "<= 3 and not food"},
     {"<= 3", "<= 0"},
     "still run from you"},
    {"03-repair-the-watchman",
     ".w",
     "watchman",
     {"`name`: `patrol`", "`name`: `patrol`, `while`: `not enemy`"},
     {"`name`: `patrol`", "`name`: `patrol`, `off`: true"},
     "next door"},
    {"04-sequence",
     WAITS,
     "fetcher",
     {"1 },", "1 }, {`type`: `pick_up`},"},
     {"`home` },", "`home` }, {`type`: `pick_up`},"},
     "never has the gold"},
    {"05-repair-the-porter",
     "....",
     "porter",
     {"{ `type`: `enter` }", "{`type`: `open_door`}, {`type`: `enter`}"},
     {"{ `type`: `enter` },", ""},
     "does not go through"},
    {"06-interruption",
     "lllhhhhhhhhhh......",
     "mastiff",
     {"`sequence`", "`reactive_sequence`"},
     {"<= 4", "<= 0"},
     "no longer chases"},
    {"07-repair-the-coward",
     "........",
     "coward",
     {"`flee`, `while`", "`flee`, `if`"},
     {"<= 3", "<= 20"},
     "still come within"},
    {"08-sight-and-hearing",
     "llllll....v",
     "mole",
     {"`bite` },", "`bite` }, {`type`: `move_to`, `target`: `noise`},"},
     {"`bite` },", "`bite` }, {`type`: `move_to`, `target`: `enemy`},"},
     "does not come"},
    {"09-memory-and-scent",
     "llllllllv",
     "pup",
     {"`enemy` },", "`enemy` }, {`type`: `move_to`, `target`: `scent`},"},
     {"`enemy` },", "`enemy` }, {`type`: `move_to`, `target`: `last_enemy`},"},
     "a memory leads only"},
    {"10-chance",
     "......",
     "parrot",
     {"`selector`", "`weighted_selector`"},
     {"`selector`", "`sequence`"},
     "hardly stops"},
    {"11-limits",
     "....",
     "herald",
     {"`name`: `cry`", "`name`: `cry`, `if`: `cries < 3`"},
     {"`name`: `cry`", "`name`: `cry`, `off`: true"},
     "too soon"},
    {"12-parallel",
     "..........",
     "singer",
     {"`sequence`", "`parallel`"},
     {"`sequence`", "`selector`"},
     "in silence"},
    {"13-subtrees",
     "tlllllt",
     "scout",
     {"`while`: `noise`", "`while`: `noise`, `with`: {`clue`: `noise`}"},
     {"`while`: `last_enemy`", "`while`: `last_enemy`, `with`: {`clue`: `noise`}"},
     "does not walk"},
    {"14-machine-or-tree",
     "tllllllllt..........\t",
     "clerk",
     {"`noise` }", "`noise` }, {`from`: `alarmed`, `to`: `idle`, `if`: `not noise`}"},
     {"`noise` }", "`false` }"},
     "still alarm it"},
    {"15-packs",
     "........",
     "jackal",
     {"`prey`", "`pack.prey`"},
     {"`sight`: 6", "`sight`: 20"},
     "others stay behind"},
    {"16-the-town",
     WAITS "\t",
     "townsfolk",
     {" and distance(rumor) <= 4", ""},
     {"`loudness`: 10", "`loudness`: 40"},
     "dies out"},
    {"17-a-better-hero",
     "lllllllll....",
     "novice",
     {"`selector`, `children`: [", "`selector`, `children`: [{`type`: `attack`},"},
     {"`hp`: 30", "`hp`: 300"},
     "never strikes"},
    {"18-utility",
     "............",
     "hermit",
     {"`weight`: 1,", "`weight`: `hunger`,"},
     {"`weight`: 1,", "`weight`: 100,"},
     "never naps"},
    {"19-picking-a-target",
     ".w",
     "nurse",
     {"-distance(it)", "-health(it)"},
     {"-distance(it)", "health(it)"},
     "minus sign"},
    {"20-picking-a-place",
     ".v",
     "urchin",
     {"`within`: 5,", "`within`: 5, `where`: `not in_view(it, threat)`,"},
     {"`within`: 5,", "`within`: 5, `where`: `in_view(it, threat)`,"},
     "still see it"},
    {"21-abilities",
     "x",
     "toad",
     {"`bite` },", "`bite` }, {`type`: `perform`, `ability`: `spit`},"},
     {"`bite` },", "`bite` }, {`type`: `move_to`, `target`: `enemy`},"},
     "not poisoned"},
    {"22-objects",
     "...",
     "lamplighter",
     {"'lamp')", "'lamp') and not it.lit"},
     {"'lamp')", "'lamp') and it.lit"},
     "still dark"},
    {"23-planning",
     ".w",
     "gatherer",
     {"`take it`,", "`take it`, `needs`: [`beside it`],"},
     {"`take it`,", "`take it`, `needs`: [`at home`],"},
     "does not get the gold"},
    {"24-events",
     "........",
     "salamander",
     {"amount / 2", "-amount"},
     {"`if`: `has(event, 'fire')`, `amount`: `amount / 2`", "`amount`: `-amount`"},
     "should still hurt"},
    {"25-tables",
     "........",
     "postman",
     {"`into`: `box`,", "`into`: `box`, `where`: `not visited[it]`,"},
     {"`into`: `box`,", "`into`: `box`, `where`: `visited[it]`,"},
     "all three"},
    {"26-movement-costs",
     "......",
     "duchess",
     {"`npc`,", "`npc`, `step_cost`: `if(terrain(it) == 'water', 10, 1)`,"},
     {"`npc`,", "`npc`, `step_cost`: 10,"},
     "still wades"},
};

static char *lesson_file(const char *name)
{
    return scratch_path(text_of("work/maps/lessons/%s.json", name));
}

static void press(Tutor *tutor, Game *game, const char *keys)
{
    Controls controls = {0};
    for (; *keys; keys++) {
        controls_press(&controls, game, *keys);
        tutor_follow(tutor, game, (Doings){.key = *keys});
    }
}

static void edit(Tutor *tutor, Game *game, const char *path, const char *text, Edit change)
{
    const char *old = requote(change.old);
    BtText edited = {0};
    assert_contains(text, old);
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
        bt_text_format(&edited, "%.*s%s", (int)(found - text), text, requote(change.fresh));
    bt_text_add(&edited, text);
    write_file(path, keep(bt_text_take(&edited)));
    free(reloader_poll(&game->reloader, game->content));
    assert_non_null(keep(reloader_poll(&game->reloader, game->content)));
    game_adopt_trees(game);
    tutor_follow(tutor, game, (Doings){.key = PRESS_NONE});
}

static const char *hint_of(const Tutor *tutor, const Game *game)
{
    return text_of("%s: %s", game->title, keep(tutor_hint(tutor, game)));
}

static void solve(const Solution *solution)
{
    Game *game = scene_open_with((GameOptions){.map_path = lesson_file(solution->map),
                                               .seed = 1,
                                               .tracing = TRACING_ALL,
                                               .keeps_log = true,
                                               .history_budget = 1U << 26});
    Tutor tutor = tutor_begin(game);
    press(&tutor, game, solution->keys);
    while (lesson_of(game)->steps.items[game->lesson_step].until_change ||
           lesson_of(game)->steps.items[game->lesson_step].until_difference)
        game->lesson_step++; // the terminal tests play such steps
    const int repair = game->lesson_step;
    if (!lesson_of(game)->steps.items[repair].check)
        fail_msg("the keys stop short, at %s", hint_of(&tutor, game));

    const char *path = lesson_file(solution->file);
    const char *text = read_file(path);
    edit(&tutor, game, path, text, (Edit){"`about`", " `about`"});
    assert_contains(hint_of(&tutor, game), "Not yet");
    edit(&tutor, game, path, text, solution->wrong);
    assert_contains(hint_of(&tutor, game), solution->hint);
    assert_int_equal(game->lesson_step, repair);
    edit(&tutor, game, path, text, solution->right);
    assert_lacks(hint_of(&tutor, game), "Not yet");

    assert_contains(hint_of(&tutor, game), "Lesson complete!");
    write_file(path, text);
}

static void each_lesson_refuses_a_wrong_repair_and_accepts_the_right_one(void **state)
{
    assert_int_equal(RUN("init", scratch_path("work")).status, 0);
    Paths files = {0};
    list_json_files(&files, "maps/lessons", false);
    int lessons = 0;
    for (int i = 0; i < files.count; i++)
        lessons += strstr(read_file(files.items[i]), "\"lesson\"") != NULL;
    paths_release(&files);
    assert_int_equal(lessons, BT_COUNT(solutions));
    for (int i = 0; i < BT_COUNT(solutions); i++)
        solve(&solutions[i]);
}

static void a_repair_that_is_made_early_completes_the_steps_before_it(void **state)
{
    RUN("init", scratch_path("work"));
    const Solution *porter = &solutions[5];
    Game *game = scene_open(lesson_file(porter->map), 1);
    Tutor tutor = tutor_begin(game);
    edit(&tutor, game, lesson_file(porter->file), read_file(lesson_file(porter->file)),
         porter->right);
    assert_true(lesson_is_complete(game));
    assert_int_equal(game_world(game)->turn, 0);
}

static void a_goal_whose_node_is_gone_is_not_met(void **state)
{
    scene_creature("x", "", "{`type`: `wait`}");
    Game *game = scene_start("@x", "`legend`: {`x`: {`creature`: `x`}}, `lesson`: {`steps`: "
                                   "[{`hint`: `h`, `until`: {`who`: `x`, `runs`: `dance`}}]}");
    Tutor tutor = tutor_begin(game);
    tutor_follow(&tutor, game, (Doings){.key = PRESS_NONE});
    assert_false(lesson_is_complete(game));
    assert_contains(keep(tutor.remark), "Step 1 cannot be done");
}

/* An 80x24 screen has this many rows for a tree, with the hint and the reason under it. */
static void each_lessons_creature_is_its_own_and_fits_the_screen(void **state)
{
    enum {
        MOST_ROWS = 10
    };
    for (int i = 0; i < BT_COUNT(solutions); i++) {
        const Game *game = scene_open(text_of("maps/lessons/%s.json", solutions[i].map), 1);
        const BtTree *tree =
            species_of(game_world(game), scene_actor(game, lesson_of(game)->study))->tree;
        int rows = 0;
        for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++)
            rows += bt_node_is_own(tree, node);
        assert_in_range(rows, 1, MOST_ROWS);
        for (int file = 0; file < bt_tree_file_count(tree); file++)
            assert_contains(bt_tree_file_path(tree, file), "maps/lessons/");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lesson_refuses_a_wrong_repair_and_accepts_the_right_one),
        cmocka_unit_test(a_repair_that_is_made_early_completes_the_steps_before_it),
        cmocka_unit_test(a_goal_whose_node_is_gone_is_not_met),
        cmocka_unit_test(each_lessons_creature_is_its_own_and_fits_the_screen),
    };
    return RUN_TESTS(tests);
}
