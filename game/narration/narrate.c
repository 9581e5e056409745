#include "game/narration/narrate.h"

#include "game/sim/rules/actions.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/items.h"
#include "game/sim/world/world.h"

#include <string.h>

const char *const tone_names[] = {"plain", "speech", "good", "danger", NULL};

bool is_in_view(const World *world, const Actor *actor)
{
    const Actor *player = world_player(world);
    if (traits_of(world, actor)->object.hidden)
        return false;
    return !player || player == actor || world->is_ghost || perceives(world, player, actor);
}

Actor *actor_shown_at(const World *world, Cell cell, bool all)
{
    Actor *shown = world_actor_at(world, cell);
    if (shown && (all || is_in_view(world, shown)))
        return shown;
    shown = NULL;
    EACH_OBJECT_AT (object, world, cell)
        shown = all || is_in_view(world, object) ? object : shown;
    return shown;
}

/* Whether the player sees the cell. Every cell is seen if the player is absent or a ghost. */
static bool is_in_sight(const World *world, Cell cell)
{
    const Actor *player = world_player(world);
    return !player || world->is_ghost || sees_cell(world, player, cell);
}

char *spoken_name(const char *name)
{
    char *spoken = bt_duplicate_text(name);
    for (char *gap = spoken; (gap = strchr(gap, '_'));)
        *gap = ' ';
    return spoken;
}

static void add_common_noun(BtText *out, const char *article, const char *name)
{
    bt_text_format(out, "%s ", article);
    bt_text_add_owned(out, spoken_name(name));
}

void add_actor_phrase(BtText *out, const World *world, const Actor *actor)
{
    const char *name = actor_name(world, actor);
    if (is_player(world, actor))
        bt_text_add(out, "you");
    else if (actor->name)
        bt_text_add(out, name);
    else
        add_common_noun(
            out, world->player && traits_of(world, actor)->role == ROLE_PET ? "your" : "the", name);
}

const char *apparent_name(const World *world, const Actor *actor)
{
    return disguise_of(world, actor) && !is_player(world, actor) ? disguise_of(world, actor)->name
                                                                 : actor_name(world, actor);
}

void add_apparent_phrase(BtText *out, const World *world, const Actor *actor)
{
    if (disguise_of(world, actor) && !is_player(world, actor))
        add_common_noun(out, "the", disguise_of(world, actor)->name);
    else
        add_actor_phrase(out, world, actor);
}

void add_exact_phrase(BtText *out, const World *world, const Actor *actor)
{
    BtText label = {0};
    add_actor_label(&label, world, actor);
    if (is_player(world, actor))
        bt_text_add(out, "the player");
    else if (strcmp(bt_text_view(&label), actor_name(world, actor)) == 0)
        add_actor_phrase(out, world, actor);
    else
        bt_text_add(out, bt_text_view(&label));
    bt_text_release(&label);
}

void capitalize(BtText *text)
{
    if (text->length > 0 && text->chars[0] >= 'a' && text->chars[0] <= 'z')
        text->chars[0] = (char)(text->chars[0] - 'a' + 'A');
}

void finish_sentence(BtText *text)
{
    capitalize(text);
    if (text->length > 0 && !strchr(".!?\"", text->chars[text->length - 1]))
        bt_text_add(text, ".");
}

static void add_party(BtText *out, const World *world, const Actor *actor)
{
    if (is_in_view(world, actor))
        add_apparent_phrase(out, world, actor);
    else
        bt_text_add(out, "something");
}

/* For example: "you throw", or "the guard throws". */
static void add_doing(BtText *out, const World *world, const Actor *actor, const char *you_do,
                      const char *it_does)
{
    add_party(out, world, actor);
    bt_text_format(out, " %s", is_player(world, actor) ? you_do : it_does);
}

static const struct {
    const char *you_do;
    const char *it_does;

} action_lines[ACTION_COUNT] = {
    [ACTION_SLEEP] = {"fall asleep", "falls asleep"},
    [ACTION_OPEN_DOOR] = {"open the door", "opens the door"},
    [ACTION_CLOSE_DOOR] = {"close the door", "closes the door"},
    [ACTION_BASH_DOOR] = {"bash the door", "bashes the door"},
    [ACTION_HEAL] = {"chant a healing spell", "chants a healing spell"},
    [ACTION_PICK_UP] = {"pick up", "picks up"},
    [ACTION_DROP] = {"drop", "drops"},
    [ACTION_THROW] = {"throw", "throws"},
    [ACTION_EAT] = {"eat", "eats"},
    [ACTION_USE] = {"use", "uses"},
    [ACTION_STAIRS] = {"take the stairs", "takes the stairs"},
    [ACTION_DRINK] = {"drink", "drinks"},
};

