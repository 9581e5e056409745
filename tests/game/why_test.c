/* Scenes in which an explanation could easily be false. */
#include "game/debugger/inquiry.h"
#include "game/narration/explain.h"
#include "tests/support/scene.h"
#include "tests/support/testing.h"

#include <string.h>

#define CASES "tests/cases/why/"

static const struct {
    const char *folder, *keys, *turn, *who, *not_node;
    const char *words; // of the first line
} cases[] = {
    {"stale-check", "llll", "4", "mob", NULL,
     "hp was 10 (more than 8) on turn 1 (not asked again; hp is now 4)"},
    {"never-hurt", "", "3", "mob", "panic", "attacker was unset (seen to die on turn 2)"},
    {"target-rewritten", "", "2", "mob", NULL, "because goal was (10,2)."},
    {"wrong-victim", "llll", "4", "turret", NULL,
     "the dummy on turn 1 (not asked again) and this time it perceived the player"},
    {"retry-no-action", "", "1", "mob", NULL,
     "failed, as the target is out of reach; the retry will try again"},
    {"retry-blames", "", "5", "h", NULL, "but \"hidden\" failed, as sees(cover) was true"},
    {"odds-after-redraw", "", "1", "mob", NULL, "only \"idle\" was left after \"bite\" failed"},
    {"invert-blames-check", "", "1", "mob", "nap",
     "\"check enemy\" held, as enemy was player (1,2), seen on turn 1; the invert made that a "
     "failure"},
    {"second-tick", "", "2", "mob", "strike",
     "it failed, as the target is out of reach; then its tree began again"},
    {"one-childs-failure", "", "1", "mob", "fight",
     "out of reach; and \"shoot enemy\" failed, as it is out of range: 7 steps off, and its shots "
     "reach 3; and \"throw enemy\" failed, as it carries no missile"},
    {"failed-siblings", "", "2", "s", NULL,
     "It did not choose \"fire\", because it is out of range: "},
    {"inertia", "", "4", "mob", NULL, "5 plus 3 of inertia, against 7 for \"roam\""},
    {"two-goes", "", "4", "mob", NULL, ", in its last activation of that turn: it chose"},
    {"two-goes", "", "4", "mob", "chase", "in its first activation, it succeeded"},
    {"two-goes", "", "4", "mob", "chase", "in its second activation, it was outranked by \"hit\""},
    {"expired-key", "", "5", "c", "k", "expired after turn 3"},
    {"expired-key", "", "5", "c", "use", "k was unset (it expired after turn 3)"},
    {"dead-friend", ".l", "3", "W", "buddy", "seen to die on turn 2"},
    {"sense-cone", "", "1", "mob", "fight",
     "behind it, to the west, while it faced east with a cone of 90"},
    {"sense-grass", "", "1", "mob", "fight", "hidden by tall grass at (3,1)"},
    {"sense-faction", "", "1", "mob", "fight",
     "it saw the player (1,1): 4 steps off, and it sees 8; the player is no enemy"},
    {"sense-hear-door", "tllt", "1", "mob", "listen",
     "13 steps away through 2 shut doors (4 steps each), and it carries 10"},
    {"golem-and-imps", "", "3", "imp", "hit", "(golem.json:10) had changed 3 to 0"},
    {"two-packs", "", "2", "bob", "join",
     "It is in the pack \"other\", and it is the pack \"dogs\" that has a pack.prey"},
    {"cold-anvil", "", "9", "anvil", "smelt",
     "ada tried, by its node \"hammer\", but the \"if\" of \"smelt\" was false: heat was 8"},
    {"blame", "", "12", "tosser", "swig",
     "Earlier on that turn: \"swig\" (tosser.json:13): it failed, as it carries no tonic"},
    {"blame", "", "9", "watcher", NULL, "was true, as blame[it] was 6 (at least 6)"},
    {"missed-zap", "", "5", "mage", "zap", "it affected nobody: it was aimed at (3,1)"},
    {"mine", "", "2", "mine", NULL,
     "dealt 3 damage to the pawn; that was because the ability \"wind\""},
    {"unseen-death", "", "9", "necromancer", "witness",
     "the guard died, but it did not see (4,3): a wall"},
    {"walled-witness", "", "3", "kay", "witness", "to the lamb, but it did not see (2,1): a wall"},
    {"walled-witness", "", "3", "kay", "arrest",
     "nobody on the level was its enemy; its \"hostile\""},
    {"walled-witness", "", "4", "jo", "arrest", "it saw the bully (1,1): 6 steps off"},
    {"walled-witness", "", "2", "dozy", NULL, "began the game asleep, because its map says so"},
    {"empty-pick", "", "3", "mob", "go", "none was kept: for bob (8,1)"},
    {"unseen-blow", "", "4", "watcher", "panic", "can set scared, but had not"},
    {"unheard-shout", "jlllll", "5", "elder", "come", "did not hear the sound that the watch made"},
    {"charmed-troll", "", "1", "tom", NULL, "Tom had the status \"smitten\""},
    {"charmed-troll", "", "1", "uma", NULL, "Tom had the status \"smitten\""},
    {"ram-and-archer", "", "3", "ed", NULL, "because it has no ammunition"},
    {"ram-and-archer", "", "9", "ram", "hurt", "(armor had stopped 3)"},
    {"broken-wind-up", "..tltlllllll", "4", "troll", "smash", "a stun cancels the wind-up"},
    {"broken-wind-up", "..tltlllllll", "5", "troll", "smash", "broken off, so it began again"},
    {"broken-wind-up", "..tltlllllll", "4", "troll", "clobber", "a stun cancels the wind-up"},
    {"far-vein", "", "1", "cy", "work",
     "it did not see vein #2 (11,1): 10 steps off, and it sees 8"},
    {"keg-and-pit", "", "8", "brute", NULL, "(keg.json:8) dealt 7 damage to the brute"},
    {"bewitched-ally", "", "7", "al", NULL, "Al had the status \"bewitched\""},
    {"stolen-log", "", "21", "cook", "bake", "On turn 20, the pest stole a log from the cook"},
    {"sticky-meal", "", "14", "deer", NULL, "\"feed\", because it perceived no food and"},
    {"no-beggar-left", "", "17", "rowdy", "punch",
     "other creatures on the level would pass its \"where\""},
    {"no-beggar-left", "", "6", "dan", "arrest",
     "its \"hostile\", blame[it] >= 4, held for nobody"},
    {"barrel-blast", "", "2", "hal", "answer", "the latest to hurt it, and on turn 1, the trigger"},
    {"earplugs", "", "6", "yan", NULL, "with a hearing of 0. Yan had the status \"earplugs\""},
    {"charm-ends", "", "10", "troll", NULL,
     "\"beguiled\", which changed who its enemies were, had just"},
    {"cold-hearth", "", "14", "cook", NULL, "this new plan interrupted \"roast\""},
    {"cold-hearth", "", "20", "cook", "get wood",
     "its cost, -1, was below 0: it perceived no item."},
    {"drowsy-deer", "", "7", "deer", "water", "it sees 1. The deer had the status \"drowsy\""},
    {"plugged-ears", "", "4", "yan", "respond", "Yan had the status \"plugged\""},
    {"far-sleeper", "", "9", "far", NULL,
     "carries 11 to its ears; also, it was asleep, and wakes only"},
    {"far-sleeper", "", "3", "lookout", "raise alarm", "its awareness was 30, and it takes 70"},
    {"empty-rack", "", "22", "smith", NULL, "\"get ingot\" was left out, as it failed"},
    {"cancelled-charm", "", "19", "golem", "smitten", "(golem.json:14) had changed 6 to 0"},
    {"healed-ant", "", "14", "ant", "hp", "gave the ant 3 health"},
    {"silenced-cleric", "", "5", "cleric", NULL,
     "the hexer (hexer.json:12) gave the cleric the status"},
    {"no-beggar-left", "", "6", "dan", "arrest",
     "for the beggar, blame[it] was 0 (less than 4), and it did not see"},
    {"tavern", "", "10", "pat", NULL, "had the status \"drunk\""},
    {"tavern", "", "14", "pat", "brawl",
     "\"drunk\", which changed who its enemies were, had just ended"},
    {"cursed-tank", "", "10", "tank", "cursed", "It had had the status \"cursed\" since turn 9"},
    {"cursed-tank", "", "10", "tank", "cursed",
     "the status's \"incoming\" did not fire on that turn"},
    {"fear-ends", "", "12", "victim", "run", "That status had ended: on turn 8"},
    {"flying-over", "", "14", "harpy", "bleeding", "(ask with --who plate --not entered)"},
    {"stunned-prey", "", "12", "deer", "bolt",
     "Earlier on that turn: \"bolt\" (deer.json:19): the deer was stunned"},
    {"doused-forge", "", "10", "smith", NULL, "On turn 9, the offer \"douse\" of the forge"},
    {"chanting-lich", "", "12", "lich", NULL, "because beside(enemy) was false on turn 10"},
    {"broken-wind-up", "..tltlllllll", "4", "troll", NULL,
     "(its \"if\" held: body_of(it) was 'winding_up')"},
    {"others-offer", "", "14", "bob", "dine", "bob tried, by its node \"dine at\""},
    {"stale-target", "", "5", "og", NULL, "cured og of \"thrall\""},
    {"blinded-paladin", "", "7", "paladin", NULL, "had the status \"blind"},
    {"smitten-friend", "", "9", "priest", "cleanse", "had the status \"smitten\""},
    {"smitten-friend", "", "18", "troll", "body", "in vain"},
    {"bee-machine", "", "8", "bee", "sting", "was in another state, \"unload\""},
    {"stunned-again", "", "8", "siren", NULL, "On turn 7, a blow from the grunt stunned"},
    {"renewed-poison", "", "12", "dog", NULL,
     "since turn 6, and still had it because, on turn 9, "},
    {"no-detour", "", "3", "mob", NULL, "post (3,1) is in the way. There is no way round"},
    {"trigger-write", "", "7", "mob", NULL,
     "the status \"dread\" of the mob (dread.json:6) set scared to true"},
    {"trigger-write", "", "7", "mob", NULL,
     "on turn 1, the ability \"zap\" of the witch (witch.json:8) gave the mob the status"},
    {"changed-node", "", "1", "mob", "chase", "was not < 3 (mob.json:7)"},
    {"circular-plan", "", "1", "mob", "dig",
     "\"dig\" gives \"gold\" but needs \"spade\"; \"shop\" gives \"spade\" but needs \"gold\""},
    {"unset-field", "", "1", "mob", NULL, "\"walk\"; it has no route, so it patrols near home"},
    {"tie", "", "1", "mob", NULL, "a tie, and bob was nearer"},
    {"whole-pile", "", "1", "x", NULL, "picked up 7 gold coins"},
    {"no-tree", "", "1", "rock", NULL, "it has no tree"},
    {"status-sight", "", "3", "mob", "chase",
     "the status \"fog\" (fog.json:2), which gives it \"senses\": { \"sight\": 2 }; on turn 2, the "
     "ability \"zap\" of the witch"},
    {"stunned", "", "3", "mob", NULL,
     "On turn 2, the ability \"zap\" of the witch (witch.json:8) stunned the mob for 3 turns"},
    {"killed", "", "3", "mob", NULL, "of keg #1 (keg.json:8) dealt 20 damage to keg #2, fatally"},
    {"killed", "", "3", "mob", NULL, "by its node \"cast\" (witch.json:18)."},
    {"empty-pick", "", "1", "mob", NULL,
     "for bob (8,1), health(it) (1) was not < 1; for ann (1,1), distance(it) (4) was not <= 3"},
    {"ability-if", "", "1", "mob", NULL,
     "the \"if\" of \"slam\" was false: mana was 1 (less than 3)"},
    {"ability-if", "", "1", "mob", NULL,
     "skipped its \"damage\" on the player, as its \"if\" was false"},
    {"ended-by-sibling", "", "5", "mob", NULL,
     "\"far\" failed, as distance(enemy) was 3 (not more than 3)"},
    {"never-set", "", "1", "mob", NULL,
     "only \"spot\" sets it, and it lies within \"look\"; as for that, it was outranked by "
     "\"nap\""},
};

