#include "game/tools/trial.h"

#include <math.h>

static void estimate_add(Estimate *estimate, double value)
{
    if (isnan(value))
        return;
    estimate->least = estimate->count == 0 ? value : fmin(estimate->least, value);
    estimate->most = estimate->count == 0 ? value : fmax(estimate->most, value);
    estimate->above_zero += value > 0;
    estimate->below_zero += value < 0;
    estimate->has_fractions |= value != 0 && fabs(value) != 1;
    estimate->count++;
    estimate->mean = (estimate->sum + value) / estimate->count;
    estimate->sum += value;
    estimate->sum_of_squares += value * value;
}

/* Student's t for 95% confidence. It comes from a table for few degrees of freedom, and otherwise
 * from a series in 1/freedom. */
static double student_t(int freedom)
{
    static const double smallest[] = {0, 12.706, 4.303, 3.182, 2.776};
    return freedom < BT_COUNT(smallest)
               ? smallest[freedom]
               : 1.96 + 2.372 / freedom + 3.3 / ((double)freedom * freedom);
}

static void set_interval(Estimate *estimate, double centre, double spread)
{
    estimate->has_interval = true;
    estimate->low = centre - spread;
    estimate->high = centre + spread;
}

/* The Wilson interval, for yes/no measures. It stays valid at 0% and 100%. */
static void give_wilsons_interval(Estimate *estimate)
{
    const double rate = estimate->mean;
    const double pad = 1.96 * 1.96 / estimate->count;
    set_interval(estimate, (rate + pad / 2) / (1 + pad),
                 sqrt(pad * rate * (1 - rate) + pad * pad / 4) / (1 + pad));
}

/* Student's interval. If all values are equal, the spread is unknown and no interval is set. */
static void give_students_interval(Estimate *estimate)
{
    if (estimate->least == estimate->most)
        return;
    const double count = estimate->count;
    const double variance =
        (estimate->sum_of_squares - estimate->sum * estimate->mean) / (count - 1);
    set_interval(estimate, estimate->mean,
                 student_t(estimate->count - 1) * sqrt(fmax(variance, 0) / count));
}

/* The sign test: whether the numbers of increases and of decreases differ by more than chance would
 * explain (p < 0.05). */
static bool passes_sign_test(const Estimate *change)
{
    const int tosses = change->above_zero + change->below_zero;
    double tail = 0;
    for (int heads = 0; heads <= bt_min(change->above_zero, change->below_zero); heads++)
        tail += exp(lgamma(tosses + 1) - lgamma(heads + 1) - lgamma(tosses - heads + 1) -
                    tosses * log(2));
    return 2 * tail < 0.05;
}

bool is_share(const Measure *measure)
{
    return measure->kind == MEASURE_WIN || measure->kind == MEASURE_DEPTH ||
           measure->kind == MEASURE_SURVIVAL || measure->kind == MEASURE_BRANCH;
}

int column_of(const Trial *trial, const Measure *measure)
{
    return trial_find_measure(trial, measure->kind, measure->who, measure->branch);
}

/* A branch or a side that does not appear in a trial counts as a share of 0. */
static double value_at(const Trial *trial, int seed_index, int column)
{
    return column < 0 ? 0 : trial_row(trial, seed_index)[column];
}

Estimate estimate_of(const Trial *trial, const Measure *measure)
{
    Estimate estimate = {0};
    const int column = column_of(trial, measure);
    for (int i = 0; i < trial->plan.batch.seeds; i++)
        estimate_add(&estimate, value_at(trial, i, column));
    if (estimate.count < 2 || seeds_changed_nothing(trial))
        return estimate;
    if (is_share(measure) && !estimate.has_fractions)
        give_wilsons_interval(&estimate);
    else
        give_students_interval(&estimate);
    estimate.low = fmax(estimate.low, 0);
    estimate.high = is_share(measure) ? fmin(estimate.high, 1) : estimate.high;
    return estimate;
}

Estimate change_in(const Trial trials[2], const Measure *measure)
{
    Estimate estimate = {0};
    const int columns[] = {column_of(&trials[0], measure), column_of(&trials[1], measure)};
    for (int i = 0; i < trials[0].plan.batch.seeds; i++)
        estimate_add(&estimate,
                     value_at(&trials[1], i, columns[1]) - value_at(&trials[0], i, columns[0]));
    if (estimate.count < 2 ||
        (seeds_changed_nothing(&trials[0]) && seeds_changed_nothing(&trials[1])))
        return estimate;
    give_students_interval(&estimate);
    const bool is_only_signs = !estimate.has_fractions || !estimate.has_interval;
    estimate.is_beyond_chance =
        is_only_signs ? passes_sign_test(&estimate) : estimate.low > 0 || estimate.high < 0;
    return estimate;
}
