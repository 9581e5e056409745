/* "Is my change better?" Reports on a study, or on two side by side. */
#include "game/cli/study.h"

#include <cJSON.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_SEEDS = 100000,
    DEFAULT_TURNS = 500,
    BAR_CELLS = 10,
};

static const char *const measure_names[] = {"wins",         "turns",        "survival",
                                            "damage_dealt", "damage_taken", "branch"};

/* A mean, with its 95% confidence interval. */
typedef struct {
    int count;
    double sum, sum_of_squares;
    double mean, low, high;
} Estimate;

static void estimate_add(Estimate *estimate, double value)
{
    if (isnan(value))
        return;
    estimate->count++;
    estimate->sum += value;
    estimate->sum_of_squares += value * value;
}

/* Student's t for 95%: exact for the smallest samples, and then by its series in 1 / freedom. */
static double student_t(int freedom)
{
    static const double smallest[] = {0, 12.706, 4.303, 3.182, 2.776};
    return freedom < BT_COUNT(smallest)
               ? smallest[freedom]
               : 1.96 + 2.372 / freedom + 3.3 / ((double)freedom * freedom);
}

/* A rate gets Wilson's interval, which stays honest at 0% and 100%. */
static Estimate finished(Estimate estimate, bool is_rate)
{
    const double count = estimate.count;
    if (estimate.count == 0)
        return estimate;
    estimate.mean = estimate.sum / count;
    double centre = estimate.mean;
    double spread = 0;
    if (is_rate) {
        const double pad = 1.96 * 1.96 / count;
        centre = (estimate.mean + pad / 2) / (1 + pad);
        spread = sqrt(pad * estimate.mean * (1 - estimate.mean) + pad * pad / 4) / (1 + pad);
    } else if (estimate.count > 1) {
        const double variance =
            (estimate.sum_of_squares - estimate.sum * estimate.mean) / (count - 1);
        spread = student_t(estimate.count - 1) * sqrt(fmax(variance, 0) / count);
    }
    estimate.low = centre - spread;
    estimate.high = centre + spread;
    return estimate;
}

static bool is_share(const Measure *measure)
{
    return measure->kind == MEASURE_WIN || measure->kind == MEASURE_SURVIVAL ||
           measure->kind == MEASURE_BRANCH;
}

/* Its column in the study, or -1. */
static int column_of(const Study *study, const Measure *measure)
{
    return study_find_measure(study, measure->kind, measure->who, measure->branch);
}

/* A branch or a side that a study lacks had a share of 0 in it. */
static double value_at(const Study *study, int seed_index, int column)
{
    return column < 0 ? 0 : study_row(study, seed_index)[column];
}

static Estimate estimate_of(const Study *study, const Measure *measure)
{
    Estimate estimate = {0};
    const int column = column_of(study, measure);
    for (int i = 0; i < study->plan.seeds; i++)
        estimate_add(&estimate, value_at(study, i, column));
    estimate = finished(estimate, measure->kind == MEASURE_WIN);
    estimate.low = fmax(estimate.low, 0);
    estimate.high = is_share(measure) ? fmin(estimate.high, 1) : estimate.high;
    return estimate;
}

/* Seed by seed, which cancels the luck that the two share. */
static Estimate change_in(const Study studies[2], const Measure *measure)
{
    Estimate estimate = {0};
    const int columns[] = {column_of(&studies[0], measure), column_of(&studies[1], measure)};
    for (int i = 0; i < studies[0].plan.seeds; i++)
        estimate_add(&estimate,
                     value_at(&studies[1], i, columns[1]) - value_at(&studies[0], i, columns[0]));
    return finished(estimate, false);
}

typedef BT_LIST(const Measure *) Measures;

/* Those of either study, with the second's extra ones beside their kin. */
static Measures measures_of(const Study *studies, int count)
{
    Measures all = {0};
    for (int i = 0; i < studies[0].measures.count; i++) {
        const Measure *measure = &studies[0].measures.items[i];
        *BT_PUSH(all) = measure;
        const bool ends_group =
            i + 1 == studies[0].measures.count || strcmp(measure[1].who, measure->who) != 0;
        for (int j = 0; count > 1 && ends_group && measure->kind >= MEASURE_SURVIVAL &&
                        j < studies[1].measures.count;
             j++) {
            const Measure *extra = &studies[1].measures.items[j];
            if (extra->kind == MEASURE_BRANCH && strcmp(extra->who, measure->who) == 0 &&
                column_of(&studies[0], extra) < 0)
                *BT_PUSH(all) = extra;
        }
    }
    for (int j = 0; count > 1 && j < studies[1].measures.count; j++) {
        const Measure *extra = &studies[1].measures.items[j];
        const bool is_placed =
            extra->kind == MEASURE_BRANCH &&
            study_find_measure(&studies[0], MEASURE_SURVIVAL, extra->who, "") >= 0;
        if (!is_placed && column_of(&studies[0], extra) < 0)
            *BT_PUSH(all) = extra;
    }
    return all;
}

