#include "game/ui/panels/heat_map.h"

#include "ai/base/numbers.h"

#include <math.h>

HeatMap heat_map_create(const BtAgent *agent, BtNodeId pick)
{
    HeatMap map = {pick, .lowest = INFINITY, .highest = -INFINITY};
    for (int i = 0; i < bt_candidate_count(agent, pick); i++) {
        const BtCandidate candidate = bt_candidate(agent, pick, i);
        *BT_PUSH(map.candidates) = candidate;
        if (candidate.is_kept) {
            map.lowest = fmin(map.lowest, candidate.score);
            map.highest = fmax(map.highest, candidate.score);
        }
    }
    return map;
}

void heat_map_release(HeatMap *map)
{
    free(map->candidates.items);
    *map = (HeatMap){0};
}

int heat_map_find(const HeatMap *map, Cell cell)
{
    for (int i = 0; i < map->candidates.count; i++) {
        const BtValue value = map->candidates.items[i].value;
        if (same_cell(value.place, cell) && bt_value_has_place(value))
            return i;
    }
    return -1;
}

const char *digit_glyph(int number)
{
    return &"0123456789"[bt_clamp(number, 0, 9)];
}

Look heat_look(double number, double lowest, double highest)
{
    // Halve the numbers first, so that their difference cannot overflow.
    const double spread = highest / 2 - lowest / 2;
    const int ninths = spread > 0 ? (int)round(9 * ((number / 2 - lowest / 2) / spread)) : 9;
    return (Look){digit_glyph(ninths),
                  {INK_PLAIN, (Paper)(PAPER_HEAT + ninths / 2), .shade = SHADE_SOFT}};
}

Look heat_map_look(const HeatMap *map, Cell cell)
{
    const int index = heat_map_find(map, cell);
    if (index < 0)
        return (Look){0};
    const BtCandidate *candidate = &map->candidates.items[index];
    if (!candidate->is_kept)
        return (Look)DROPPED_LOOK;
    if (candidate->is_chosen)
        return (Look)PICKED_LOOK;
    return heat_look(candidate->score, map->lowest, map->highest);
}
