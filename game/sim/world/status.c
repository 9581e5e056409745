#include "game/sim/world/status.h"

#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

#include <string.h>

static void lay_over(EffectiveStats *stats, const Species *status, int number)
{
    Species *species = &stats->species;
    if (species->ranged.range == 0)
        species->ranged = status->ranged; // with the defaults of what it leaves out
    for (int i = 0; i < status->overlay.count; i++) {
        const Overlaid patch = status->overlay.items[i];
        memcpy((char *)species + patch.offset, (const char *)status + patch.offset, patch.size);
    }
    species->can |= status->can;
    if (status->has_faction && species->kind == KIND_CREATURE) // an object stays nobody's friend
        stats->side = number;
}

void refresh_effective_stats(World *world, const Actor *actor)
{
    if (actor->status_count == 0)
        return;
    SlotNotes *notes = cache_slot(world->cache, actor_slot(actor->id));
    if (!notes->stats)
        notes->stats = bt_allocate(1, sizeof *notes->stats);
    *notes->stats = (EffectiveStats){*world->cast->species[actor->species], .side = actor->species};
    for (int i = 0; i < actor->status_count; i++) {
        const int number = actor->statuses[i].species;
        lay_over(notes->stats, world->cast->species[number], number);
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

/* The index of the map knows each body's side and ears, and a plan the doors that it can open. */
static void return_with_new_stats(World *world, Actor *actor)
{
    refresh_effective_stats(world, actor);
    world_place(world, actor, actor->at);
    actor->plan.kind = PLAN_NONE;
}

bool status_gain(World *world, Actor *actor, int species, int32_t until)
{
    Status *had = actor_status(actor, species);
    if (had && had->until != FOR_GOOD && (had->until != WHILE_HELD || until == FOR_GOOD))
        had->until = until == FOR_GOOD ? FOR_GOOD : bt_max(had->until, until);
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
