#include "game/ui/panels/effects.h"

#include "game/sim/rules/combat_rules.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/world/items.h"
#include "game/ui/panels/inks.h"

enum {
    MOST_EFFECTS = 64,
};

static const int64_t lifetimes[EFFECT_KINDS] = {
    [EFFECT_MISSILE] = 180000, [EFFECT_AREA] = 350000,    [EFFECT_RING] = 550000,
    [EFFECT_HIT] = 400000,     [EFFECT_SPEECH] = 2000000,
};

/* A line that leans as the flight does. */
static const char *streak(Cell from, Cell to)
{
    static const char *const streaks[] = {"|", "/", "-", "\\"};
    return streaks[direction_towards(from, to) % BT_COUNT(streaks)];
}

static Effect missile(Cell from, Cell to, Ink ink, const char *glyph)
{
    return (Effect){EFFECT_MISSILE, from, to, .ink = ink, .text = bt_duplicate_text(glyph)};
}

static bool read_deed(Effect *effect, const World *world, const Event *event)
{
    const Action deed = event->action;
    if (deed.kind != ACTION_SHOOT && deed.kind != ACTION_THROW)
        return false;
    const Cell from = event->actor->at;
    const Cell to = missile_landing(world, from, deed.at);
    *effect = deed.kind == ACTION_SHOOT
                  ? missile(from, to, INK_YELLOW, streak(from, to))
                  : missile(from, to, item_ink(world, deed.item), item_of(world, deed.item)->glyph);
    return true;
}

/* What happens on every turn, as a fire's heat does, is no event to look at. */
static bool read_landing(Effect *effect, const World *world, const Event *event)
{
    const Ability *ability = event->cause.ability;
    const Ink ink = (Ink)ability->owner->color;
    if (ability == ability->owner->on[TRIGGER_TURN] || species_of(world, event->actor)->hidden)
        return false;
    if (ability->radius > 0)
        *effect = (Effect){EFFECT_AREA, .at = event->at, .ability = ability, .ink = ink};
    else if (ability->range > 1 && cell_distance(event->actor->at, event->at) > 1)
        *effect = missile(event->actor->at, event->at, ink, "*");
    else
        return false;
    return true;
}

static bool read_event(Effect *effect, const World *world, const Event *event)
{
    switch (event->kind) {
    case EVENT_DEED:
        return read_deed(effect, world, event);
    case EVENT_LANDED:
        return read_landing(effect, world, event);
    case EVENT_HURT:
    case EVENT_HEALED:
        *effect = (Effect){
            EFFECT_HIT, .at = event->at, .ink = event->kind == EVENT_HURT ? INK_RED : INK_GREEN,
            .text = bt_format("%c%d", event->kind == EVENT_HURT ? '-' : '+', event->amount)};
        return true;
    case EVENT_NOISE: // a ring for each blow of a fight would hide the fight
        *effect = (Effect){EFFECT_RING, .at = event->at, .reach = event->amount, .ink = INK_CYAN};
        return event->amount > LOUDNESS_FIGHT;
    case EVENT_SAID:
    case EVENT_SHOUTED:
        *effect = (Effect){EFFECT_SPEECH, .at = event->at, .speaker = event->actor->id,
                           .text = bt_duplicate_text(event->text)};
        return is_heard(world, event);
    default:
        return false;
    }
}

static void drop(Effects *effects, int index)
{
    free(effects->list.items[index].text);
    effects->list.count--;
    for (int i = index; i < effects->list.count; i++)
        effects->list.items[i] = effects->list.items[i + 1];
}

void effects_note(Effects *effects, const Camera *camera, const World *world, const Event *event)
{
    const Actor *player = world_player(world);
    const bool is_near = camera_shows(camera, event->at) ||
                         (player && cell_distance(player->at, event->at) <= MAX_RADIUS);
    Effect effect = {0};
    if (effects->is_off || !is_near || !read_event(&effect, world, event)) {
        free(effect.text);
        return;
    }
    if (effects->list.count == MOST_EFFECTS)
        drop(effects, 0);
    effect.turn = world->turn;
    *BT_PUSH(effects->list) = effect;
}

void effects_advance(Effects *effects, int32_t turn, int64_t now)
{
    effects->now = now;
    int64_t delay = 0;
    for (int i = 0; i < effects->list.count; i++) {
        Effect *effect = &effects->list.items[i];
        if (effect->start == 0 && effect->turn == turn) {
            effect->start = now + (effect->kind == EFFECT_MISSILE ? 0 : delay);
            delay = effect->kind == EFFECT_MISSILE ? lifetimes[EFFECT_MISSILE] : delay;
        }
        if (effect->start == 0 || effect_progress(effects, effect) >= 1)
            drop(effects, i--);
    }
}

double effect_progress(const Effects *effects, const Effect *effect)
{
    return (double)(effects->now - effect->start) / (double)lifetimes[effect->kind];
}

void effects_clear(Effects *effects)
{
    for (int i = 0; i < effects->list.count; i++)
        free(effects->list.items[i].text);
    free(effects->list.items);
    *effects = (Effects){.is_off = effects->is_off};
}
