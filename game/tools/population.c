#include "game/tools/population.h"

#include "ai/base/text.h"

#include <math.h>

size_t population_size(int kinds)
{
    return sizeof(Population) + (size_t)kinds * sizeof((Population *)NULL)->kinds[0];
}

static void coarsen(Population *population, int kinds)
{
    population->doublings++;
    for (int kind = 0; kind < kinds; kind++) {
        int64_t *samples = population->kinds[kind].samples;
        for (int i = 0; i < POPULATION_SAMPLES; i++)
            samples[i] = 2 * i < POPULATION_SAMPLES ? samples[i + i] : population->kinds[kind].last;
    }
}

/* The first sample at or after that turn. */
static int sample_for(const Population *population, int32_t turn)
{
    return (int)((turn + (INT64_C(1) << population->doublings) - 1) >> population->doublings);
}

void population_note(Population *population, const Census *census, int32_t turn)
{
    while (sample_for(population, turn) >= POPULATION_SAMPLES)
        coarsen(population, census->alive.count);
    population->games = 1;
    population->last_turn = turn;
    for (int kind = 0; kind < census->alive.count; kind++) {
        const int alive = census->alive.items[kind];
        if (population->kinds[kind].last == alive)
            continue;
        population->kinds[kind].last = alive;
        for (int i = sample_for(population, turn); i < POPULATION_SAMPLES; i++)
            population->kinds[kind].samples[i] = alive;
    }
}

void population_add(Population *sum, Population *part, int kinds)
{
    while (sum->doublings != part->doublings)
        coarsen(sum->doublings < part->doublings ? sum : part, kinds);
    sum->games += part->games;
    sum->last_turn = bt_max(sum->last_turn, part->last_turn);
    for (int kind = 0; kind < kinds; kind++) {
        sum->kinds[kind].last += part->kinds[kind].last;
        for (int i = 0; i < POPULATION_SAMPLES; i++)
            sum->kinds[kind].samples[i] += part->kinds[kind].samples[i];
    }
}

int population_sample_count(const Population *population)
{
    return sample_for(population, population->last_turn) + 1;
}

int32_t population_turn(const Population *population, int sample)
{
    const int64_t turn = (int64_t)sample << population->doublings;
    return turn < population->last_turn ? (int32_t)turn : population->last_turn;
}

double population_mean(const Population *population, int species, int sample)
{
    return (double)population->kinds[species].samples[sample] / population->games;
}

bool population_changes(const Population *population, int species)
{
    for (int i = 0; i < POPULATION_SAMPLES; i++) {
        if (population->kinds[species].samples[i] != population->kinds[species].last)
            return true;
    }
    return false;
}

/* One character of a bar chart. A character shows up to three steps of height, and any share above
 * 0 gets at least one step. */
static char bar_letter(double share, int rows, int row)
{
    static const char letters[] = " .:#";
    const int height = share > 0 ? bt_max((int)lround(share * rows * 3), 1) : 0;
    return letters[bt_clamp(height - 3 * row, 0, 3)];
}

void population_draw(BtText *out, const Population *population, int species, int rows)
{
    const int count = population_sample_count(population);
    double most = 0;
    for (int i = 0; i < count; i++)
        most = fmax(most, population_mean(population, species, i));
    for (int row = rows - 1; row >= 0; row--) {
        char bars[POPULATION_SAMPLES + 1] = "";
        int length = 0;
        for (int i = 0; i < count; i++) {
            bars[i] = bar_letter(most > 0 ? population_mean(population, species, i) / most : 0,
                                 rows, row);
            length = bars[i] == ' ' ? length : i + 1;
        }
        if (row == rows - 1)
            bt_text_add_line(out, "%9g |%.*s", round(most * 10) / 10, length, bars);
        else
            bt_text_add_line(out, "%9s |%.*s", row == 0 ? "0" : "", length, bars);
    }
    bt_text_add_line(out, "%9s  0%*d", "turn", bt_max(count - 1, 4), population->last_turn);
}
