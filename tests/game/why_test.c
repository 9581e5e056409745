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

/* Why that creature did what it did on turn 1, or else why a node did not run. */
static Ran ask_in(const char *row, const char *who, const char *not_node)
{
    const char *map = scratch_json(
        "asked.json",
        text_of("{`rows`: [`%s`], `legend`: {`x`: {`creature`: `x`}, `y`: {`creature`: `y`}}}",
                row));
    return RUN("why", map, "--turn", "1", "--who", who, not_node ? "--not" : NULL, not_node);
}

static void a_cornered_creature_says_who_blocks_its_retreat(void **state)
{
    scene_creature("x", "", "{`type`: `flee`, `name`: `run`, `from`: `enemy`}");
    scene_creature("y", "", "{`type`: `wait`}");
    assert_contains(ask_in("@xy..", "x", "run").out, "it is cornered, and y (2,0) is in the way");
    assert_contains(ask_in("@x#y.", "x", "run").out, "cornered, with nowhere safer that");
}

static void a_parent_that_ran_names_the_leaf_that_gave_its_result(void **state)
{
    scene_creature("x", "",
                   "{`type`: `selector`, `name`: `top`, `children`: ["
                   "{`type`: `wait`, `if`: `false`}, {`type`: `sequence`, `children`: ["
                   "{`type`: `wait`, `name`: `rest`}, {`type`: `clear`, `key`: `noise`}]}]}");
    scene_creature("y", "", "{`type`: `wait`}");
    assert_contains(ask_in("xy", "x", "top").out, "it succeeded; within it, \"rest\" succeeded");
}

static void a_machine_names_the_rule_that_won_and_the_state_that_a_rule_needs(void **state)
{
    scene_creature(
        "x", "",
        "{`type`: `state_machine`, `transitions`: ["
        "{`from`: `a`, `to`: `b`, `if`: `turn > 0`}, {`from`: `a`, `to`: `c`, `if`: `hp > 0`},"
        "{`from`: `c`, `to`: `d`, `if`: `hp > 0`}], `children`: ["
        "{`type`: `wait`, `name`: `a`}, {`type`: `wait`, `name`: `b`},"
        "{`type`: `wait`, `name`: `c`}, {`type`: `wait`, `name`: `d`}]}");
    scene_creature("y", "", "{`type`: `wait`}");
    assert_contains(ask_in("xy", "x", "c").out,
                    "an earlier rule applied first: the rule \"if turn > 0\"");
    assert_contains(ask_in("xy", "x", "d").out, "would lead here, but only from \"c\"");
}

static void a_blow_names_the_status_that_changed_it(void **state)
{
    scratch_json("fury.json", "{`status`: {`creature`: {`attack`: {`damage`: 5}}}}");
    scene_creature("x", "`statuses`: [`fury`]", "{`type`: `attack`}");
    scene_creature("y", "", "{`type`: `wait`}");
    assert_contains(ask_in("@xy", "x", NULL).out, "had the status \"fury\"");
}

static void a_name_that_fits_several_says_which_one_the_answer_is_about(void **state)
{
    scene_creature("x", "", "{`type`: `wait`}");
    scene_creature("y", "", "{`type`: `wait`}");
    assert_contains(ask_in("xxy", "x", NULL).err,
                    "\"x\" fits 2 creatures; this answer is about #0");
    assert_string_equal(ask_in("xxy", "y", NULL).err, "");
}

static void a_finally_that_removed_nothing_is_not_a_write(void **state)
{
    const Ran ran = RUN("why", CASES "all-claimed/map.json", "--who", "cid", "--turn", "1-3",
                        "--key", "pack.claim");
    assert_contains(ran.out, "of bob (miner.json:52) set pack.claim to unset");
    assert_lacks(ran.out, "of cid (miner.json:52) set pack.claim to unset");
}

static void a_percept_that_is_sensed_again_or_cleared_at_once_is_still_listed(void **state)
{
    const Ran ran = RUN("why", CASES "repeated-noise/map.json", "--who", "zed", "--turn", "1-14",
                        "--key", "noise", "--keys", "jlltllllt..lllll");
    assert_contains(ran.out, "Turn 12: noise is (6,2): heard on turn 12");
    assert_contains(ran.out, "Turn 14: noise is (6,2): heard on turn 14; it lasts through turn 34");
}

