#include "game/tools/census.h"

#include "ai/base/text.h"
#include "game/files/paths.h"

#include <stdlib.h>

void census_take(Census *census, const World *world)
{
    census->alive.count = 0;
    for (int species = 0; species < world->cast->count; species++)
        *BT_PUSH(census->alive) = 0;
    for (int slot = 0; slot < world->actors.count; slot++) {
        const Actor *actor = &world->actors.items[slot];
        census->alive.items[actor->species] += actor->body != BODY_DEAD;
    }
}

static bool is_creature(const Cast *cast, int species)
{
    return cast->species[species]->kind == KIND_CREATURE;
}

static bool are_at_odds(const Census *census, const Cast *cast, int one, int other)
{
    return cast_stance(cast, one, other) == STANCE_ENEMY && census->alive.items[one] > 0 &&
           census->alive.items[other] > (one == other) && is_creature(cast, one) &&
           is_creature(cast, other);
}

bool census_has_conflict(Census *census, const Cast *cast)
{
    if (are_at_odds(census, cast, census->one, census->other))
        return true;
    for (int one = 0; one < cast->count; one++) {
        for (int other = 0; census->alive.items[one] > 0 && other < cast->count; other++) {
            if (are_at_odds(census, cast, one, other)) {
                census->one = one;
                census->other = other;
                return true;
            }
        }
    }
    return false;
}

void census_release(Census *census)
{
    free(census->alive.items);
    *census = (Census){0};
}

const char *side_name(const Species *species)
{
    return has_body(species) && species->body.role == ROLE_PET ? "player" : species->faction;
}

static bool has_had_enemies(const Cast *cast, int species)
{
    for (int other = PLAYER_SPECIES + 1; other < cast->count; other++) {
        if (is_creature(cast, other) && cast_stance(cast, species, other) == STANCE_ENEMY)
            return true;
    }
    return false;
}

char *census_verdict(const Census *census, const Cast *cast)
{
    Paths sides = {0};
    BtText winners = {0};
    BtText survivors = {0};
    for (int i = 0; i < cast->count; i++) {
        const Species *species = cast->species[i];
        if (census->alive.items[i] == 0 || !is_creature(cast, i) || !has_had_enemies(cast, i))
            continue;
        bt_text_separate(&survivors, ", ");
        bt_text_format(&survivors, "%s x%d", species->name, census->alive.items[i]);
        if (paths_contain(&sides, side_name(species)))
            continue;
        paths_add(&sides, side_name(species));
        bt_text_separate(&winners, " and ");
        bt_text_add(&winners, side_name(species));
    }
    char *verdict = sides.count == 0 ? bt_format("Nobody wins, since nobody is left.")
                                     : bt_format("Victory for %s! Left standing: %s.",
                                                 winners.chars, survivors.chars);
    bt_text_release(&survivors);
    bt_text_release(&winners);
    paths_release(&sides);
    return verdict;
}
