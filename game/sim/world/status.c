#include "game/sim/world/body.h"

#include "ai/base/fields.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

#include <string.h>

static void apply_status(Stats *stats, const StatusTraits *status)
{
    // With no ranged attack, start from the status's `ranged`, where omitted fields have defaults.
    if (stats->ranged.range == 0)
        stats->ranged = status->stats.ranged;
    bt_fields_update(status->changes, status->params, stats);
    stats->cone_cosine = cone_cosine(stats->senses.cone);
    stats->can |= status->stats.can;
}

void refresh_effective_stats(World *world, const Actor *actor)
{
    if (actor->status_count == 0)
        return;
    SlotNotes *notes = cache_slot(world->cache, actor_slot(actor->id));
    if (!notes->stats)
        notes->stats = bt_allocate(1, sizeof *notes->stats);
    *notes->stats = (EffectiveStats){traits_of(world, actor)->stats, .side = actor->species};
    for (int i = 0; i < actor->status_count; i++) {
        const Species *status = world->cast->species[actor->statuses[i].species];
        apply_status(&notes->stats->stats, &status->status);
        if (status->has_faction && !is_object(world, actor)) // an object is never anybody's friend
            notes->stats->side = actor->statuses[i].species;
    }
}

Status *actor_status(Actor *actor, int species)
{
    for (int i = 0; i < actor->status_count; i++) {
        if (actor->statuses[i].species == species)
            return &actor->statuses[i];
    }
    return NULL;
}

/* Puts the actor back on the map, because the cache depends on the actor's side and hearing. Drops
 * the actor's plan, because the plan depends on which doors the actor can open. */
static void return_with_new_stats(World *world, Actor *actor)
{
    refresh_effective_stats(world, actor);
    world_place(world, actor, actor->at);
    actor->plan.kind = PLAN_NONE;
}

bool status_gain(World *world, Actor *actor, int species, int32_t until)
{
    Status *had = actor_status(actor, species);
    if (had && had->until != FOREVER && (had->until != WHILE_HELD || until == FOREVER))
        had->until = until == FOREVER ? FOREVER : bt_max(had->until, until);
    if (had)
        return true;
    if (actor->status_count == MAX_STATUSES) {
        world_note_limit(world, LIMIT_STATUSES);
        return false;
    }
    world_lift(world, actor);
    actor->statuses[actor->status_count++] = (Status){species, world->turn, until};
    return_with_new_stats(world, actor);
    return true;
}

void status_lose(World *world, Actor *actor, const Status *status)
{
    world_lift(world, actor);
    actor->status_count--;
    for (int i = (int)(status - actor->statuses); i < actor->status_count; i++)
        actor->statuses[i] = actor->statuses[i + 1];
    actor->statuses[actor->status_count] = (Status){0};
    return_with_new_stats(world, actor);
}

bool actor_has_word(const World *world, const Actor *actor, const char *word)
{
    for (int i = 0; i < actor->status_count; i++) {
        const Species *status = world->cast->species[actor->statuses[i].species];
        if (strcmp(status->name, word) == 0 || words_have(status->tags, word))
            return true;
    }
    return words_have(species_of(world, actor)->tags, word);
}
