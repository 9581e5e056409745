#include "game/sim/world/species.h"

#include "ai/base/memory.h"
#include "ai/base/text.h"

#include <stdlib.h>
#include <string.h>

const char *const kind_names[] = {"creature", "object", "status", "item", NULL};

bool words_have(Words words, const char *word)
{
    for (int i = 0; i < words.count; i++) {
        if (strcmp(words.items[i], word) == 0)
            return true;
    }
    return false;
}

double cone_cosine(int degrees)
{
    const double angle = degrees * (3.14159265358979323846 / 360);
    double term = 1;
    double sum = 1;
    for (int n = 2; n <= 30; n += 2) {
        term *= -angle * angle / (n * (n - 1));
        sum += term;
    }
    return sum - 1e-9; // a cell exactly on the cone's edge counts as inside
}

static bool is_with_player(Role role)
{
    return role == ROLE_PLAYER || role == ROLE_PET;
}

/* Which factions are at war. A faction is identified by the number of its first species. */
typedef struct {
    const Cast *cast;
    int *faction_of; // by species
    Role *role_of;   // by species
    bool *is_at_war; // a matrix with a row and a column for each species
} Politics;

static int find_faction(const Cast *cast, const char *name)
{
    for (int i = 0; i < cast->count; i++) {
        const char *faction = cast->species[i]->faction;
        if (cast->species[i]->kind != KIND_CREATURE && !cast->species[i]->has_faction)
            continue;
        if (strcmp(name, faction) == 0 || bt_same_word(name, faction))
            return i;
    }
    return NO_SPECIES;
}

/* Returns the species' Role. An object takes the role of the first creature of its faction. */
static Role find_role(const Cast *cast, const Species *species)
{
    if (species->kind == KIND_CREATURE)
        return species->body.role;
    for (int i = 0; species->has_faction && i < cast->count; i++) {
        const Species *other = cast->species[i];
        if (other->kind == KIND_CREATURE && bt_same_word(species->faction, other->faction))
            return other->body.role;
    }
    return species->has_faction ? ROLE_MONSTER : ROLE_NPC;
}

static void set_stance(const Cast *cast, int a, int b, Stance stance)
{
    cast->stances[a * cast->count + b] = cast->stances[b * cast->count + a] = (uint8_t)stance;
}

static Stance natural_stance(const Politics *politics, int a, int b)
{
    const Role one = politics->role_of[a];
    const Role other = politics->role_of[b];
    const int side = politics->faction_of[a];
    const int other_side = politics->faction_of[b];
    if (politics->is_at_war[side * politics->cast->count + other_side] ||
        (one == ROLE_MONSTER && is_with_player(other)) ||
        (other == ROLE_MONSTER && is_with_player(one)))
        return STANCE_ENEMY;
    return side == other_side || (is_with_player(one) && is_with_player(other)) ? STANCE_FRIEND
                                                                                : STANCE_NEUTRAL;
}

static void declare_feud(const Politics *politics, Feud feud)
{
    const int count = politics->cast->count;
    const int one = find_faction(politics->cast, feud.one);
    const int other = find_faction(politics->cast, feud.other);
    if (one != NO_SPECIES && other != NO_SPECIES)
        politics->is_at_war[one * count + other] = politics->is_at_war[other * count + one] = true;
}

/* Makes the species an enemy of each faction in its `enemies` list. The rest of its own faction is
 * not affected. */
static void add_grudges(const Politics *politics, int species)
{
    const Cast *cast = politics->cast;
    for (int i = 0; i < cast->species[species]->enemies.count; i++) {
        const int faction = find_faction(cast, cast->species[species]->enemies.items[i]);
        for (int other = 0; other < cast->count; other++) {
            if (politics->faction_of[other] == faction)
                set_stance(cast, species, other, STANCE_ENEMY);
        }
    }
}