static void a_tables_writes_come_with_its_fading_and_its_dropped_entries(void **state)
{
    const Ran ran = RUN("why", CASES "fading-crime/map.json", "--who", "gus", "--turn", "1-8",
                        "--key", "crime");
    assert_contains(ran.out, "fade by a factor of 0.9 a turn");
    assert_contains(ran.out, "Turn 8: The entry crime[thug (2,1)] was dropped without a write");
}

static void a_row_of_a_range_says_why_nothing_was_perceived(void **state)
{
    assert_contains(RUN("why", CASES "sense-grass/map.json", "--who", "mob", "--turn", "1-2").out,
                    "hidden by tall grass");
}

static void a_list_of_writes_has_each_attacker_and_what_raised_awareness(void **state)
{
    Ran ran = RUN("why", CASES "barrel-blast/map.json", "--who", "hal", "--turn", "1-2", "--key",
                  "attacker");
    assert_contains(
        ran.out, "Turn 1: It was attacked by the pyro.\n  Turn 1: It was attacked by the barrel.");
    ran = RUN("why", CASES "earplugs/map.json", "--who", "ned", "--turn", "1-6", "--key",
              "awareness");
    assert_contains(ran.out, "on that turn, rumor is player (1,1): told by gil");
}

static void a_forced_condition_is_not_blamed_for_the_key_that_it_leaves_unset(void **state)
{
    assert_contains(RUN("why", CASES "no-beggar-left/map.json", "--who", "wes", "--turn", "5",
                        "--not", "arrest")
                        .out,
                    "the rest depends on what enemy would hold");
}

static void lifting_a_pick_does_not_reuse_its_old_choice(void **state)
{
    const Ran ran = RUN("why", CASES "stale-target/map.json", "--who", "witch", "--turn", "10",
                        "--not", "cast");
    assert_contains(ran.out, "out of range: 6 steps off");
    assert_lacks(ran.out, "is enough");
}

static void a_row_of_a_range_gives_the_two_nearest_misses(void **state)
{
    assert_contains(RUN("why", CASES "both-claimed/map.json", "--who", "cy", "--turn", "1-2").out,
                    "Also not \"work\"");
}

static void a_walker_that_stops_short_of_its_goal_is_not_said_to_be_there(void **state)
{
    scene_creature("x", "", "{`type`: `move_to`, `target`: `place(1, 0)`}");
    scene_creature("y", "", "{`type`: `move_to`, `target`: `place(3, 0)`, `within`: 2}");
    assert_contains(ask_in("xy..", "x", NULL).out, "y (1,0) is on that cell, and being beside it");
    assert_contains(ask_in("xy..", "y", NULL).out, "it was within 2 steps already");
}

static void a_range_keeps_different_causes_of_idleness_apart(void **state)
{
    const Ran ran = RUN("why", CASES "stunned-then-slow/map.json", "--who", "gob", "--turn", "1-12",
                        "--not", "quaff");
    assert_contains(
        ran.out, "Turns 5-6: For example, on turn 5: \"quaff\" (gob.json:15): the gob was stunned");
    assert_contains(
        ran.out,
        "Turns 7, 9: For example, on turn 7: \"quaff\" (gob.json:15): the gob did not act");
}

static void a_pick_that_kept_nothing_lists_the_entries_that_it_read(void **state)
{
    assert_contains(
        RUN("why", CASES "all-claimed/map.json", "--who", "cid", "--turn", "1", "--not", "select")
            .out,
        "shared by ann on turn 1");
}

static void a_range_keeps_different_clauses_of_one_refusal_apart(void **state)
{
    const Ran ran =
        RUN("why", CASES "tavern/map.json", "--who", "quin", "--turn", "1-22", "--not", "booze");
    assert_contains(ran.out, "ale was 0");
    assert_contains(ran.out, "carries(it, 'gold') was 0");
}

static void a_machine_lists_the_rules_that_would_have_left_its_state(void **state)
{
    assert_contains(
        RUN("why", CASES "calm-watch/map.json", "--who", "watch", "--turn", "6", "--keys", "llllll")
            .out,
        "the rule \"if enemy\" would have led to \"alarm\", but did not hold");
}

