#include "game/ui/panels/animations.h"

#include "game/sim/rules/actions.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/world/items.h"
#include "game/ui/panels/panels.h"

enum {
    MOST_ANIMATIONS = 64,
};

static const int64_t lifetimes[ANIMATION_KINDS] = {
    [ANIMATION_MISSILE] = 180000, [ANIMATION_AREA] = 350000,    [ANIMATION_RING] = 550000,
    [ANIMATION_HIT] = 400000,     [ANIMATION_SPEECH] = 2000000,
};

/* The line character that matches a missile's direction. */
static const char *streak(Cell from, Cell to)
{
    static const char *const streaks[] = {"|", "/", "-", "\\"};
    return streaks[direction_towards(from, to) % BT_COUNT(streaks)];
}

static Animation missile(Cell from, Cell to, Ink ink, const char *glyph)
{
    return (Animation){ANIMATION_MISSILE, from, to, .ink = ink, .text = bt_duplicate_text(glyph)};
}

static bool read_action(Animation *animation, const World *world, const Event *event)
{
    const Action action = event->action;
    if (action.kind != ACTION_SHOOT && action.kind != ACTION_THROW)
        return false;
    const Cell from = event->actor->at;
    const Cell to = missile_landing(world, from, action.at);
    *animation = action.kind == ACTION_SHOOT ? missile(from, to, INK_YELLOW, streak(from, to))
                                             : missile(from, to, item_ink(world, action.item),
                                                       item_of(world, action.item)->glyph);
    return true;
}

/* Fills in the animation for a use of an ability, or returns false if it has none. Abilities that
 * trigger every turn, such as a fire's heat, have none. */
static bool read_landing(Animation *animation, const World *world, const Event *event)
{
    const Ability *ability = event->cause.ability;
    const Ink ink = (Ink)ability->owner->color;
    if (ability == ability->owner->on[TRIGGER_TURN] ||
        traits_of(world, event->actor)->object.hidden)
        return false;
    const Landing landing = {event->actor->at, event->at, event->actor->facing};
    if (ability->radius > 0)
        *animation = (Animation){ANIMATION_AREA, .at = ability_centre(ability, landing),
                                 .landing = landing, .ability = ability, .ink = ink};
    else if (ability->range > 1 && cell_distance(event->actor->at, event->at) > 1)
        *animation = missile(event->actor->at, event->at, ink, "*");
    else
        return false;
    return true;
}

static bool read_event(Animation *animation, const World *world, const Event *event)
{
    switch (event->kind) {
    case EVENT_ACTION:
        return read_action(animation, world, event);
    case EVENT_ABILITY:
        return read_landing(animation, world, event);
    case EVENT_HURT:
    case EVENT_HEALED:
        *animation = (Animation){
            ANIMATION_HIT, .at = event->at, .ink = event->kind == EVENT_HURT ? INK_RED : INK_GREEN,
            .text = bt_format("%c%d", event->kind == EVENT_HURT ? '-' : '+', event->amount)};
        return true;
    case EVENT_NOISE: // only noises louder than fighting get a ring, or rings would hide the fight
        *animation =
            (Animation){ANIMATION_RING, .at = event->at, .reach = event->amount, .ink = INK_CYAN};
        return event->amount > LOUDNESS_FIGHT;
    case EVENT_SAID:
    case EVENT_SHOUTED:
        *animation = (Animation){ANIMATION_SPEECH, .at = event->at, .speaker = event->actor->id,
                                 .text = bt_duplicate_text(event->text)};
        return is_heard(world, event);
    default:
        return false;
    }
}

static void drop(Animations *animations, int index)
{
    free(animations->list.items[index].text);
    animations->list.count--;
    for (int i = index; i < animations->list.count; i++)
        animations->list.items[i] = animations->list.items[i + 1];
}

void animations_note(Animations *animations, const Camera *camera, const World *world,
                     const Event *event)
{
    const Actor *player = world_player(world);
    const bool is_near = camera_shows(camera, event->at) ||
                         (player && cell_distance(player->at, event->at) <= MAX_RADIUS);
    Animation animation = {0};
    if (animations->is_off || !is_near || !read_event(&animation, world, event)) {
        free(animation.text);
        return;
    }
    if (animations->list.count == MOST_ANIMATIONS)
        drop(animations, 0);
    animation.turn = world->turn;
    *BT_PUSH(animations->list) = animation;
}

void animations_advance(Animations *animations, int32_t turn, int64_t now)
{
    animations->now = now;
    int64_t delay = 0;
    for (int i = 0; i < animations->list.count; i++) {
        Animation *animation = &animations->list.items[i];
        if (animation->start == 0 && animation->turn == turn) {
            animation->start = now + (animation->kind == ANIMATION_MISSILE ? 0 : delay);
            delay = animation->kind == ANIMATION_MISSILE ? lifetimes[ANIMATION_MISSILE] : delay;
        }
        if (animation->start == 0 || animation_progress(animations, animation) >= 1)
            drop(animations, i--);
    }
}

double animation_progress(const Animations *animations, const Animation *animation)
{
    return (double)(animations->now - animation->start) / (double)lifetimes[animation->kind];
}

void animations_clear(Animations *animations)
{
    for (int i = 0; i < animations->list.count; i++)
        free(animations->list.items[i].text);
    free(animations->list.items);
    *animations = (Animations){.is_off = animations->is_off};
}
