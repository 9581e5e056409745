/* What a study's games say of each measure. */
#include "game/cli/study.h"

#include <math.h>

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

bool is_share(const Measure *measure)
{
    return measure->kind == MEASURE_WIN || measure->kind == MEASURE_SURVIVAL ||
           measure->kind == MEASURE_BRANCH;
}

int column_of(const Study *study, const Measure *measure)
{
    return study_find_measure(study, measure->kind, measure->who, measure->branch);
}

/* A branch or a side that a study lacks had a share of 0 in it. */
static double value_at(const Study *study, int seed_index, int column)
{
    return column < 0 ? 0 : study_row(study, seed_index)[column];
}

Estimate estimate_of(const Study *study, const Measure *measure)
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

Estimate change_in(const Study studies[2], const Measure *measure)
{
    Estimate estimate = {0};
    const int columns[] = {column_of(&studies[0], measure), column_of(&studies[1], measure)};
    for (int i = 0; i < studies[0].plan.seeds; i++)
        estimate_add(&estimate,
                     value_at(&studies[1], i, columns[1]) - value_at(&studies[0], i, columns[0]));
    return finished(estimate, false);
}