static void take_stances(const Cast *cast, const Feud *feuds, int feud_count)
{
    const Politics politics = {cast, bt_allocate(cast->count, sizeof(int)),
                               bt_allocate(cast->count, sizeof(Role)),
                               bt_allocate(cast->count * cast->count, sizeof(bool))};
    for (int i = 0; i < cast->count; i++) {
        const Species *species = cast->species[i];
        const bool has_side = species->kind == KIND_CREATURE || species->has_faction;
        politics.faction_of[i] = has_side ? find_faction(cast, species->faction) : i;
        politics.role_of[i] = find_role(cast, cast->species[i]);
    }
    for (int i = 0; i < feud_count; i++)
        declare_feud(&politics, feuds[i]);
    for (int a = 0; a < cast->count; a++) {
        for (int b = 0; b <= a; b++)
            set_stance(cast, a, b, natural_stance(&politics, a, b));
    }
    for (int i = 0; i < cast->count; i++)
        add_grudges(&politics, i);
    // An object may have enemies and friends, but everybody is neutral towards an object.
    for (int pair = 0; pair < cast->count * cast->count; pair++) {
        if (cast->species[pair % cast->count]->kind == KIND_OBJECT)
            cast->stances[pair] = STANCE_NEUTRAL;
    }
    free(politics.role_of);
    free(politics.faction_of);
    free(politics.is_at_war);
}

static bool is_worth_less(const Species *a, const Species *b)
{
    return a->item.worth != b->item.worth ? a->item.worth < b->item.worth
                                          : strcmp(a->name, b->name) < 0;
}

static void add_item(Cast *cast, const Species *item)
{
    assert(cast->item_count < MAX_ITEMS);
    int rank = cast->item_count;
    for (; rank > 0 && is_worth_less(item, cast->items[cast->items_by_worth[rank - 1]]); rank--)
        cast->items_by_worth[rank] = cast->items_by_worth[rank - 1];
    cast->items_by_worth[rank] = cast->item_count;
    cast->items[cast->item_count++] = item;
    cast->has_held |= item->item.held != NULL;
    cast->brightest_item = bt_max(cast->brightest_item, item->item.light);
}

int cast_terrain_set(const Cast *cast, uint32_t walks_on)
{
    int index = 0;
    while (index < cast->terrain_set_count && cast->terrain_sets[index] != walks_on)
        index++;
    return index;
}

Cast *cast_create(BtRegistry *registry, const Species *const *species, int count, const Feud *feuds,
                  int feud_count)
{
    assert(count > PLAYER_SPECIES && count < 1 << SPECIES_BITS);
    Cast *cast = bt_allocate(1, sizeof *cast);
    cast->registry = registry;
    cast->species = bt_duplicate(species, count, sizeof(const Species *));
    cast->count = count;
    cast->stances = bt_allocate(count * count, sizeof *cast->stances);
    take_stances(cast, feuds, feud_count);

    for (int i = 0; i < count; i++) {
        const Species *one = species[i];
        if (one->tree && bt_mind_size(one->tree) > cast->mind_size)
            cast->mind_size = bt_mind_size(one->tree);
        if (one->tree)
            cast->most_nodes = bt_max(cast->most_nodes, bt_tree_node_count(one->tree));
        cast->most_spawns = bt_max(cast->most_spawns, one->most_spawns);
        if (one->kind == KIND_ITEM) {
            add_item(cast, one);
            cast->has_things |= one->most_spawns > 0;
            continue;
        }
        const Stats *stats = species_stats(one);
        cast->has_hostile |= stats->hostile.json != NULL;
        if (stats->walks_on && cast->terrain_set_count < MAX_TERRAIN_SETS &&
            cast_terrain_set(cast, stats->walks_on) == cast->terrain_set_count)
            cast->terrain_sets[cast->terrain_set_count++] = stats->walks_on;
        if (i != PLAYER_SPECIES)
            cast->keenest_sight = bt_max(cast->keenest_sight, sight_reach(stats));
        cast->keenest_hearing = bt_max(cast->keenest_hearing, stats->senses.hearing);
        cast->has_things |= one->kind != KIND_CREATURE || one->all_abilities.count > 0;
        cast->has_witnesses |= one->on[TRIGGER_WITNESS] != NULL;
        cast->has_rules |= one->rules[RULES_INCOMING].count + one->rules[RULES_OUTGOING].count > 0;
        cast->has_tables |= one->tree && bt_tree_table_count(one->tree) > 0;
        cast->has_lamps |= one->kind == KIND_OBJECT && one->body.object.light.json;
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

int cast_find(const Cast *cast, Kind kind, const char *name)
{
    for (int i = PLAYER_SPECIES + 1; i < cast->count; i++) {
        if (cast->species[i]->kind == kind && strcmp(cast->species[i]->name, name) == 0)
            return i;
    }
    return NO_SPECIES;
}

const Ability *abilities_find(Abilities abilities, BtSymbol name)
{
    for (int i = 0; i < abilities.count; i++) {
        if (bt_symbol(abilities.items[i].name) == name)
            return &abilities.items[i];
    }
    return NULL;
}
