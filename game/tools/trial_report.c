#include "game/tools/trial.h"

#include "ai/base/json_writer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    BAR_CELLS = 10,
    CHART_ROWS = 4,
};

static const char *const measure_names[] = {"wins",         "turns",        "reached", "survival",
                                            "damage_dealt", "damage_taken", "branch"};

/* Lists the measures of all trials. A measure of a branch that only the second trial has is listed
 * with the other measures of its species. */
static Measures measures_of(const Trial *trials, int count)
{
    Measures all = {0};
    for (int i = 0; i < trials[0].measures.count; i++) {
        const Measure *measure = &trials[0].measures.items[i];
        *BT_PUSH(all) = measure;
        const bool ends_group =
            i + 1 == trials[0].measures.count || strcmp(measure[1].who, measure->who) != 0;
        for (int j = 0; count > 1 && ends_group && measure->kind >= MEASURE_SURVIVAL &&
                        j < trials[1].measures.count;
             j++) {
            const Measure *extra = &trials[1].measures.items[j];
            if (extra->kind == MEASURE_BRANCH && strcmp(extra->who, measure->who) == 0 &&
                column_of(&trials[0], extra) < 0)
                *BT_PUSH(all) = extra;
        }
    }
    for (int j = 0; count > 1 && j < trials[1].measures.count; j++) {
        const Measure *extra = &trials[1].measures.items[j];
        const bool is_placed =
            extra->kind == MEASURE_BRANCH &&
            trial_find_measure(&trials[0], MEASURE_SURVIVAL, extra->who, "") >= 0;
        if (!is_placed && column_of(&trials[0], extra) < 0)
            *BT_PUSH(all) = extra;
    }
    return all;
}

char *estimate_text(const Measure *measure, Estimate estimate)
{
    BtText cell = {0};
    if (estimate.count == 0)
        bt_text_add(&cell, "    -");
    else if (is_share(measure))
        bt_text_format(&cell, "%4.0f%%", estimate.mean * 100);
    else
        bt_text_format(&cell, "%5.1f", estimate.mean);
    if (estimate.has_interval && is_share(measure))
        bt_text_format(&cell, " (%.0f-%.0f)", estimate.low * 100, estimate.high * 100);
    else if (estimate.has_interval)
        bt_text_format(&cell, " (%.1f-%.1f)", estimate.low, estimate.high);
    return bt_text_take(&cell);
}

static void add_cell(BtText *line, const Measure *measure, Estimate estimate)
{
    char *cell = estimate_text(measure, estimate);
    const int bar = is_share(measure) ? (int)lround(estimate.mean * BAR_CELLS) : 0;
    char *with_bar = bt_format("%-15s %.*s", cell, bar, "##########");
    bt_text_format(line, "%-27s", with_bar);
    free(with_bar);
    free(cell);
}

void add_trimmed_line(BtText *out, BtText *line)
{
    while (line->chars[line->length - 1] == ' ')
        line->chars[--line->length] = '\0';
    bt_text_add_line(out, "%s", line->chars);
    bt_text_release(line);
}

static void add_row(BtText *out, const Trial *trials, int count, const Measure *measure)
{
    static const char *const labels[] = {
        [MEASURE_TURNS] = "turns", [MEASURE_SURVIVAL] = "survival", "damage dealt", "damage taken"};
    const Estimate estimates[] = {estimate_of(&trials[0], measure),
                                  estimate_of(&trials[count - 1], measure)};
    if (measure->kind == MEASURE_BRANCH && estimates[0].sum == 0 && estimates[1].sum == 0)
        return;
    BtText line = {0};
    if (measure->kind == MEASURE_BRANCH)
        bt_text_format(&line, "  in %-12s ", measure->branch);
    else
        bt_text_format(&line, "  %-15s ",
                       measure->kind == MEASURE_WIN || measure->kind == MEASURE_DEPTH
                           ? measure->who
                           : labels[measure->kind]);
    for (int i = 0; i < count; i++)
        add_cell(&line, measure, estimates[i]);
    const Estimate change = count > 1 ? change_in(trials, measure) : (Estimate){0};
    if (change.is_beyond_chance)
        bt_text_format(&line, "%+.*f *", is_share(measure) ? 0 : 1,
                       change.mean * (is_share(measure) ? 100 : 1));
    add_trimmed_line(out, &line);
}

void add_trial_heading(BtText *out, const Trial *trial)
{
    const TrialPlan *plan = &trial->plan;
    bt_text_add_line(out, "%s: seeds %" PRIu64 " to %" PRIu64 ", at most %d turns each.",
                     trial->game->title, plan->batch.first_seed,
                     plan->batch.first_seed + (uint64_t)plan->batch.seeds - 1, plan->turns);
    if (plan->batch.seeds == 1)
        bt_text_add_line(out, "One game gives no interval.");
}

bool add_caveat(BtText *out, const Trial *trial, const char *variant)
{
    if (!seeds_changed_nothing(trial))
        return trial->plan.batch.seeds > 1;
    bt_text_add_line(
        out,
        "The seeds changed nothing%s%s: all %d games were the same, so there is no interval.%s",
        variant ? " with " : "", variant ? variant : "", trial->plan.batch.seeds,
        trial->game->map && trial->game->map->scatter == 0 ? " Try --scatter 2." : "");
    return false;
}