static void each_case_gets_its_true_reason(void **state)
{
    for (int i = 0; i < BT_COUNT(cases); i++) {
        Ran ran = RUN("why", text_of(CASES "%s/map.json", cases[i].folder), "--keys", cases[i].keys,
                      "--turn", cases[i].turn, "--who", cases[i].who,
                      cases[i].not_node ? "--not" : NULL, cases[i].not_node);
        assert_lacks(ran.err, "error");
        *strchr(ran.out, '\n') = '\0';
        assert_contains(ran.out, cases[i].words);
    }
}

static const char *sight_in(const char *row, const char *body, const char *more)
{
    scene_creature("x", body, "{`type`: `wait`}");
    const char *map = scratch_json(
        "sight.json",
        text_of("{`rows`: [`%s`], %s `legend`: {`x`: {`creature`: `x`, `facing`: `east`}}}", row,
                more));
    const Ran ran = RUN("why", map, "--turn", "1", "--who", "x", "--about", "player", "--json");
    assert_string_equal(ran.err, "");
    return ran.out;
}

static void each_way_of_not_seeing_has_its_name_and_its_numbers(void **state)
{
    assert_contains(sight_in("x..@", "", ""), "\"sight\": \"seen\"");
    assert_contains(sight_in("x........@", "", ""),
                    "9 steps off, and it sees 8.\", \"sight\": \"range\"");
    assert_contains(sight_in("@.x", "`senses`: {`cone`: 90}", ""), "\"sight\": \"cone\"");
    assert_contains(sight_in("x..@", "", "`dark`: true,"), "\"sight\": \"dark\"");
    assert_contains(sight_in("x.;@", "", ""), "\"sight\": \"cover\"");
    assert_contains(sight_in("x.+@", "", ""),
                    "a closed door at (2,0) was in between.\", \"sight\": \"wall\"");
    assert_contains(sight_in("x..@", "`senses`: {`sight`: 0}", ""), "\"sight\": \"blind\"");
    assert_contains(sight_in("x..@", "`asleep`: true", ""), "\"sight\": \"asleep\"");
    assert_contains(sight_in("x..@", "`senses`: {`awareness`: {`rise`: 10}}", ""),
                    "had yet to notice: its awareness was");
}

