#include "game/sim/rules/effects.h"

#include "ai/base/text.h"
#include "game/sim/rules/damage.h"
#include "game/sim/rules/spawning.h"
#include "game/sim/rules/timers.h"
#include "game/sim/rules/triggers.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/witness.h"
#include "game/sim/world/body.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/status.h"
#include "game/sim/world/world.h"

void tell(Landing *landing, const Actor *subject, Verb verb, const char *rest)
{
    world_emit(landing->reading.world,
               (Event){EVENT_AFFECTED, subject, .at = subject ? subject->at : landing->cell,
                       .amount = landing->times++, .text = rest, .verb = verb});
}

/* Takes over `rest`. */
static void tell_owned(Landing *landing, const Actor *subject, Verb verb, char *rest)
{
    tell(landing, subject, verb, rest);
    free(rest);
}

static void do_damage(Landing *landing)
{
    int32_t amount = 0;
    if (formula_number(&landing->reading, &landing->effect->amount, &amount))
        hurt(landing->reading.world, landing->victim, landing->reading.doer, amount);
}

static void do_heal(Landing *landing)
{
    int32_t amount = 0;
    if (formula_number(&landing->reading, &landing->effect->amount, &amount))
        heal(landing->reading.world, landing->victim, amount);
}

static void do_stun(Landing *landing)
{
    int32_t turns = 0;
    if (formula_number(&landing->reading, &landing->effect->turns, &turns))
        stun_for_activations(landing->reading.world, landing->victim, turns);
}

static void do_sleep(Landing *landing)
{
    World *world = landing->reading.world;
    Actor *victim = landing->victim;
    int32_t turns = 0;
    if (is_object(world, victim) ||
        !formula_number(&landing->reading, &landing->effect->turns, &turns))
        return;
    victim->body = BODY_ASLEEP;
    victim->body_until = landing->effect->turns.json ? world->turn + turns + 1 : 0;
    tell(landing, victim, (Verb){"fall", "falls"}, "asleep");
}

static int named_status(const Landing *landing)
{
    return cast_find(landing->reading.world->cast, KIND_STATUS, landing->effect->name);
}

static void do_status(Landing *landing)
{
    World *world = landing->reading.world;
    const Effect *effect = landing->effect;
    const int status = named_status(landing);
    int32_t turns = 0;
    if (status == NO_SPECIES || !formula_number(&landing->reading, &effect->turns, &turns))
        return;
    const bool had_it = actor_status(landing->victim, status);
    if (!status_gain(world, landing->victim, status,
                     effect->turns.json ? world->turn + turns : FOR_GOOD))
        tell(landing, landing->victim, (Verb){"have", "has"}, "16 statuses, and can gain no more");
    else
        tell(landing, landing->victim,
             had_it ? (Verb){"stay", "stays"} : (Verb){"are now", "is now"}, effect->name);
}

static void do_cure(Landing *landing)
{
    const Status *status = actor_status(landing->victim, named_status(landing));
    if (status)
        end_status(landing->reading.world, landing->victim, status);
}

static void arrive(World *world, Actor *actor, Cell cell)
{
    world_place(world, actor, cell);
    trigger_entry(world, actor);
}

static void do_push(Landing *landing)
{
    World *world = landing->reading.world;
    Actor *victim = landing->victim;
    const Cell source = landing->reading.doer->at;
    int32_t steps = 0;
    if (!formula_number(&landing->reading, &landing->effect->steps, &steps) ||
        species_of(world, victim)->fixed || same_cell(source, victim->at))
        return;
    const int away = direction_towards(source, victim->at);
    int moved = 0;
    for (; moved < abs(steps) && !same_cell(source, victim->at); moved++) {
        const Cell next =
            cell_step(victim->at, steps > 0 ? away : direction_towards(victim->at, source));
        if (!level_is_walkable(world_level(world), next) || world_actor_at(world, next) ||
            !cells_are_beside(world_grid(world), victim->at, next))
            break;
        world_lift(world, victim);
        arrive(world, victim, next);
    }
    if (moved > 0)
        tell_owned(landing, victim, (Verb){"are", "is"},
                   bt_format("%s %d step%s", steps > 0 ? "pushed" : "pulled", moved,
                             moved == 1 ? "" : "s"));
}

