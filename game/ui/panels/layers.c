#include "game/ui/panels/layers.h"

#include "game/sim/navigation/flee.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/senses/scent.h"

static const Look unmarked = {0};

static char digit(int number)
{
    return (char)(number > 9 ? '9' : '0' + number);
}

static Look mark_sight(const LayerView *view, Cell cell)
{
    return sees_cell(view->world, view->actor, cell)
               ? (Look){',', {INK_YELLOW, .paper = PAPER_WARM}}
               : unmarked;
}

static void prepare_sound(LayerView *view)
{
    const int hearing = species_of(view->world, view->actor)->senses.hearing;
    view->sound = hearing > 0 ? spread_sound(view->world, view->actor->at, hearing) : NULL;
}

static Look mark_sound(const LayerView *view, Cell cell)
{
    const int cost = view->sound ? search_cost(view->sound, cell) : UNREACHED;
    if (cost == UNREACHED)
        return unmarked;
    const bool hears_steps = cost * ORDINARY_HEARING <=
                             LOUDNESS_STEP * species_of(view->world, view->actor)->senses.hearing;
    return (Look){hears_steps ? '!' : ':', {INK_CYAN, .paper = PAPER_COOL}};
}

static Look mark_scent(const LayerView *view, Cell cell)
{
    const int32_t left_on = scent_at(view->world, cell);
    const int32_t age = view->world->turn - left_on;
    if (left_on == 0)
        return unmarked;
    if (age >= species_of(view->world, view->actor)->senses.smell)
        return (Look){'_', INKED(INK_GREEN)};
    return (Look){digit(age / 10), {INK_GREEN, .paper = PAPER_GREEN}};
}

static Look mark_light(const LayerView *view, Cell cell)
{
    return is_lit(view->world, cell) ? (Look){',', {INK_YELLOW, .paper = PAPER_WARM}}
                                     : (Look){'_', INKED(INK_BLUE)};
}

static void prepare_flee(LayerView *view)
{
    const Actor *actor = view->actor;
    const BtBelief *memory = &actor->percepts[PERCEPT_LAST_ENEMY];
    if (actor->plan.kind == PLAN_ESCAPE && view->world->turn - actor->plan.used_on <= 1)
        view->threat = threat_field(view->world, actor, actor->plan.goal);
    else if (memory->value.kind != BT_UNSET && view->world->turn < memory->expires)
        view->threat = threat_field(view->world, actor, memory->value.place);
}

static Look mark_flee(const LayerView *view, Cell cell)
{
    const int steps = view->threat ? wave_cost(view->threat, cell) : UNREACHED;
    if (steps == UNREACHED)
        return unmarked;
    return (Look){digit(steps % 10), steps < 4 ? (Style){INK_RED, .paper = PAPER_ALARM}
                                               : INKED(steps < 10 ? INK_ORANGE : INK_GREEN)};
}

static Look mark_nothing(BT_UNUSED const LayerView *view, BT_UNUSED Cell cell)
{
    return unmarked;
}

const LayerRules *layer_rules(Layer layer)
{
    static const LayerRules layers[LAYER_COUNT] = {
        [LAYER_SIGHT] = {"sight", ", it sees   o its way   ? belief", NULL, mark_sight, true},
        [LAYER_SOUND] = {"sound", "! hears steps   : hears a stone", prepare_sound, mark_sound,
                         false},
        [LAYER_SCENT] = {"scent", "0-9 trail's age/10   _ can't smell", NULL, mark_scent, false},
        [LAYER_LIGHT] = {"light", ", lit   _ dark   ? belief", NULL, mark_light, false},
        [LAYER_PATH] = {"path", "o its way   X its goal   ? belief", NULL, mark_nothing, true},
        [LAYER_FLEE] = {"flee field", "0-9 steps from threat   o its way", prepare_flee, mark_flee,
                        true},
        [LAYER_NONE] = {"none", "", NULL, mark_nothing, false},
    };
    return &layers[layer];
}

Ink item_ink(Item item)
{
    return item_info[item].is_food      ? INK_RED
           : item_info[item].heals > 0  ? INK_MAGENTA
           : item_info[item].damage > 0 ? INK_PLAIN
                                        : INK_YELLOW;
}