void add_population_charts(BtText *out, const Trial *trial, const char *variant, int rows)
{
    const Cast *cast = game_world(trial->game)->cast;
    bool has_title = false;
    // A dungeon gets no charts, because the counts cover only the level that the player is on.
    for (int species = 0; !trial->game->dungeon && species < cast->count; species++) {
        if (!population_changes(trial->population, species))
            continue;
        if (!has_title)
            bt_text_add_line(out, "Population%s%s%s",
                             trial->plan.batch.seeds > 1 ? " on average" : "",
                             variant ? ", with " : "", variant ? variant : "");
        has_title = true;
        bt_text_add_line(out, "  %s", cast->species[species]->name);
        population_draw(out, trial->population, species, rows);
    }
}

char *trial_report(const Trial *trials, int count, const char *against)
{
    BtText out = {0};
    Measures measures = measures_of(trials, count);
    add_trial_heading(&out, &trials[0]);
    bool has_intervals = false;
    for (int i = 0; i < count; i++)
        has_intervals = add_caveat(&out, &trials[i], i > 0 ? against : NULL) || has_intervals;
    if (has_intervals)
        bt_text_add_line(&out, "In brackets: 95%% confidence.%s",
                         count > 1 ? " A * marks a change that is beyond chance." : "");
    bt_text_add(&out, "\n");
    if (count > 1)
        bt_text_add_line(&out, "%-19s%-27s%s", "Who won", "as it is", against);
    else
        bt_text_add_line(&out, "Who won");
    for (int i = 0; i < measures.count; i++) {
        const Measure *measure = measures.items[i];
        if (measure->kind == MEASURE_TURNS || measure->kind == MEASURE_SURVIVAL)
            bt_text_add_line(&out, "%s", measure->kind == MEASURE_TURNS ? "Length" : measure->who);
        if (measure->kind == MEASURE_DEPTH && measures.items[i - 1]->kind != MEASURE_DEPTH)
            bt_text_add_line(&out, "Depth reached");
        add_row(&out, trials, count, measure);
    }
    for (int i = 0; i < count; i++)
        add_population_charts(&out, &trials[i], i > 0 ? against : NULL, CHART_ROWS);
    free(measures.items);
    return bt_text_take(&out);
}

static void add_estimate(BtText *out, const char *name, Estimate estimate)
{
    bt_put_open(out, name, '{');
    bt_put_number(out, "mean", estimate.mean);
    bt_put_number(out, "low", estimate.has_interval ? estimate.low : NAN); // NAN is written as null
    bt_put_number(out, "high", estimate.has_interval ? estimate.high : NAN);
    bt_put_number(out, "count", estimate.count);
    bt_put_number(out, "sum", estimate.sum);
    bt_put_number(out, "sum_of_squares", estimate.sum_of_squares);
    bt_put_close(out, '}');
}

static void add_population(BtText *out, const char *name, const Trial *trial)
{
    const Population *population = trial->population;
    const Cast *cast = game_world(trial->game)->cast;
    const int count = population_sample_count(population);
    bt_put_open(out, name, '{');
    bt_put_open(out, "turns", '[');
    for (int i = 0; i < count; i++)
        bt_put_number(out, NULL, population_turn(population, i));
    bt_put_close(out, ']');
    bt_put_open(out, "kinds", '[');
    for (int species = 0; species < cast->count; species++) {
        if (population->kinds[species].last == 0 && !population_changes(population, species))
            continue;
        bt_put_open(out, NULL, '{');
        bt_put_text(out, "who", cast->species[species]->name);
        bt_put_open(out, "mean", '[');
        for (int i = 0; i < count; i++)
            bt_put_number(out, NULL, population_mean(population, species, i));
        bt_put_close(out, ']');
        bt_put_close(out, '}');
    }
    bt_put_close(out, ']');
    bt_put_close(out, '}');
}

void put_trial_report(BtText *out, const Trial *trials, int count)
{
    Measures measures = measures_of(trials, count);
    bt_put_owned(out, "first_seed", bt_format("%" PRIu64, trials[0].plan.batch.first_seed));
    bt_put_number(out, "seeds", trials[0].plan.batch.seeds);
    bt_put_number(out, "turns", trials[0].plan.turns);
    bt_put_flag(out, "seeds_changed_nothing", seeds_changed_nothing(&trials[0]));
    bt_put_open(out, "measures", '[');
    for (int i = 0; i < measures.count; i++) {
        const Measure *measure = measures.items[i];
        bt_put_open(out, NULL, '{');
        bt_put_text(out, "measure", measure_names[measure->kind]);
        bt_put_text(out, "who", measure->who);
        if (measure->kind == MEASURE_BRANCH)
            bt_put_text(out, "branch", measure->branch);
        add_estimate(out, "result", estimate_of(&trials[0], measure));
        if (count > 1) {
            add_estimate(out, "against", estimate_of(&trials[1], measure));
            const Estimate change = change_in(trials, measure);
            add_estimate(out, "change", change);
            bt_put_flag(out, "beyond_chance", change.is_beyond_chance);
        }
        bt_put_close(out, '}');
    }
    bt_put_close(out, ']');
    for (int i = 0; i < count; i++)
        add_population(out, i > 0 ? "population_against" : "population", &trials[i]);
    free(measures.items);
}