static void do_teleport(Landing *landing)
{
    World *world = landing->reading.world;
    Actor *doer = landing->reading.doer;
    if (doer->body == BODY_DEAD || (species_of(world, doer)->fixed && !is_object(world, doer)))
        return;
    world_lift(world, doer);
    Cell cell;
    if (!world_free_cell_within(world, landing->cell, FREE_CELL_SEARCH, &cell) ||
        same_cell(cell, doer->at)) {
        world_place(world, doer, doer->at);
        return;
    }
    arrive(world, doer, cell);
    tell_owned(landing, doer, (Verb){"blink", "blinks"}, bt_format("to (%d,%d)", cell.x, cell.y));
}

static void do_give(Landing *landing)
{
    World *world = landing->reading.world;
    const Item item = item_named(world->cast, landing->effect->item);
    int32_t count = 0;
    if (item == NO_ITEM || !formula_number(&landing->reading, &landing->effect->count, &count))
        return;
    uint8_t *carried = &landing->victim->carried[item];
    if (*carried + count > MAX_STACK)
        world_note_limit(world, LIMIT_STACK);
    count = bt_clamp(*carried + count, 0, MAX_STACK) - *carried;
    *carried = (uint8_t)(*carried + count);
    if (count == 0)
        return;
    tell_owned(landing, landing->victim,
               count > 0 ? (Verb){"gain", "gains"} : (Verb){"lose", "loses"},
               abs(count) == 1 ? bt_duplicate_text(item_of(world, item)->item.one)
                               : bt_format("%d %s", abs(count), item_of(world, item)->item.many));
}

static void do_set(Landing *landing)
{
    World *world = landing->reading.world;
    const Effect *effect = landing->effect;
    const BtValue value = formula_value(&landing->reading, &effect->value);
    int32_t turns = 0;
    if (!formula_number(&landing->reading, &effect->lasts, &turns))
        return;
    const BtBelief gift = {value, .expires = effect->lasts.json ? world->turn + turns + 1 : 0,
                           .from = world->cache->chain.cause.doer};
    const BtAgent agent = AGENT_OF(world, landing->victim, NULL);
    const bool is_news =
        !agent.tree ||
        !bt_value_same(bt_board_get(&agent, bt_tree_find_key(agent.tree, effect->key)).value,
                       value);
    if (!actor_give_key(world, landing->victim, effect->key, gift) || !is_news)
        return;
    char *text = bt_value_text(&agent, value);
    tell_owned(landing, landing->victim, (Verb){"have", "has"},
               bt_format("%s set to %s", effect->key, text));
    free(text);
}

static void do_noise(Landing *landing)
{
    int32_t loudness = 0;
    if (formula_number(&landing->reading, &landing->effect->loudness, &loudness))
        make_noise(landing->reading.world,
                   &(Noise){landing->cell, loudness, landing->reading.doer,
                            .sounds_like = "a noise",
                            .word = formula_value(&landing->reading, &landing->effect->about)});
}

static void do_terrain(Landing *landing)
{
    const Effect *effect = landing->effect;
    World *world = landing->reading.world;
    int32_t turns = 0;
    if (formula_number(&landing->reading, &effect->turns, &turns) &&
        change_terrain(world, landing->cell, effect->terrain,
                       effect->turns.json ? world->turn + turns : FOR_GOOD))
        tell(landing, NULL, (Verb){.it = "the ground becomes"},
             terrain_info[effect->terrain].phrase);
}