static void a_walker_says_who_or_what_is_in_its_way(void **state)
{
    scene_creature("x", "", "{`type`: `move_to`, `target`: `place(4, 0)`}");
    scene_creature("rock", "`fixed`: true", "{`type`: `wait`}");
    const char *legend = "`legend`: {`x`: {`creature`: `x`}, `r`: {`creature`: `rock`}}";
    Game *game = scene_start("xr..r", legend);
    scene_wait(game, 1);
    assert_contains(scene_why(game, "x"), "; rock #1 (1,0) is in the way");
    game = scene_start("x.+..", legend);
    scene_wait(game, 1);
    assert_contains(scene_why(game, "x"),
                    "there is no way there: it cannot open the door at (2,0)");
}

static void a_machine_says_which_rule_brought_it_here_and_when(void **state)
{
    scene_creature(
        "x", "",
        "{`type`: `state_machine`, `transitions`: [{`to`: `late`, `if`: `turn >= 2`}], `children`: "
        "[{`type`: `wait`, `name`: `early`}, {`type`: `wait`, `name`: `late`}]}");
    Game *game = scene_start("x", "`legend`: {`x`: {`creature`: `x`}}");
    scene_wait(game, 5);
    Actor *x = scene_actor(game, "x");
    assert_string_equal(
        keep(explain_action(game_world(game), x, game_history(game, x))),
        "The x waited: it chose \"late\", because the rule \"if turn >= 2\" took it "
        "from \"early\" to \"late\" on turn 2.");
}

