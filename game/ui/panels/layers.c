#include "game/ui/panels/layers.h"

#include "game/sim/navigation/walk.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/tables.h"

#include <math.h>

static const Look unmarked = {0};

static char digit(int number)
{
    return (char)(number > 9 ? '9' : '0' + number);
}

/* Nothing is marked for a creature that perceives everything. */
static Look mark_sight(const LayerFrame *frame, Cell cell)
{
    return !stats_of(frame->world, frame->actor)->senses.all &&
                   sees_cell(frame->world, frame->actor, cell)
               ? (Look){',', {INK_YELLOW, .paper = PAPER_WARM}}
               : unmarked;
}

static void prepare_sound(LayerFrame *frame)
{
    const int hearing = stats_of(frame->world, frame->actor)->senses.hearing;
    frame->sound = hearing > 0 ? spread_sound(frame->world, frame->actor->at, hearing) : NULL;
}

static Look mark_sound(const LayerFrame *frame, Cell cell)
{
    const int cost = frame->sound ? search_cost(frame->sound, cell) : UNREACHED;
    if (cost == UNREACHED)
        return unmarked;
    const bool hears_steps = cost * ORDINARY_HEARING <=
                             LOUDNESS_STEP * stats_of(frame->world, frame->actor)->senses.hearing;
    return (Look){hears_steps ? '!' : ':', {INK_CYAN, .paper = PAPER_COOL}};
}

static Look mark_scent(const LayerFrame *frame, Cell cell)
{
    const int32_t left_on = scent_at(frame->world, cell);
    const int32_t age = frame->world->turn - left_on;
    if (left_on == 0)
        return unmarked;
    if (age >= stats_of(frame->world, frame->actor)->senses.smell)
        return (Look){'_', INKED(INK_GREEN)};
    return (Look){digit(age / 10), {INK_GREEN, .paper = PAPER_GREEN}};
}

static Look mark_light(const LayerFrame *frame, Cell cell)
{
    return is_lit(frame->world, cell) ? (Look){',', {INK_YELLOW, .paper = PAPER_WARM}}
                                      : (Look){'_', INKED(INK_BLUE)};
}

static void prepare_flee(LayerFrame *frame)
{
    const Actor *actor = frame->actor;
    const BtBelief *memory = &actor->percepts[PERCEPT_LAST_ENEMY];
    if (actor->plan.kind == PLAN_ESCAPE && frame->world->turn - actor->plan.used_on <= 1)
        frame->threat = threat_field(frame->world, actor, actor->plan.goal);
    else if (memory->value.kind != BT_UNSET && frame->world->turn < memory->expires)
        frame->threat = threat_field(frame->world, actor, memory->value.place);
}

static Look mark_flee(const LayerFrame *frame, Cell cell)
{
    const int steps = frame->threat ? wave_cost(frame->threat, cell) : UNREACHED;
    if (steps == UNREACHED)
        return unmarked;
    return (Look){digit(steps % 10), steps < 4 ? (Style){INK_RED, .paper = PAPER_ALARM}
                                               : INKED(steps < 10 ? INK_ORANGE : INK_GREEN)};
}

static Look mark_score(const LayerFrame *frame, Cell cell)
{
    return heat_map_look(frame->scores, cell);
}

/* The scale always includes 0, so that a trail looks cooler where it has faded. */
static void prepare_table(LayerFrame *frame)
{
    const BtTree *tree = species_of(frame->world, frame->actor)->tree;
    if (frame->table_key != BT_NO_KEY)
        frame->table = table_of(frame->world, frame->actor, bt_key_info(tree, frame->table_key));
    for (int i = 0; frame->table && i < frame->table->count; i++) {
        const BtValue value = frame->table->beliefs[i].value;
        if (value.kind == BT_NUMBER && frame->table->indexes[i].kind == BT_PLACE) {
            frame->lowest = fmin(frame->lowest, value.number);
            frame->highest = fmax(frame->highest, value.number);
        }
    }
}

static Look mark_table(const LayerFrame *frame, Cell cell)
{
    const BtBelief *entry = frame->table ? table_find(frame->table, bt_place(cell)) : NULL;
    if (!entry)
        return unmarked;
    return entry->value.kind == BT_NUMBER
               ? heat_look(entry->value.number, frame->lowest, frame->highest)
               : (Look){'+', {INK_YELLOW, .paper = PAPER_WARM}};
}

static Look mark_nothing(BT_UNUSED const LayerFrame *frame, BT_UNUSED Cell cell)
{
    return unmarked;
}

const LayerRules *layer_rules(Layer layer)
{
    static const LayerRules layers[LAYER_COUNT] = {
        [LAYER_SIGHT] = {"sight", ", it sees   o its path   ? belief", NULL, mark_sight, true},
        [LAYER_SOUND] = {"sound", "! hears steps   : hears a stone", prepare_sound, mark_sound,
                         false},
        [LAYER_SCENT] = {"scent", "0-9 trail's age/10   _ can't smell", NULL, mark_scent, false},
        [LAYER_LIGHT] = {"light", ", lit   _ dark   ? belief", NULL, mark_light, false},
        [LAYER_PATH] = {"path", "o its path   X its goal   ? belief", NULL, mark_nothing, true},
        [LAYER_FLEE] = {"flee field", "0-9 steps from threat   o its path", prepare_flee, mark_flee,
                        true},
        [LAYER_SCORES] = {"scores", "* picked   0-9 score   x dropped", NULL, mark_score, false},
        [LAYER_TABLE] = {"table", "0-9 low to high   + other   o its path", prepare_table,
                         mark_table, true},
        [LAYER_NONE] = {"none", "", NULL, mark_nothing, false},
    };
    return &layers[layer];
}
