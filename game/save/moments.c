/* Writes and reads one moment of a game: its world, and its actors' histories. */
#include "game/save/parts.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json_writer.h"

#include <stdlib.h>

void write_moment(Writer *writer, World *world, const ActorHistories *histories)
{
    Archive *archive = &writer->archive;
    archive->open(archive, "world", NULL, 0);
    archive_world(archive, world);
    archive->close(archive);
    archive->open(archive, "dossiers", &(int){world->actors.count}, 0);
    for (int slot = 0; slot < world->actors.count && !archive->is_stopped; slot++) {
        ActorHistory *history = actor_history_find(histories, &world->actors.items[slot]);
        if (!history)
            continue;
        archive->open(archive, NULL, NULL, 0);
        bt_put_nonzero(writer->out, "slot", slot);
        archive_history(archive, world->cast, history);
        if (history->trace)
            bt_put_owned(writer->out, "trace", bt_trace_to_json(history->trace));
        archive->close(archive);
    }
    archive->close(archive);
}

static bool has_sound_player(const World *world)
{
    const Actor *player = world_player(world);
    if (!player)
        return !world->player && !world->is_ghost;
    return player->level == world->level &&
           (player->body == BODY_DEAD) == (world->outcome == OUTCOME_DIED);
}

static bool has_sound_kinds(const World *world, const Actor *actor)
{
    for (int i = 0; i < actor->status_count; i++) {
        if (world->cast->species[actor->statuses[i].species]->kind != KIND_STATUS)
            return false;
    }
    return (actor->species == PLAYER_SPECIES) == is_player(world, actor) &&
           has_body(species_of(world, actor));
}

/* Checks that every item on the map exists. If the save omits the map's items, each reads as item
 * 0, and the game may have no items at all. */
static bool has_sound_piles(const World *world, const Level *level)
{
    for (int i = 0; i < level_size(level); i++) {
        const Pile pile = level->tiles[i].pile;
        if ((pile.count > 0 && pile.item >= world->cast->item_count) ||
            level->tiles[i].seen_item > world->cast->item_count)
            return false;
    }
    return true;
}

/* Checks that the fields agree with each other, which range checks alone cannot ensure. */
static bool is_sound(const World *world)
{
    if (world->levels.count == 0 || !has_sound_player(world))
        return false;
    bool is_well = true;
    for (int depth = 0; depth < world->levels.count; depth++) {
        const Level *level = &world->levels.items[depth];
        is_well = is_well && has_sound_piles(world, level);
        bool *is_taken = bt_allocate(level_size(level), sizeof *is_taken);
        for (int slot = 0; slot < world->actors.count; slot++) {
            const Actor *actor = &world->actors.items[slot];
            is_well = is_well && has_sound_kinds(world, actor);
            if (actor->level != depth || !traits_of(world, actor)->solid ||
                actor->body == BODY_DEAD || (world->is_ghost && is_player(world, actor)))
                continue;
            is_well = is_well && !is_taken[level_index(level, actor->at)] && actor->hp > 0;
            is_taken[level_index(level, actor->at)] = true;
        }
        free(is_taken);
    }
    return is_well;
}

static ActorHistories read_histories(Loader *loader, const World *world)
{
    ActorHistories histories = {0};
    Archive *archive = &loader->archive;
    int count = 0;
    archive->open(archive, "dossiers", &count, world->actors.count);
    for (int i = 0; i < count && !archive->is_stopped; i++) {
        int32_t slot = 0;
        archive->open(archive, NULL, NULL, 0);
        archive->number(archive, "slot", &slot, 0, world->actors.count - 1);
        const Actor *actor = &world->actors.items[slot];
        if (actor_history_find(&histories, actor)) {
            bt_error(loader->reader.diagnostics, loader->top->at,
                     "the save is damaged: a creature has two histories");
        } else {
            ActorHistory *history = actor_history_open(&histories, world, actor);
            archive_reserve(archive, 1,
                            sizeof *history + (history->trace ? bt_trace_size(history->trace) : 0));
            archive_history(archive, world->cast, history);
            if (history->trace)
                bt_trace_from_json(&loader->reader, history->trace, loader_take(loader, "trace"));
        }
        archive->close(archive);
    }
    archive->close(archive);
    return histories;
}

Keyframe read_moment(Loader *loader, const Cast *cast)
{
    Archive *archive = &loader->archive;
    const int errors = bt_diagnostics_errors(loader->reader.diagnostics);
    World *world = world_create(cast, 0);
    archive->open(archive, "world", NULL, 0);
    archive_world(archive, world);
    archive->close(archive);
    if (!archive->is_stopped && bt_diagnostics_errors(loader->reader.diagnostics) == errors &&
        is_sound(world))
        return (Keyframe){.world = world, .histories = read_histories(loader, world)};
    world_destroy(world);
    return (Keyframe){0};
}