/* Follows the first key among the facts, and gives the new answer's line. */
static const char *follow_first_key(const Game *game, Answer *answer)
{
    const BtFact *fact = answer->facts;
    while (fact->kind != BT_FACT_KEY)
        fact = fact->causes;
    Question lead;
    assert_true(follow_fact(game_world(game), answer, fact, &lead));
    answer_release(answer);
    *answer = inquire(game->timeline, lead);
    return text_of("%d %s", lead.turn, answer->line);
}

static void a_shared_key_leads_to_its_writer_and_from_there_to_the_world(void **state)
{
    scene_creature("x", "`senses`: {`sight`: 2}",
                   "{`type`: `wait`, `while`: `pack.news`, `services`: [{`type`: `set`, `key`: "
                   "`pack.news`, `value`: `enemy`, `if`: `turn == 2`}]}");
    Game *game = scene_start("@.x.....x", "`legend`: {`x`: {`creature`: `x`}}");
    scene_wait(game, 4);
    Answer answer =
        inquire(game->timeline, (Question){ABOUT_ACTION, scene_actor(game, "#2")->id, 4});
    assert_contains(answer.line,
                    "X #2 waited: it chose \"wait\", because pack.news was the player, from x #1");
    assert_contains(follow_first_key(game, &answer),
                    "2 pack.news is player (0,0): written by x.json:3 on turn 2");
    assert_contains(follow_first_key(game, &answer),
                    "2 \"set pack.news = enemy\" (x.json:3): it succeeded");
    answer_release(&answer);
}

