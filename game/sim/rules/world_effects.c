/* The effects that change the level, or who is on it. */
#include "game/sim/rules/actions.h"
#include "game/sim/rules/effects.h"
#include "game/sim/rules/turn.h"
#include "game/sim/senses/hearing.h"

static void apply_remove(EffectContext *context, BT_UNUSED const void *args)
{
    if (!is_player(context->world, context->target))
        vanish(context->world, context->target);
}

static const EffectType effect_remove = {
    .name = "remove",
    .doc = "The target leaves the world without dying. The player cannot be removed.",
    .summary = "removes",
    .past = "removed {to}",
    .apply = apply_remove,
    .is_harmful = true,
};

typedef struct {
    int32_t loudness;
    BtValue about;
} NoiseArgs;

static void apply_noise(EffectContext *context, const void *raw)
{
    const NoiseArgs *args = raw;
    make_noise(context->world, &(Noise){context->cell, args->loudness, context->doer,
                                        .sounds_like = "a noise", .word = args->about});
}

static const EffectType effect_noise = {
    .name = "noise",
    .doc = "Makes a sound at the target's cell.",
    .summary = "makes a noise of {loudness}",
    .past = "made a noise",
    .apply = apply_noise,
    .scope = ONCE,
    BT_FIELDS(NoiseArgs,
              EFFECT_NUMBER("loudness", NoiseArgs, loudness, .required = true, .max = MAX_LOUDNESS,
                            .doc = "How many steps away the sound can be heard."),
              EFFECT_VALUE(NoiseArgs, about, BT_SOMEWHERE,
                           .doc = "A place or a creature. The doer's friends who hear the sound "
                                  "get this value in their `rumor` key, as with `shout`.")),
};

typedef struct {
    Terrain name;
    int32_t turns;
} TerrainArgs;

static void apply_terrain(EffectContext *context, const void *raw)
{
    const TerrainArgs *args = raw;
    if (change_terrain(context->world, context->cell, args->name,
                       turn_after(context->world, args->turns)))
        effect_report(context, NULL, (Verb){.it = "the ground becomes"}, "%s",
                      terrain_info[args->name].phrase);
}

static const EffectType effect_terrain = {
    .name = "terrain",
    .doc = "Changes the cell's terrain.",
    .summary = "makes {name}[ for {turns} turns]",
    .past = "changed the ground to {name}",
    .apply = apply_terrain,
    .scope = EACH_CELL,
    BT_FIELDS(TerrainArgs,
              BT_CHOICE(TerrainArgs, name, .required = true, .choices = terrain_names,
                        .doc = "The new terrain."),
              EFFECT_DURATION(TerrainArgs, "The cell changes back after this many turns.")),
};

typedef struct {
    enum {
        END_WON,
        END_DIED
    } outcome;
} EndArgs;

static void apply_end(EffectContext *context, const void *raw)
{
    const EndArgs *args = raw;
    World *world = context->world;
    if (world->outcome != OUTCOME_PLAYING)
        return;
    const bool is_won = args->outcome == END_WON;
    effect_report(context, NULL, (Verb){.it = "the game is"}, "%s", is_won ? "won" : "lost");
    if (world->player && !is_won)
        die(world, world_player(world), context->doer, context->event);
    world->outcome = is_won ? OUTCOME_WON : OUTCOME_DIED;
}

static const EffectType effect_end = {
    .name = "end",
    .doc = "Ends the game. If a game is ended twice, the first ending counts.",
    .summary = "ends the game: {outcome}",
    .past = "ended the game",
    .apply = apply_end,
    .scope = ONCE,
    BT_FIELDS(EndArgs, BT_CHOICE(EndArgs, outcome, .required = true,
                                 .choices = (const char *const[]){"won", "died", NULL},
                                 .doc = "Whether the player wins or dies.")),
};

const EffectType *const world_effects[] = {
    &effect_spawn, &effect_remove, &effect_noise, &effect_terrain, &effect_end, NULL,
};
