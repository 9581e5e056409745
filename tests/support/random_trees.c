#include "tests/support/random_trees.h"

#include "ai/base/memory.h"
#include "ai/base/random.h"
#include "tests/support/testing.h"

#include <string.h>

#define PICK(random, choices) ((choices)[bt_random_below((random), BT_COUNT(choices))])

static const char *const conditions[] = {
    "enemy",
    "not enemy",
    "noise or attacker",
    "hp < max_hp and friend",
    "distance(enemy) <= 2",
    "n % 3 == 0",
    "n % 2 or mark",
    "not (mark and n > 2)",
    "age(spot) < 2",
    "pack.prey",
    "turn % 4 < 3 and (spot or n < 5)",
    "count(enemies) > 1",
    "first(spot, home) != place(self)",
};

static const char *const leaves[] = {
    "`attack`",
    "`attack`, `target`: `pack.prey`",
    "`shoot`",
    "`throw`",
    "`wander`",
    "`flee`",
    "`move_to`, `target`: `enemy`",
    "`move_to`, `target`: `spot`",
    "`move_to`, `target`: `first(noise, home)`",
    "`follow`, `target`: `friend`",
    "`keep_distance`, `min`: 2",
    "`patrol`",
    "`step`, `target`: `spot`",
    "`wait`, `turns`: `n % 3 + 1`",
    "`look_around`, `turns`: 2",
    "`heal`, `target`: `self`",
    "`face`",
    "`open_door`",
    "`pick_up`",
    "`eat`",
    "`say`, `text`: `hm`",
    "`shout`, `text`: `ho`, `about`: `enemy`",
    "`set`, `key`: `n`, `value`: `n + 1`",
    "`set`, `key`: `n`, `value`: `n + 1`",
    "`set`, `key`: `mark`, `value`: true, `for`: 1",
    "`set`, `key`: `spot`, `value`: `enemy`",
    "`set`, `key`: `pack.prey`, `value`: `enemy`",
    "`clear`, `key`: `spot`",
    "`clear`, `key`: `noise`",
    "`roll`, `min`: 0, `max`: 6, `into`: `n`",
    "`find_spot`, `target`: `self`, `into`: `spot`",
    "`pick`, `from`: `enemies`, `score`: `-distance(it)`, `into`: `spot`",
    "`chance`, `percent`: 50",
    "`scripted`, `results`: `FSRFS`",
    "`subtree`, `file`: `part.json`",
};

static const char *const decorators[] = {
    "`invert`",
    "`succeed`",
    "`success_to_running`",
    "`failure_to_running`",
    "`suppress_success`",
    "`suppress_failure`",
    "`limit`, `runs`: 2",
    "`repeat`, `times`: 2",
    "`retry`, `times`: 3",
    "`timeout`, `turns`: 2",
    "`cooldown`, `turns`: `n % 3`",
};

static const char *const composites[] = {
    "`selector`",
    "`selector`",
    "`selector`",
    "`sequence`",
    "`sequence`",
    "`reactive_sequence`",
    "`sticky_selector`",
    "`parallel`",
    "`parallel`, `succeed`: `any`, `fail`: `all`",
    "`detector`",
    "`random_selector`",
    "`weighted_selector`",
    "`random_sequence`",
    "`utility_selector`, `inertia`: 2",
    "`planner`, `goal`: `even`, `facts`: {`even`: `n % 4 == 0`, `foe`: `enemy`}",
    "`state_machine`, `transitions`: [{`to`: `s1`, `if`: `n % 4 == 1`}, {`to`: `s0`, `on`: "
    "`failure`}, "
    "{`from`: `s0`, `to`: `s1`, `on`: `success`}]",
};

static void grow(BtText *out, BtRandom *random, int depth, const char *fields);

static void grow_children(BtText *out, BtRandom *random, int depth)
{
    static const char *const steps[] = {"`gives`: `even`,", "`gives`: `even`, `needs`: `foe`,",
                                        "`gives`: `foe`,"};
    const char *composite = PICK(random, composites);
    bt_text_format(out, "%s, `children`: [\n", composite);
    const int count = 2 + bt_random_below(random, 3);
    for (int i = 0; i < count; i++) {
        const char *fields = strstr(composite, "planner") ? PICK(random, steps)
                             : strstr(composite, "machine")
                                 ? text_of("`name`: `s%d`,", i)
                                 : text_of("`weight`: `n %% %d`,", i + 2);
        grow(out, random, bt_random_below(random, 3) == 0 ? 0 : depth - 1, fields);
        bt_text_add(out, ",\n");
    }
    bt_text_add(out, "]");
}

static void grow(BtText *out, BtRandom *random, int depth, const char *fields)
{
    static const char *const gates[] = {"if", "while", "note", "note", "note", "note"};
    const char *gate = PICK(random, gates);
    bt_text_format(out, "{%s `%s`: `%s`, ", fields, gate, PICK(random, conditions));
    if (bt_random_below(random, 12) == 0)
        bt_text_add(out, "`services`: [{`type`: `set`, `key`: `n`, `value`: `n + 2`}], ");
    bt_text_add(out, "`type`: ");

    const int shape = bt_random_below(random, 4);
    if (depth == 0 && shape == 0) {
        bt_text_format(out, "`check`, `that`: `%s`", PICK(random, conditions));
    } else if (depth == 0) {
        bt_text_add(out, PICK(random, leaves));
    } else if (shape == 0) {
        bt_text_format(out, "%s, `child`:\n", PICK(random, decorators));
        grow(out, random, depth - 1, "");
    } else {
        grow_children(out, random, depth);
    }
    bt_text_add(out, "}");
}

void write_random_creature(uint64_t seed)
{
    static const int speeds[] = {100, 100, 100, 200, 70};
    BtRandom random = {bt_mix(seed)};
    BtText json = {0};
    bt_text_format(
        &json,
        "{`creature`: {`speed`: %d, `hp`: 30, `ranged`: {`range`: 4, `burst`: 2}, `attack`: "
        "{`windup`: %d}, `carries`: [`stone`], `senses`: {`sight`: 5, `cone`: 180, `memory`: 3}},\n"
        "`blackboard`: {`n`: 1, `spot`: null, `mark`: null, `pack.prey`: null},\n`root`: ",
        PICK(&random, speeds), (int)(seed % 2));
    grow(&json, &random, 2 + (int)(seed % 3), "");
    bt_text_add(&json, "}");
    scratch_json("x.json", keep(bt_text_take(&json)));
    scratch_json("part.json", "{`root`: {`type`: `selector`, `children`: [{`type`: `attack`}, "
                              "{`type`: `move_to`, `target`: `enemy`}]}}");
}