static void a_rumor_says_from_whom_it_came_and_a_cleared_key_by_what(void **state)
{
    scene_creature("crier", "`faction`: `x`",
                   "{`type`: `shout`, `text`: `ho`, `about`: `home`, `if`: `turn == 1`}");
    scene_creature("x", "",
                   "{`type`: `sequence`, `if`: `rumor`, `children`: [{`type`: `wait`}, {`type`: "
                   "`clear`, `name`: `forget`, `key`: `rumor`}]}");
    Game *game =
        scene_start("c.x", "`legend`: {`x`: {`creature`: `x`}, `c`: {`creature`: `crier`}}");
    scene_wait(game, 1);
    assert_contains(scene_why(game, "x"), "rumor was (0,0), told by crier on turn 1");
    scene_wait(game, 2);
    assert_contains(scene_why(game, "x"), "rumor was unset (cleared by \"forget\" on turn 1)");
}

static void why_not_lists_every_obstacle_and_says_if_that_is_all(void **state)
{
    scene_creature("x", "",
                   "{`type`: `selector`, `children`: [{`type`: `wait`, `name`: `first`, `if`: `hp "
                   "> 1`}, {`type`: `sequence`, `if`: `hp < 2 and turn > 5`, "
                   "`children`: [{`type`: `check`, `that`: `goal`}, {`type`: `selector`, "
                   "`children`: [{`type`: `attack`}, {`type`: `wander`}]}]}]}");
    const char *map =
        scratch_json("far.json", "{`rows`: [`x...@`], `legend`: {`x`: {`creature`: `x`}}}");
    const char *out = RUN("why", map, "--turn", "1", "--who", "x", "--not", "wander").out;
    assert_contains(out, "4 things stood in its way; tried on a copy, lifting those is enough");
    assert_contains(out, "outranked by \"first\"");
    assert_contains(out, "hp (10) was not < 2");
    assert_contains(out, "turn (1) was not > 5");
    assert_contains(out, "goal was unset (no node of its tree sets it)");
    out = RUN("why", map, "--turn", "1", "--who", "x", "--not", "attack", "--json").out;
    assert_contains(out, "is not enough: it would be tried, and fail");
    assert_contains(out, "\"enough\": false");
}

static const char *asked_of(const char *root, const char *turn, const char *node)
{
    scene_creature("x", "", root);
    const char *map =
        scratch_json("near.json", "{`rows`: [`x...@`], `legend`: {`x`: {`creature`: `x`}}}");
    return RUN("why", map, "--turn", turn, "--who", "x", node ? "--not" : NULL, node).out;
}

static void a_plan_is_given_with_the_facts_from_which_it_was_made(void **state)
{
    assert_contains(asked_of("{`type`: `planner`, `goal`: `near`, `facts`: {`near`: "
                             "`distance(enemy) < 4`}, `children`: "
                             "[{`type`: `step`, `target`: `place(1, 0)`, `gives`: `near`}]}",
                             "1", NULL),
                    "distance(enemy) (4) was not < 4");
}

static void an_earlier_step_is_done_and_not_skipped_and_a_key_is_not_guessed(void **state)
{
    const char *out = asked_of("{`type`: `sequence`, `children`: [{`type`: `move_to`, `target`: "
                               "`enemy`}, {`type`: `attack`}]}",
                               "1", "attack");
    assert_contains(out, "lifting those is enough");
    assert_contains(out, "suppose that it acted 2 more times");
    assert_contains(asked_of("{`type`: `move_to`, `target`: `goal`, `if`: `goal`}", "1", "move_to"),
                    "depends on what goal would hold");
}

static void a_rule_that_was_not_asked_is_not_said_to_be_false(void **state)
{
    const char *machine = "{`type`: `state_machine`, `transitions`: [{`from`: `a`, `to`: `b`}, "
                          "{`from`: `a`, `to`: `c`, `if`: `hp`}, "
                          "{`from`: `b`, `to`: `d`, `if`: `hp`}], `children`: [{`type`: `wait`, "
                          "`name`: `a`}, {`type`: `wait`, `name`: `b`}, "
                          "{`type`: `wait`, `name`: `c`}, {`type`: `wait`, `name`: `d`}]}";
    assert_contains(asked_of(machine, "1", "c"),
                    "would lead here, but an earlier rule applied first");
    assert_contains(asked_of(machine, "1", "d"), "would lead here, but was not asked in this tick");
}

