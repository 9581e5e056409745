#include "game/sim/world/status.h"

#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

#include <string.h>

static void lay_over(Form *form, const Species *status, int number)
{
    Species *species = &form->species;
    if (species->ranged.range == 0)
        species->ranged = status->ranged; // with the defaults of what it leaves out
    for (int i = 0; i < status->overlay.count; i++) {
        const Overlaid patch = status->overlay.items[i];
        memcpy((char *)species + patch.offset, (const char *)status + patch.offset, patch.size);
    }
    species->can |= status->can;
    if (status->has_faction && species->kind == KIND_CREATURE) // an object stays nobody's friend
        form->side = number;
}

void refresh_form(World *world, const Actor *actor)
{
    if (actor->status_count == 0)
        return;
    SlotNotes *notes = scratch_slot(world->scratch, actor_slot(actor->id));
    if (!notes->form)
        notes->form = bt_allocate(1, sizeof *notes->form);
    *notes->form = (Form){*world->cast->species[actor->species], .side = actor->species};
    for (int i = 0; i < actor->status_count; i++) {
        const int number = actor->statuses[i].species;
        lay_over(notes->form, world->cast->species[number], number);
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
static void return_in_new_form(World *world, Actor *actor)
{
    refresh_form(world, actor);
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
    return_in_new_form(world, actor);
    return true;
}

void status_lose(World *world, Actor *actor, const Status *status)
{
    world_lift(world, actor);
    actor->status_count--;
    for (int i = (int)(status - actor->statuses); i < actor->status_count; i++)
        actor->statuses[i] = actor->statuses[i + 1];
    actor->statuses[actor->status_count] = (Status){0};
    return_in_new_form(world, actor);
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
