#include "game/sim/world/body.h"

#include "ai/base/fields.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

#include <string.h>

static void apply_status(Stats *stats, const StatusTraits *status)
{
    // If the bearer has no ranged attack, copy the status's whole `ranged`, so that the fields that
    // the status omits get their defaults.
    if (stats->ranged.range == 0)
        stats->ranged = status->stats.ranged;
    bt_fields_update(status->changes, status->params, stats);
    stats->cone_cosine = cone_cosine(stats->senses.cone);
    stats->can |= status->stats.can;
    if (status->stats.step_cost.json)
        stats->step_cost = status->stats.step_cost;
    if (status->stats.hostile.json)
        stats->hostile = status->stats.hostile;
}

void refresh_effective_stats(World *world, const Actor *actor)
{
    if (actor->status_count == 0)
        return;
    SlotNotes *notes = cache_slot(world->cache, actor_slot(actor->id));
    if (!notes->stats)
        notes->stats = bt_allocate(1, sizeof *notes->stats);
    *notes->stats =
        (EffectiveStats){traits_of(world, actor)->stats, actor->species, .looks_like = NO_SPECIES};
    for (int i = 0; i < actor->status_count; i++) {
        const Species *status = world->cast->species[actor->statuses[i].species];
        apply_status(&notes->stats->stats, &status->status);
        if (status->has_faction && !is_object(world, actor)) // an object is never anybody's friend
            notes->stats->side = actor->statuses[i].species;
        if (status->status.looks_like && !is_object(world, actor))
            notes->stats->looks_like =
                cast_find(world->cast, status->status.looks_like_kind, status->status.looks_like);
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

/* If the actor is inside a wall or a door that it can no longer enter, returns the nearest free
 * cell that it can enter. Otherwise returns the actor's own cell. */
static Cell way_out_of_wall(const World *world, const Actor *actor)
{
    if (!is_walled_in(world, actor) || can_enter(world, actor, actor->at))
        return actor->at;
    for (int steps = 1; steps <= MAX_SIGHT; steps++) {
        for (int y = actor->at.y - steps; y <= actor->at.y + steps; y++) {
            const int stride = abs(y - actor->at.y) == steps ? 1 : 2 * steps;
            for (int x = actor->at.x - steps; x <= actor->at.x + steps; x += stride) {
                if (can_enter(world, actor, cell_at(x, y)) && !world_actor_at(world, cell_at(x, y)))
                    return cell_at(x, y);
            }
        }
    }
    return actor->at;
}

/* Puts the actor back on the map, so that the cache records its new faction and hearing. Drops the
 * actor's planned path, because the path depends on which doors the actor can open. */
static void return_with_new_stats(World *world, Actor *actor)
{
    refresh_effective_stats(world, actor);
    world_place(world, actor, way_out_of_wall(world, actor));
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

void set_lasting_statuses(World *world, Actor *actor, Words old, Words fresh)
{
    for (int i = 0; i < old.count; i++) {
        const Status *status =
            actor_status(actor, cast_find(world->cast, KIND_STATUS, old.items[i]));
        if (status && !words_have(fresh, old.items[i]))
            status_lose(world, actor, status);
    }
    for (int i = 0; i < fresh.count; i++) {
        const int status = cast_find(world->cast, KIND_STATUS, fresh.items[i]);
        if (status != NO_SPECIES && !words_have(old, fresh.items[i]))
            status_gain(world, actor, status, FOREVER);
    }
}

bool actor_has_word(const World *world, const Actor *actor, const char *word, bool is_fooled)
{
    const Species *disguise = is_fooled ? disguise_of(world, actor) : NULL;
    for (int i = 0; i < actor->status_count; i++) {
        const Species *status = world->cast->species[actor->statuses[i].species];
        const bool shows = !disguise || (disguise->kind != KIND_ITEM && !status->status.looks_like);
        if (shows && (strcmp(status->name, word) == 0 || words_have(status->tags, word)))
            return true;
    }
    if (disguise)
        return words_have(disguise->tags, word);
    return words_have(species_of(world, actor)->tags, word) ||
           (has_skill(stats_of(world, actor), SKILL_FLY) && strcmp(word, "fly") == 0);
}