static void an_action_that_was_halted_at_once_says_so(void **state)
{
    const char *out = asked_of("{`type`: `detector`, `name`: `both`, `children`: [{`type`: `wait`, "
                               "`turns`: 3}, {`type`: `check`, `that`: `goal`}]}",
                               "1", NULL);
    assert_contains(out, "then it was halted, as \"both\" finished without it");
    assert_lacks(out, "turns left");
}

static void a_rehearsal_lists_no_obstacle_twice_and_none_of_a_second_walk(void **state)
{
    const char *out = asked_of("{`type`: `sequence`, `children`: [{`type`: `wait`, `turns`: 2}, "
                               "{`type`: `check`, `that`: `hp < 0`}, {`type`: `wander`}]}",
                               "2", "wander");
    assert_contains(out, "2 things stood in its way");
    out = asked_of("{`type`: `sticky_selector`, `children`: [{`type`: `wait`, `name`: `early`, "
                   "`if`: `turn > 1`}, {`type`: `wait`, `turns`: 5}, {`type`: `sequence`, "
                   "`children`: [{`type`: `check`, `that`: `goal`}, {`type`: `wander`}]}]}",
                   "3", "wander");
    assert_contains(out, "stood in its way");
    assert_lacks(strstr(out, "stood in its way"), "early");
}

static void clearing_an_unset_key_keeps_how_it_was_lost(void **state)
{
    scratch_json("y.json", "{`blackboard`: {`k`: 1}, `root`: {`type`: `sequence`, `children`: "
                           "[{`type`: `clear`, `key`: `k`}, {`type`: `wait`}]}}");
    const char *map =
        scratch_json("y_map.json", "{`rows`: [`y.`], `legend`: {`y`: {`creature`: `y`}}}");
    assert_contains(RUN("why", map, "--turn", "4", "--who", "y", "--not", "k").out, "on turn 1");
}

static void a_slow_wind_up_and_an_old_plan_promise_nothing_untrue(void **state)
{
    scene_creature("slow", "`speed`: 50, `attack`: {`windup`: 1}", "{`type`: `attack`}");
    const char *map =
        scratch_json("slow_map.json", "{`rows`: [`s@`], `legend`: {`s`: {`creature`: `slow`}}}");
    assert_contains(RUN("why", map, "--turn", "2", "--who", "s", "--not", "attack").out,
                    "ready in 1 turn");

    const char *planner =
        "{`type`: `planner`, `goal`: `done`, `facts`: {`done`: `goal`}, `children`: "
        "[{`type`: `wait`, `turns`: 9, `gives`: `done`, `cost`: `9 - turn`}]}";
    assert_contains(asked_of(planner, "3", "wait"), "it has been running since turn 1:");
    assert_lacks(asked_of(planner, "1", NULL), "last planned");
    assert_contains(asked_of(planner, "3", NULL), "at a cost of 8, when it last planned");
}

static void both_moves_of_a_machine_and_a_turned_failure_are_told(void **state)
{
    const char *machine =
        "{`type`: `state_machine`, `transitions`: [{`from`: `a`, `to`: `b`, `if`: `turn > 1`}, "
        "{`from`: `b`, `to`: `c`, `on`: `success`}], `children`: [{`type`: `wait`, `name`: `a`}, "
        "{`type`: `check`, `that`: `hp`, `name`: `b`}, {`type`: `wait`, `name`: `c`}]}";
    assert_contains(asked_of(machine, "2", "a"), "took it from \"a\" to \"b\" on turn 2");
    assert_contains(asked_of("{`type`: `suppress_failure`, `child`: {`type`: `attack`}}", "1",
                             "suppress_failure"),
                    "out of reach; the suppress_failure made that a success");
}

static void of_all_sounds_the_one_that_it_heard_comes_first(void **state)
{
    scene_creature("ear", "`senses`: {`hearing`: 10}", "{`type`: `wait`}");
    scene_creature(
        "crier", "",
        "{`type`: `sequence`, `children`: [{`type`: `shout`, `text`: `Hey`}, {`type`: `wander`}]}");
    const char *map = scratch_json(
        "cry.json",
        "{`rows`: [`e.....c.`], `legend`: {`e`: {`creature`: `ear`}, `c`: {`creature`: `crier`}}}");
    char *out = RUN("why", map, "--turn", "1", "--who", "e", "--about", "noise").out;
    assert_contains(out, "did not hear");
    *strchr(out, '\n') = '\0';
    assert_contains(out, "it heard");
}