static void add_cell(BtText *line, const Measure *measure, Estimate estimate)
{
    char *cell = is_share(measure)
                     ? bt_format("%4.0f%% (%.0f-%.0f)", estimate.mean * 100, estimate.low * 100,
                                 estimate.high * 100)
                     : bt_format("%5.1f (%.1f-%.1f)", estimate.mean, estimate.low, estimate.high);
    if (is_share(measure))
        bt_text_format(line, "%-15s %-*.*s ", cell, BAR_CELLS,
                       (int)lround(estimate.mean * BAR_CELLS), "##########");
    else
        bt_text_format(line, "%-27s", cell);
    free(cell);
}

static void print_row(const Study *studies, int count, const Measure *measure)
{
    static const char *const labels[] = {
        [MEASURE_TURNS] = "turns", "survival", "damage dealt", "damage taken"};
    const Estimate estimates[] = {estimate_of(&studies[0], measure),
                                  estimate_of(&studies[count - 1], measure)};
    if (measure->kind == MEASURE_BRANCH && estimates[0].sum == 0 && estimates[1].sum == 0)
        return;
    BtText line = {0};
    if (measure->kind == MEASURE_BRANCH)
        bt_text_format(&line, "  in %-12s ", measure->branch);
    else
        bt_text_format(&line, "  %-15s ",
                       measure->kind == MEASURE_WIN ? measure->who : labels[measure->kind]);
    for (int i = 0; i < count; i++)
        add_cell(&line, measure, estimates[i]);
    const Estimate change = count > 1 ? change_in(studies, measure) : (Estimate){0};
    if (change.count > 1 && (change.low > 0 || change.high < 0))
        bt_text_format(&line, "%+.*f *", is_share(measure) ? 0 : 1,
                       change.mean * (is_share(measure) ? 100 : 1));
    while (line.chars[line.length - 1] == ' ')
        line.chars[--line.length] = '\0';
    print_line(stdout, "%s", line.chars);
    bt_text_release(&line);
}

static void print_report(const Call *call, const Study *studies, int count,
                         const Measures *measures)
{
    const StudyPlan *plan = &studies[0].plan;
    print_line(stdout,
               "%s: seeds %" PRIu64 " to %" PRIu64
               ", at most %d turns each. In brackets: 95%% confidence.",
               studies[0].game->title, plan->first_seed,
               plan->first_seed + (uint64_t)plan->seeds - 1, plan->turns);
    if (count > 1)
        puts("A * marks a change that is beyond chance.");
    putchar('\n');
    if (count > 1)
        print_line(stdout, "%-19s%-27s%s", "Who won", "as it is", call_text(call, OPTION_AGAINST));
    else
        puts("Who won");
    for (int i = 0; i < measures->count; i++) {
        const Measure *measure = measures->items[i];
        if (measure->kind == MEASURE_TURNS || measure->kind == MEASURE_SURVIVAL)
            print_line(stdout, "%s", measure->kind == MEASURE_TURNS ? "Length" : measure->who);
        print_row(studies, count, measure);
    }
}

static void add_estimate(cJSON *object, const char *name, Estimate estimate)
{
    cJSON *json = cJSON_AddObjectToObject(object, name);
    cJSON_AddNumberToObject(json, "mean", estimate.mean);
    cJSON_AddNumberToObject(json, "low", estimate.low);
    cJSON_AddNumberToObject(json, "high", estimate.high);
    cJSON_AddNumberToObject(json, "count", estimate.count);
    cJSON_AddNumberToObject(json, "sum", estimate.sum);
    cJSON_AddNumberToObject(json, "sum_of_squares", estimate.sum_of_squares);
}

