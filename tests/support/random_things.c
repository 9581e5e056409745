#include "tests/support/random_things.h"

#include "game/session/controls.h"

#define PICK(random, choices) ((choices)[bt_random_below((random), BT_COUNT(choices))])

static const char *any_effect(BtRandom *random)
{
    static const char *const kinds[] = {
        "`damage`, `amount`: 2",
        "`damage`, `amount`: `it.hp`",
        "`heal`, `amount`: 3",
        "`stun`, `turns`: 1",
        "`sleep`, `turns`: 2",
        "`status`, `name`: `a`, `turns`: 2",
        "`status`, `name`: `b`",
        "`cure`, `name`: `b`",
        "`push`, `steps`: 2",
        "`push`, `steps`: -3",
        "`teleport`",
        "`spawn`, `turns`: 3",
        "`spawn`, `creature`: `x`, `count`: 2, `blackboard`: {`u`: `it`}",
        "`spawn`, `object`: `o`",
        "`spawn`, `object`: `p`, `turns`: 2",
        "`spawn`, `item`: `gold`, `turns`: 2",
        "`give`, `item`: `i`, `count`: `turn % 3 - 1`",
        "`set`, `key`: `n`, `value`: `turn`, `for`: 1",
        "`noise`, `loudness`: 6, `about`: `it`",
        "`terrain`, `name`: `wall`, `turns`: 2",
        "`terrain`, `name`: `grass`",
        "`remove`",
        "`damage`, `amount`: 3, `tags`: [`fire`]",
        "`spawn`, `kind`: `kind(it)`, `bound`: true, `does`: [{`type`: `status`, `name`: `a`}]",
        "`set`, `key`: `t[it]`, `value`: `self`, `for`: 3",
        "`set`, `key`: `t[place(it)]`, `value`: `turn`",
        "`give`, `tag`: `missile`, `count`: -1",
        "`end`, `outcome`: `died`, `note`: `rare`",
        "`end`, `outcome`: `won`, `note`: `rare`",
    };
    static const char *const extras[] = {"", "", ", `on`: `self`", ", `if`: `x(it) % 2`"};
    const char *kind = PICK(random, kinds);
    const char *extra = PICK(random, extras);
    return text_of("{`type`: %s%s},", kind, strstr(kind, "rare") ? ", `if`: `turn == 9`" : extra);
}

static const char *any_ability(BtRandom *random, const char *aim)
{
    static const char *const areas[] = {"",
                                        "",
                                        "`radius`: 1,",
                                        "`radius`: 2, `hits`: `enemies`,",
                                        "`radius`: 3, `shape`: `cone`,",
                                        "`radius`: 3, `shape`: `line`,"};
    const char *does = "";
    for (int count = bt_random_below(random, 3); count >= 0; count--)
        does = text_of("%s%s", does, any_effect(random));
    return text_of("{%s%s `does`: [%s]}", aim, PICK(random, areas), does);
}

static const char *any_triggers(BtRandom *random)
{
    static const char *const occasions[] = {"turn",    "hurt",  "death",  "hit",
                                            "entered", "dealt", "witness"};
    const char *triggers = "";
    for (int i = 0; i < BT_COUNT(occasions); i++) {
        if (bt_random_below(random, 3) == 0)
            triggers = text_of("%s`%s`: %s,", triggers, occasions[i], any_ability(random, ""));
    }
    return text_of("`on`: {%s},", triggers);
}