static void details_give_the_winners_reason_the_user_of_an_offer_and_fading(void **state)
{
    assert_contains(RUN("why", CASES "chanting-lich/map.json", "--who", "lich", "--turn", "12",
                        "--not", "strike")
                        .out,
                    "beside(enemy) was false on turn 10 (not asked again)");
    assert_contains(
        RUN("why", CASES "doused-forge/map.json", "--who", "forge", "--turn", "9", "--key", "hot")
            .out,
        "set hot to false for the forge, when the prankster used");
    assert_contains(
        RUN("why", CASES "stunned-prey/map.json", "--who", "lynx", "--turn", "18", "--not", "track")
            .out,
        "on turn 13, and it has faded since");
}

static void a_status_that_changes_only_sight_is_not_blamed_for_an_unheard_sound(void **state)
{
    const char *out = RUN("why", CASES "queasy-listener/map.json", "--who", "uma", "--turn", "7",
                          "--about", "vic")
                          .out;
    const char *hearing = strstr(strchr(out, '\n'), "it did not hear");
    assert_contains(out, "queasy");
    assert_non_null(hearing);
    assert_lacks(hearing, "queasy");
}

static void a_key_that_the_rehearsal_unsets_is_not_said_to_be_cleared_from_outside(void **state)
{
    const char *out = RUN("why", CASES "smitten-friend/map.json", "--who", "priest", "--turn", "5",
                          "--not", "purge")
                          .out;
    assert_contains(out, "who was unset\n");
    assert_lacks(out, "outside");
}

static void details_give_a_finished_step_a_used_up_limit_and_an_expired_entry(void **state)
{
    assert_contains(
        RUN("why", CASES "resumed-sequence/map.json", "--who", "bully", "--turn", "4").out,
        "\"approach\" had succeeded on turn 3, and its sequence does not go back");
    assert_contains(RUN("why", CASES "grazing-deer/map.json", "--who", "deer", "--turn", "1-19",
                        "--key", "grazed")
                        .out,
                    "expired, as its write had a time limit");
    scene_creature("x", "",
                   "{`type`: `selector`, `children`: [{`type`: `limit`, `name`: `once`, `runs`: 1, "
                   "`child`: {`type`: `wait`}}, {`type`: `wait`}]}");
    const char *map =
        scratch_json("once.json", "{`rows`: [`x`], `legend`: {`x`: {`creature`: `x`}}}");
    assert_contains(RUN("why", map, "--who", "x", "--turn", "3").out,
                    "not \"once\": it was detached on turn 1");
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
        cmocka_unit_test(a_cornered_creature_says_who_blocks_its_retreat),
        cmocka_unit_test(a_parent_that_ran_names_the_leaf_that_gave_its_result),
        cmocka_unit_test(a_machine_names_the_rule_that_won_and_the_state_that_a_rule_needs),
        cmocka_unit_test(a_blow_names_the_status_that_changed_it),
        cmocka_unit_test(a_name_that_fits_several_says_which_one_the_answer_is_about),
        cmocka_unit_test(a_finally_that_removed_nothing_is_not_a_write),
        cmocka_unit_test(a_list_of_writes_has_each_attacker_and_what_raised_awareness),
        cmocka_unit_test(a_forced_condition_is_not_blamed_for_the_key_that_it_leaves_unset),
        cmocka_unit_test(a_walker_that_stops_short_of_its_goal_is_not_said_to_be_there),
        cmocka_unit_test(a_range_keeps_different_causes_of_idleness_apart),
        cmocka_unit_test(a_pick_that_kept_nothing_lists_the_entries_that_it_read),
        cmocka_unit_test(a_range_keeps_different_clauses_of_one_refusal_apart),
        cmocka_unit_test(a_machine_lists_the_rules_that_would_have_left_its_state),
        cmocka_unit_test(details_give_the_winners_reason_the_user_of_an_offer_and_fading),
        cmocka_unit_test(a_status_that_changes_only_sight_is_not_blamed_for_an_unheard_sound),
        cmocka_unit_test(a_key_that_the_rehearsal_unsets_is_not_said_to_be_cleared_from_outside),
        cmocka_unit_test(details_give_a_finished_step_a_used_up_limit_and_an_expired_entry),
        cmocka_unit_test(lifting_a_pick_does_not_reuse_its_old_choice),
        cmocka_unit_test(a_row_of_a_range_gives_the_two_nearest_misses),
        cmocka_unit_test(a_percept_that_is_sensed_again_or_cleared_at_once_is_still_listed),
        cmocka_unit_test(a_tables_writes_come_with_its_fading_and_its_dropped_entries),
        cmocka_unit_test(a_row_of_a_range_says_why_nothing_was_perceived),
    };
    return RUN_TESTS(tests);
}