static void print_report_as_json(const Study *studies, int count, const Measures *measures)
{
    char *first_seed = bt_format("%" PRIu64, studies[0].plan.first_seed);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddRawToObject(json, "first_seed", first_seed);
    cJSON_AddNumberToObject(json, "seeds", studies[0].plan.seeds);
    cJSON_AddNumberToObject(json, "turns", studies[0].plan.turns);
    cJSON *list = cJSON_AddArrayToObject(json, "measures");
    for (int i = 0; i < measures->count; i++) {
        const Measure *measure = measures->items[i];
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "measure", measure_names[measure->kind]);
        cJSON_AddStringToObject(entry, "who", measure->who);
        if (measure->kind == MEASURE_BRANCH)
            cJSON_AddStringToObject(entry, "branch", measure->branch);
        add_estimate(entry, "result", estimate_of(&studies[0], measure));
        if (count > 1) {
            add_estimate(entry, "against", estimate_of(&studies[1], measure));
            add_estimate(entry, "change", change_in(studies, measure));
        }
        cJSON_AddItemToArray(list, entry);
    }
    print_json(json);
    free(first_seed);
}

/* N means 1 to N; A-B, or A..B, is a range. */
static bool read_seeds(const char *text, StudyPlan *plan)
{
    char *end = NULL;
    uint64_t last = strtoull(text, &end, 10);
    plan->first_seed = 1;
    if (end > text && (end[0] == '-' || strncmp(end, "..", 2) == 0)) {
        plan->first_seed = last;
        last = strtoull(end + (end[0] == '-' ? 1 : 2), &end, 10);
    }
    plan->seeds = (int)((last - plan->first_seed) % MOST_SEEDS) + 1;
    return *text >= '0' && *text <= '9' && !*end && last >= plan->first_seed &&
           last - plan->first_seed < MOST_SEEDS && last < UINT64_MAX;
}

static bool run_study(const Call *call, GameOptions options, StudyPlan plan,
                      const char *first_folder, Study *study)
{
    Paths folders = {0};
    if (first_folder)
        paths_add(&folders, first_folder);
    for (int i = 0; i < call->values[OPTION_TREES].count; i++)
        paths_add(&folders, call->values[OPTION_TREES].items[i]);
    options.tree_folders = &folders;
    Game *game = open_game(&options);
    paths_release(&folders);
    return game && study_run(study, game, plan);
}

static ExitStatus trial(const Call *call)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    StudyPlan plan = {
        .turns = (int32_t)call_number(call, OPTION_TURNS, DEFAULT_TURNS),
        .jobs = (int)call_number(call, OPTION_JOBS, cores > 0 ? (uint64_t)cores : 1),
        .keys = call_text(call, OPTION_KEYS),
        .has_autopilot = call_has(call, OPTION_AUTOPILOT),
    };
    if (!read_seeds(call_text(call, OPTION_SEEDS), &plan))
        return call_refuse(call,
                           "--seeds takes a count, or a range such as 101-200, of 1 to %d seeds",
                           MOST_SEEDS);
    if (call->operand_count == 0 && !call_has(call, OPTION_DUNGEON))
        return call_refuse(call, "it needs a map, or --dungeon");
    if (plan.jobs == 0)
        return call_refuse(call, "--jobs must be at least 1");
    GameOptions options = {.tracing = TRACING_ALL};
    ExitStatus status = read_game_options(call, &options);
    const char *against = call_text(call, OPTION_AGAINST);
    if (status != EXIT_FINE)
        return status;

    Study studies[2] = {0};
    const int count = against ? 2 : 1;
    if (run_study(call, options, plan, NULL, &studies[0]) &&
        (!against || run_study(call, options, plan, against, &studies[1]))) {
        Measures measures = measures_of(studies, count);
        if (call_has(call, OPTION_JSON))
            print_report_as_json(studies, count, &measures);
        else
            print_report(call, studies, count, &measures);
        free(measures.items);
    } else {
        status = EXIT_BAD_INPUT;
    }
    study_release(&studies[0]);
    study_release(&studies[1]);
    return status;
}

const CliCommand command_trial = {
    .name = "trial",
    .usage = "MAP --seeds N [--against TREES] [--turns N] [--jobs N] [--json]",
    .summary = "Plays a map over many seeds, and measures what happens.",
    .most_operands = 1,
    .options = WITH(OPTION_DUNGEON) | WITH(OPTION_AUTOPILOT) | WITH(OPTION_TREES) |
               WITH(OPTION_KEYS) | WITH(OPTION_TURNS) | WITH(OPTION_SEEDS) | WITH(OPTION_AGAINST) |
               WITH(OPTION_JOBS) | WITH(OPTION_JSON),
    .required = WITH(OPTION_SEEDS),
    .run = trial,
};
