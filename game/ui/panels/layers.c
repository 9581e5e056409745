#include "game/ui/panels/layers.h"

#include "game/sim/navigation/walk.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/tables.h"

#include <math.h>

static const Look unmarked = {0};

/* The layers' fixed marks. Other marks are computed from a number, such as a score. */
#define SEEN                              \
    {                                     \
        ",",                              \
        {                                 \
            INK_BLUE, .paper = PAPER_BLUE \
        }                                 \
    }
#define STEPS_HEARD                       \
    {                                     \
        ":",                              \
        {                                 \
            INK_CYAN, .paper = PAPER_TEAL \
        }                                 \
    }
#define STONE_HEARD                       \
    {                                     \
        ",",                              \
        {                                 \
            INK_BLUE, .paper = PAPER_BLUE \
        }                                 \
    }
#define SMELT                               \
    {                                       \
        "0",                                \
        {                                   \
            INK_GREEN, .paper = PAPER_GREEN \
        }                                   \
    }
#define NOT_SMELT                          \
    {                                      \
        ",",                               \
        {                                  \
            INK_GREEN, .shade = SHADE_SOFT \
        }                                  \
    }
#define UNLIT                             \
    {                                     \
        ",",                              \
        {                                 \
            INK_BLUE, .paper = PAPER_BLUE \
        }                                 \
    }
#define THREATENED                      \
    {                                   \
        "0",                            \
        {                               \
            INK_RED, .paper = PAPER_RED \
        }                               \
    }
#define OTHER_ENTRY                          \
    {                                        \
        ",",                                 \
        {                                    \
            INK_YELLOW, .paper = PAPER_AMBER \
        }                                    \
    }

/* Nothing is marked for a creature that perceives everything. */
static Look mark_sight(const LayerFrame *frame, Cell cell)
{
    return !stats_of(frame->world, frame->actor)->senses.all &&
                   sees_cell(frame->world, frame->actor, cell)
               ? (Look)SEEN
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
    return hears_steps ? (Look)STEPS_HEARD : (Look)STONE_HEARD;
}

static Look mark_scent(const LayerFrame *frame, Cell cell)
{
    const int32_t left_on = scent_at(frame->world, cell);
    const int32_t age = frame->world->turn - left_on;
    if (left_on == 0)
        return unmarked;
    if (age >= stats_of(frame->world, frame->actor)->senses.smell)
        return (Look)NOT_SMELT;
    return (Look){digit_glyph(age / 10), ((Look)SMELT).style};
}

static Look mark_light(const LayerFrame *frame, Cell cell)
{
    return is_lit(frame->world, cell) ? unmarked : (Look)UNLIT;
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
    return (Look){digit_glyph(steps % 10),
                  steps < 4 ? ((Look)THREATENED).style
                            : (Style){steps < 10 ? INK_ORANGE : INK_GREEN, .shade = SHADE_SOFT}};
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
               : (Look)OTHER_ENTRY;
}

static Look mark_nothing(BT_UNUSED const LayerFrame *frame, BT_UNUSED Cell cell)
{
    return unmarked;
}

const LayerRules *layer_rules(Layer layer)
{
    static const LayerRules layers[LAYER_COUNT] = {
        [LAYER_SIGHT] =
            {NULL, mark_sight, {{SEEN, "it sees"}}, .is_tint = true, .shows_plan = true},
        [LAYER_SOUND] = {prepare_sound,
                         mark_sound,
                         {{STEPS_HEARD, "steps"}, {STONE_HEARD, "a stone"}},
                         .is_tint = true},
        [LAYER_SCENT] = {NULL, mark_scent, {{SMELT, "age / 10"}, {NOT_SMELT, "too old"}}},
        [LAYER_LIGHT] = {NULL, mark_light, {{UNLIT, "dark"}}, .is_tint = true},
        [LAYER_PATH] = {NULL, mark_nothing, .shows_plan = true},
        [LAYER_FLEE] = {prepare_flee,
                        mark_flee,
                        {{THREATENED, "steps from its threat"}},
                        .shows_plan = true},
        [LAYER_SCORES] = {NULL,
                          mark_score,
                          {{PICKED_LOOK, "picked"},
                           {HOTTEST_LOOK, "best"},
                           {DROPPED_LOOK, "dropped"}}},
        [LAYER_TABLE] = {prepare_table,
                         mark_table,
                         {{COOLEST_LOOK, "low"}, {HOTTEST_LOOK, "high"}},
                         .is_tint = true,
                         .shows_plan = true},
        [LAYER_NONE] = {NULL, mark_nothing},
    };
    return &layers[layer];
}

static Look as_drawn(Layer layer, Look mark)
{
    mark.glyph = layer_rules(layer)->is_tint && canvas_is_rich() ? NULL : mark.glyph;
    return mark;
}

Look layer_mark(Layer layer, const LayerFrame *frame, Cell cell)
{
    return as_drawn(layer, layer_rules(layer)->mark(frame, cell));
}

void write_legend_entry(Pen *pen, Look mark, const char *meaning)
{
    if (pen->x + text_width(meaning) + 3 > pen->end)
        return;
    pen_write(pen, mark.style, "%s", mark.glyph ? mark.glyph : "  ");
    pen_write(pen, INKED(INK_GRAY), " %s  ", meaning);
}

void write_layer_legend(Pen *pen, Layer layer)
{
    const LegendEntry *entries = layer_rules(layer)->legend;
    for (int i = 0; i < MOST_LEGEND_ENTRIES && entries[i].meaning; i++)
        write_legend_entry(pen, as_drawn(layer, entries[i].mark), entries[i].meaning);
}