static void do_remove(Landing *landing)
{
    if (!is_player(landing->reading.world, landing->victim))
        vanish(landing->reading.world, landing->victim);
}

static void do_end(Landing *landing)
{
    World *world = landing->reading.world;
    Actor *player = world_player(world);
    if (world->outcome != OUTCOME_PLAYING)
        return;
    const bool is_won = landing->effect->outcome == 0;
    tell(landing, NULL, (Verb){.it = "the game is"}, is_won ? "won" : "lost");
    if (player && !is_won)
        die(world, player, landing->reading.doer);
    world->outcome = is_won ? OUTCOME_WON : OUTCOME_DIED;
}

// clang-format off
#define EACH_EFFECT(ROW)                                                                      \
    ROW(damage, FALLS_ON_VICTIMS, "amount", "", "{amount} damage",                                 \
        "Takes health, less any armor. Damage to another wakes it, and makes the doer its "        \
        "`attacker`. It is never tripled.", .is_harmful = true)                                    \
    ROW(heal, FALLS_ON_VICTIMS, "amount", "", "heals {amount}", "Gives health back.")              \
    ROW(stun, FALLS_ON_VICTIMS, "turns", "", "stuns for {turns} turns",                            \
        "It loses that many turns, and any wind-up.", .is_harmful = true)                          \
    ROW(sleep, FALLS_ON_VICTIMS, "", "turns", "puts to sleep[ for {turns} turns]",                 \
        "It sleeps until a noise or a blow wakes it, or any `turns` are up.", .is_harmful = true)  \
    ROW(status, FALLS_ON_VICTIMS, "name", "turns", "makes {name}[ for {turns} turns]",             \
        "It gains a status; for good, with no `turns`. Gaining it again keeps the later end.")     \
    ROW(cure, FALLS_ON_VICTIMS, "name", "", "cures {name}", "It loses a status.")                  \
    ROW(push, FALLS_ON_VICTIMS, "steps", "", "pushes {steps} steps",                               \
        "It slides away from the doer until something stops it. A negative number pulls.")         \
    ROW(teleport, FALLS_ONCE, "", "", "teleports",                                                 \
        "The doer moves to the target's cell, or the nearest free one.")                           \
    ROW(spawn, FALLS_ON_CELLS, "", "creature object item count turns blackboard",                  \
        "spawns[ {count}][ {creature}][ {object}][ {item}][ for {turns} turns]",                   \
        "They appear there, or on the nearest free cells, and are gone after any `turns`. With "   \
        "no name, it is the doer's kind.")                                                         \
    ROW(give, FALLS_ON_VICTIMS, "item", "count", "gives[ {count}] {item}",                         \
        "It gains items, or with a negative `count` loses them.")                                  \
    ROW(set, FALLS_ON_VICTIMS, "key value", "for", "sets {key} to {value}",                        \
        "Writes a key on its blackboard, if it has that key.")                                     \
    ROW(noise, FALLS_ONCE, "loudness", "about", "makes a noise of {loudness}",                     \
        "A sound there. With `about`, the doer's friends get a `rumor`, as from a shout.")         \
    ROW(terrain, FALLS_ON_CELLS, "name", "turns", "makes {name}[ for {turns} turns]",              \
        "The cell becomes that, and changes back after any `turns`.")                              \
    ROW(remove, FALLS_ON_VICTIMS, "", "", "removes",                                               \
        "It leaves the world, without dying. The player stays.", .is_harmful = true)               \
    ROW(end, FALLS_ONCE, "outcome", "", "ends the game: {outcome}",                                \
        "The game is won, or the player has died. The first counts.")
// clang-format on

#define AS_TYPE(name, ...) {#name, do_##name, __VA_ARGS__},
#define AS_NAME(name, ...) #name,

const EffectType effect_types[] = {EACH_EFFECT(AS_TYPE)};
const char *const effect_names[] = {EACH_EFFECT(AS_NAME) NULL};
