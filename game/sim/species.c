#include "game/sim/species.h"

#include "ai/core/memory.h"
#include "ai/core/text.h"

#include <string.h>

static bool is_with_player(const Species *species)
{
    return species->role == ROLE_PLAYER || species->role == ROLE_PET;
}

static bool has_grievance(const Species *a, const Species *b, const Feud *feuds, int feud_count)
{
    for (int i = 0; i < a->enemy_count; i++) {
        if (bt_same_word(a->enemies[i], b->faction))
            return true;
    }
    for (int i = 0; i < feud_count; i++) {
        if (bt_same_word(feuds[i].one, a->faction) && bt_same_word(feuds[i].other, b->faction))
            return true;
    }
    return a->role == ROLE_MONSTER && is_with_player(b);
}

static Stance stance_between(const Species *a, const Species *b, const Feud *feuds, int feud_count)
{
    if (has_grievance(a, b, feuds, feud_count) || has_grievance(b, a, feuds, feud_count))
        return STANCE_ENEMY;
    if (bt_same_word(a->faction, b->faction) || (is_with_player(a) && is_with_player(b)))
        return STANCE_FRIEND;
    return STANCE_NEUTRAL;
}

Cast *cast_create(BtRegistry *registry, const Species *const *species, int count, const Feud *feuds,
                  int feud_count)
{
    Cast *cast = bt_allocate(1, sizeof *cast);
    cast->registry = registry;
    cast->species = bt_duplicate(species, count, sizeof(const Species *));
    cast->count = count;
    cast->stances = bt_allocate(count * count, sizeof *cast->stances);
    for (int a = 0; a < count; a++) {
        const Species *one = species[a];
        for (int b = 0; b < count; b++)
            cast->stances[a * count + b] =
                (uint8_t)stance_between(one, species[b], feuds, feud_count);
        if (one->tree && bt_mind_size(one->tree) > cast->mind_size)
            cast->mind_size = bt_mind_size(one->tree);
        if (a != PLAYER_SPECIES && one->senses.sight > cast->keenest_sight)
            cast->keenest_sight = one->senses.sight;
        if (one->senses.hearing > cast->keenest_hearing)
            cast->keenest_hearing = one->senses.hearing;
    }
    return cast;
}

void cast_destroy(Cast *cast)
{
    if (!cast)
        return;
    free(cast->species);
    free(cast->stances);
    free(cast);
}

int cast_find(const Cast *cast, const char *name)
{
    for (int i = PLAYER_SPECIES + 1; i < cast->count; i++) {
        if (strcmp(cast->species[i]->name, name) == 0)
            return i;
    }
    return NO_SPECIES;
}