static void one_who_uses_an_item_is_said_to_use_that_item(void **state)
{
    scene_creature("x", "`carries`: [`disguise`]", "{`type`: `use`, `item`: `disguise`}");
    Game *game = scene_start("x..", "`legend`: {`x`: {`creature`: `x`}}");
    scene_wait(game, 1);
    assert_contains(scene_why(game, "x"), "used a disguise");
}

static void a_node_does_not_hide_the_ability_of_the_same_name(void **state)
{
    const Ran ran =
        RUN("why", CASES "ram-and-archer/map.json", "--who", "ram", "--turn", "9", "--not", "butt");
    assert_contains(ran.out, "it succeeded");
    assert_contains(ran.out, "\"push\" to al in vain, as something was in the way");
}

static void a_node_that_failed_is_not_said_to_succeed_on_the_copy(void **state)
{
    const char *out = asked_of("{`type`: `sequence`, `children`: ["
                               "{`type`: `pick`, `from`: `items`, `into`: `goal`},"
                               "{`type`: `move_to`, `name`: `walk`, `target`: `goal`}]}",
                               "1", "walk");
    assert_contains(out, "the rest depends on what goal would hold");
    assert_lacks(out, "it succeeded");
}

static void a_finally_is_not_said_to_clear_the_entries_of_others(void **state)
{
    assert_contains(
        RUN("why", CASES "claims/map.json", "--who", "cy", "--turn", "1-3", "--key", "pack.claim")
            .out,
        "only the entries that it had written");
}

static void the_nearest_miss_is_the_branch_whose_result_changed_last(void **state)
{
    scene_creature("x", "",
                   "{`type`: `selector`, `children`: ["
                   "{`type`: `wait`, `name`: `early`, `if`: `turn < 2`}, {`type`: `wait`, `name`: "
                   "`late`, `if`: `turn < 4`},"
                   "{`type`: `wait`, `name`: `never`, `if`: `turn < 0`}, {`type`: `wait`}]}");
    Game *game = scene_start("@#x", "`legend`: {`x`: {`creature`: `x`}}");
    scene_wait(game, 5);
    Answer answer =
        inquire(game->timeline, (Question){ABOUT_ACTION, scene_actor(game, "x")->id, 5});
    assert_contains(answer.line, "It did not choose \"late\"");
    answer_release(&answer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_case_gets_its_true_reason),
        cmocka_unit_test(each_way_of_not_seeing_has_its_name_and_its_numbers),
        cmocka_unit_test(a_walker_says_who_or_what_is_in_its_way),
        cmocka_unit_test(a_machine_says_which_rule_brought_it_here_and_when),
        cmocka_unit_test(a_shared_key_leads_to_its_writer_and_from_there_to_the_world),
        cmocka_unit_test(a_rumor_says_from_whom_it_came_and_a_cleared_key_by_what),
        cmocka_unit_test(why_not_lists_every_obstacle_and_says_if_that_is_all),
        cmocka_unit_test(a_plan_is_given_with_the_facts_from_which_it_was_made),
        cmocka_unit_test(an_earlier_step_is_done_and_not_skipped_and_a_key_is_not_guessed),
        cmocka_unit_test(a_rule_that_was_not_asked_is_not_said_to_be_false),
        cmocka_unit_test(an_action_that_was_halted_at_once_says_so),
        cmocka_unit_test(a_rehearsal_lists_no_obstacle_twice_and_none_of_a_second_walk),
        cmocka_unit_test(clearing_an_unset_key_keeps_how_it_was_lost),
        cmocka_unit_test(a_slow_wind_up_and_an_old_plan_promise_nothing_untrue),
        cmocka_unit_test(both_moves_of_a_machine_and_a_turned_failure_are_told),
        cmocka_unit_test(of_all_sounds_the_one_that_it_heard_comes_first),
        cmocka_unit_test(one_who_uses_an_item_is_said_to_use_that_item),
        cmocka_unit_test(a_node_does_not_hide_the_ability_of_the_same_name),
        cmocka_unit_test(a_node_that_failed_is_not_said_to_succeed_on_the_copy),
        cmocka_unit_test(a_finally_is_not_said_to_clear_the_entries_of_others),
        cmocka_unit_test(the_nearest_miss_is_the_branch_whose_result_changed_last),
    };
    return RUN_TESTS(tests);
}