static void add_items(BtText *out, const World *world, const Actor *actor, Action action)
{
    const int count = action.kind == ACTION_PICK_UP
                          ? bt_min(level_pile(world_level(world), action.at).count,
                                   room_for_item(world, actor, action.item))
                          : 1;
    const int taken = action.amount > 0 ? bt_min(count, action.amount) : count;
    if (taken > 1)
        bt_text_format(out, " %d %s", taken, item_of(world, action.item)->item.many);
    else
        bt_text_format(out, " %s", item_of(world, action.item)->item.one);
}

static Tone narrate_action(BtText *out, const World *world, const Actor *actor, Action action)
{
    const Actor *other = world_actor_at(world, action.at);
    if (action_lines[action.kind].it_does) {
        add_doing(out, world, actor, action_lines[action.kind].you_do,
                  action_lines[action.kind].it_does);
        if (action_rules(action.kind)->has_item)
            add_items(out, world, actor, action);
    } else if (action.kind == ACTION_WIND_UP && action.amount > 0 && action.ability) {
        add_doing(out, world, actor, "wind up", "winds up");
        bt_text_format(out, ": %s!", bt_registry_text_of(world->cast->registry, action.ability));
        return TONE_DANGER;
    } else if (action.kind == ACTION_OPERATE &&
               !is_object(world, world_actor(world, action.target))) {
        const Ability *offer = abilities_find(
            traits_of(world, world_actor(world, action.target))->offers, action.ability);
        add_doing(out, world, actor, "say to ", "says to ");
        add_party(out, world, world_actor(world, action.target));
        bt_text_format(out, ": \"%s\"", offer->text ? offer->text : offer->name);
        return TONE_SPEECH;
    } else if (action.kind == ACTION_OPERATE) {
        add_doing(out, world, actor, "use ", "uses ");
        add_party(out, world, world_actor(world, action.target));
    } else if (action.kind == ACTION_WIND_UP && action.amount > 0) {
        add_doing(out, world, actor, "wind up a blow", "winds up a blow!");
        return TONE_DANGER;
    } else if (action.kind == ACTION_ATTACK && !other) {
        add_doing(out, world, actor, "strike empty air", "strikes empty air");
    } else if (action.kind == ACTION_SWAP && is_player(world, actor)) {
        bt_text_add(out, "you swap places with ");
        add_apparent_phrase(out, world, other);
    } else if (action.kind == ACTION_BUMP && other &&
               (is_player(world, other) || is_player(world, actor))) {
        add_doing(out, world, actor, "bump into something", "bumps into you");
    } else if (action.kind == ACTION_ORDER) {
        bt_text_format(out, "you call: \"%s!\"", order_names[action.order]);
    }
    return TONE_PLAIN;
}

static Tone narrate_hurt(BtText *out, const World *world, const Event *event)
{
    const Ability *ability = event->cause.ability;
    if (ability->kind != ABILITY_BUILT_IN &&
        (ability->kind != ABILITY_OF_ITEM || event->other == event->actor)) {
        const bool is_own = ability->owner->kind == KIND_CREATURE;
        add_doing(out, world, event->actor, "take", "takes");
        bt_text_format(out, " %d damage", event->amount);
        if (!is_own && ability->owner->kind != KIND_OBJECT) {
            bt_text_format(out, " (%s)", ability->owner->name);
        } else if (event->other != event->actor) {
            bt_text_add(out, " from ");
            add_party(out, world, event->other);
        }
        return is_player(world, event->actor) ? TONE_DANGER : TONE_PLAIN;
    }
    const bool is_far = cell_distance(event->actor->at, event->other->at) > 1;
    add_doing(out, world, event->other, "hit ", "hits ");
    add_party(out, world, event->actor);
    bt_text_format(out, "%s for %d", is_far ? " from afar" : "", event->amount);
    return is_player(world, event->actor) ? TONE_DANGER : TONE_PLAIN;
}

/* The name to show for a status of the player: the item that gives it, or else "player". */
static const char *source_of_status(const World *world, const Actor *player, const Species *status)
{
    EACH_ITEM (item, world->cast) {
        const char *held = item_of(world, item)->item.held;
        if (player->carried[item] > 0 && held && strcmp(held, status->name) == 0)
            return item_of(world, item)->name;
    }
    return "player";
}

/* Appends the log's words for the use of an ability. A trigger or an object's offer is logged only
 * if it has its own `says` text. */
static void narrate_ability(BtText *out, const World *world, const Event *event)
{
    const Ability *ability = event->cause.ability;
    const bool is_hidden = traits_of(world, event->actor)->object.hidden;
    if (!ability->says && (ability->kind != ABILITY_PERFORMED || is_hidden))
        return;
    if (is_player(world, event->actor)) // the text is in the third person, so avoid "you"
        add_common_noun(out, "the",
                        ability->owner->kind == KIND_STATUS
                            ? source_of_status(world, event->actor, ability->owner)
                            : ability->owner->name);
    else if (ability->owner->kind == KIND_ITEM)
        add_common_noun(out, "the", ability->owner->name);
    else
        add_party(out, world, event->actor);
    bt_text_format(out, ability->says ? " %s" : " performs %s",
                   ability->says ? ability->says : ability->name);
}