/* Some of the fields that a body and a status share. */
static const char *any_rules(BtRandom *random)
{
    static const char *const types[] = {"damage", "damage", "heal", "stun", "status", "push"};
    static const char *const amounts[] = {"0", "`-amount`", "`amount * 2`", "`angle(other) / 90`"};
    static const char *const others[] = {
        "",
        "`walks_on`: [`floor`, `wall`, `closed_door`],",
        "`walks_on`: [`grass`], `can`: [`fly`],",
        "`step_cost`: `if(y(it) == 1, 9, 1) + danger(it)`,",
        "`hostile`: `distance(it) < 3`,",
    };
    const char *side = bt_random_below(random, 2) ? "incoming" : "outgoing";
    const char *type = PICK(random, types);
    const char *amount = PICK(random, amounts);
    const char *other = PICK(random, others);
    return text_of("%s `%s`: [{`type`: `%s`, `amount`: %s, `does`: [%s]}],", other, side, type,
                   amount, any_effect(random));
}

void write_any_things(BtRandom *random)
{
    static const char *const aims[] = {"", "`range`: 4,", "`range`: 6, `missile`: true,",
                                       "`range`: 3, `windup`: 1,"};
    static const char *const forms[] = {"`speed`: 200", "`faction`: `them`",
                                        "`senses`: {`hearing`: 30, `all`: true}"};
    static const char *const bodies[] = {"`solid`: false,", "`hidden`: true,", "`hp`: 3,",
                                         "`light`: `n`,", "`solid`: false, `danger`: `n`,"};
    static const char *const looks[] = {"", "", "`looks_like`: {`item`: `gold`},",
                                        "`looks_like`: {`creature`: `v`},"};
    static const char *const statuses[] = {"a", "b"};
    static const char *const objects[] = {"o", "p"};
    for (int i = 0; i < 2; i++) {
        const char *form = PICK(random, forms);
        const char *look = PICK(random, looks);
        const char *rules = any_rules(random);
        write_thing("status", statuses[i],
                    text_of("%s `creature`: {%s %s}, %s", look, rules, form, any_triggers(random)),
                    "");
        const char *body = PICK(random, bodies);
        const char *offer = any_ability(random, "");
        write_thing("object", objects[i],
                    text_of("%s %s `offers`: {`it`: %s}", body, any_triggers(random), offer),
                    "`blackboard`: {`n`: 2}, `tables`: {`t`: {}}");
    }
    const char *use = any_ability(random, "");
    write_thing("item", "i",
                text_of("`held`: `b`, `use`: %s, `thrown`: %s", use, any_ability(random, "")), "");
    const char *ability = any_ability(random, PICK(random, aims));
    const char *rules = any_rules(random);
    const char *offer = any_ability(random, "`then`: [],");
    write_doer(
        text_of("%s %s `carries`: [`i`, `i`], `abilities`: {`a`: %s}, `offers`: {`talk`: %s},",
                rules, any_triggers(random), ability, offer),
        "{`type`: `random_selector`, `services`: [{`type`: `pick`, `from`: `objects`, `into`: "
        "`u`}], "
        "`children`: [{`type`: `perform`, `ability`: `a`, `target`: `first(enemy, player)`}, "
        "{`type`: `use`, `item`: `i`}, {`type`: `throw`, `item`: `i`}, {`type`: `attack`}, "
        "{`type`: `use`, `target`: `u`}, {`type`: `wander`}, {`type`: `move_to`, `target`: "
        "`player`, "
        "`services`: [{`type`: `set`, `key`: `pack.t[place(self)]`, `value`: 9}], "
        "`finally`: [{`type`: `clear`, `key`: `pack.t`}, {`type`: `shout`, `text`: `Oh`}]}]},"
        "`tables`: {`t`: {`spread`: 0.9, `seen`: 0.5}, `pack.t`: {`fade`: 0.5, `spread`: 1}}");
}

void play_with_things(Game *game, int turn, int last)
{
    static const char keys[] = "lljEkhl.";
    for (; turn < last && game_world(game)->outcome == OUTCOME_PLAYING; turn++) {
        Controls controls = {0};
        controls_press(&controls, game, keys[turn % (int)strlen(keys)]);
        if (game_world(game)->turn == turn) // a menu may have opened
            controls_press(&controls, game, 'a');
        if (game_world(game)->turn == turn)
            scene_wait(game, 1);
    }
}