static void narrate_effect(BtText *out, const World *world, const Event *event)
{
    if (event->verb.it && event->actor)
        add_doing(out, world, event->actor, event->verb.you, event->verb.it);
    else if (event->verb.it)
        bt_text_add(out, event->verb.it);
    bt_text_format(out, "%s%s", event->verb.it ? " " : "", event->text);
}

bool is_heard(const World *world, const Event *event)
{
    const Actor *player = world_player(world);
    return !player || is_in_earshot(world, player, event->at, event->amount);
}

static Tone narrate_speech(BtText *out, const World *world, const Event *event)
{
    if (!is_heard(world, event))
        return TONE_PLAIN;
    bt_text_add(out,
                is_in_view(world, event->actor) ? apparent_name(world, event->actor) : "a voice");
    bt_text_format(out, "%s: \"%s\"", event->kind == EVENT_SHOUTED ? " shouts" : "", event->text);
    return TONE_SPEECH;
}

static void narrate_noise(BtText *out, const World *world, const Event *event)
{
    const Actor *player = world_player(world);
    if (event->text && player && !is_in_view(world, event->actor) &&
        !sees_cell(world, player, event->at) && is_heard(world, event))
        bt_text_format(out, "you hear %s to the %s", event->text,
                       direction_names[direction_towards(player->at, event->at)]);
}

static Tone narrate_seen(BtText *out, const World *world, const Event *event)
{
    const Actor *actor = event->actor;
    const bool is_you = actor && is_player(world, actor);
    switch (event->kind) {
    case EVENT_ACTION:
        return narrate_action(out, world, actor, event->action);
    case EVENT_HURT:
        return narrate_hurt(out, world, event);
    case EVENT_ABILITY:
        narrate_ability(out, world, event);
        return TONE_PLAIN;
    case EVENT_AFFECTED:
        narrate_effect(out, world, event);
        return TONE_PLAIN;
    case EVENT_HEALED:
        add_doing(out, world, actor, "regain", "regains");
        bt_text_format(out, " %d health", event->amount);
        return is_you ? TONE_GOOD : TONE_PLAIN;
    case EVENT_DIED:
        add_doing(out, world, actor, "die", is_object(world, actor) ? "is destroyed" : "dies");
        return is_you || traits_of(world, actor)->role == ROLE_PET ? TONE_DANGER : TONE_GOOD;
    case EVENT_STUNNED:
        add_doing(out, world, actor, "are stunned", "is stunned");
        return is_you ? TONE_DANGER : TONE_GOOD;
    case EVENT_WOKE:
        add_doing(out, world, actor, "wake", "wakes");
        return TONE_PLAIN;
    case EVENT_DOOR_BROKE:
        bt_text_add(out, "the door breaks!");
        return TONE_DANGER;
    case EVENT_STOLE:
        add_doing(out, world, actor, "steal", "steals");
        bt_text_format(out, " %s from ", item_of(world, event->action.item)->item.one);
        add_party(out, world, event->other);
        return TONE_DANGER;
    default:
        add_doing(out, world, actor, "appear", "appears");
        return TONE_PLAIN;
    }
}

static bool is_witnessed(const World *world, const Event *event)
{
    if (event->kind == EVENT_EFFECT) // the effect's results are logged by their own events
        return false;
    if (event->kind == EVENT_ACTION &&
        (event->action.kind == ACTION_MOVE || event->action.kind == ACTION_WAIT))
        return false;
    // An effect that covers many cells is logged only once.
    if ((event->kind == EVENT_APPEARED || !event->actor) && event->amount > 0)
        return false;
    if (!event->actor)
        return is_in_sight(world, event->at);
    const bool is_by_player = event->other && is_player(world, event->other);
    return is_by_player || is_in_view(world, event->actor) ||
           (event->kind == EVENT_DOOR_BROKE && sees_cell(world, world_player(world), event->at));
}

Tone narrate(BtText *out, const World *world, const Event *event)
{
    Tone tone = TONE_PLAIN;
    if (event->kind == EVENT_SAID || event->kind == EVENT_SHOUTED)
        tone = narrate_speech(out, world, event);
    else if (event->kind == EVENT_NOISE)
        narrate_noise(out, world, event);
    else if (event->kind == EVENT_CUT_SHORT)
        bt_text_add(out, limit_texts[LIMIT_CHAIN]);
    else if (is_witnessed(world, event))
        tone = narrate_seen(out, world, event);

    return tone;
}
