/* Offers: the abilities of an object or a creature that somebody else sets off. */
#include "game/sim/rules/abilities.h"

#include "game/sim/navigation/walk.h"
#include "game/sim/world/body.h"

#include <string.h>

static const char nothing_on_offer[] = "it has nothing to offer now";
static const char offer_is_withheld[] = "the offer's \"if\" is false";

static AbilityUse use_for_offer(const Ability *offer, const Actor *owner, const Actor *user)
{
    return (AbilityUse){offer, owner->id, user->id, .at = user->at};
}

static bool is_available(const World *world, const Ability *offer, const Actor *owner,
                         const Actor *user)
{
    const AbilityUse use = use_for_offer(offer, owner, user);
    return ability_is_allowed(world, &use);
}

static bool is_listed_after(const Ability *offer, const Ability *previous)
{
    if (!previous || previous->then->count == 0)
        return !offer->is_follow_up;
    BT_EACH_JSON (name, previous->then) {
        if (strcmp(name->text, offer->name) == 0)
            return true;
    }
    return false;
}

const Ability *nth_offer(const World *world, const Actor *user, const Actor *owner,
                         const Ability *previous, int index)
{
    const Abilities offers = traits_of(world, owner)->offers;
    for (int i = 0; i < offers.count; i++) {
        const Ability *offer = &offers.items[i];
        if (is_listed_after(offer, previous) && is_available(world, offer, owner, user) &&
            index-- == 0)
            return offer;
    }
    return NULL;
}

Action action_for_offer(const Actor *owner, const Ability *offer)
{
    return (Action){ACTION_OPERATE, owner->at, .ability = offer ? bt_symbol(offer->name) : 0,
                    .target = owner->id};
}

Action action_to_operate(const World *world, const Actor *user, const Actor *owner)
{
    return owner ? action_for_offer(owner, nth_offer(world, user, owner, NULL, 0))
                 : (Action){ACTION_OPERATE, .at = user->at};
}

bool is_order_in_range(const World *world, const Actor *user, const Actor *pet,
                       const Ability *offer)
{
    return offer->range > 0 && traits_of(world, pet)->role == ROLE_PET &&
           pet->level == user->level && cell_distance(user->at, pet->at) <= offer->range;
}

static const char *check_operate(const World *world, const Actor *actor, Action action)
{
    const Actor *owner = world_actor(world, action.target);
    const bool is_there = owner && owner->body != BODY_DEAD && owner->level == actor->level &&
                          same_cell(owner->at, action.at);
    const Ability *offer =
        is_there ? abilities_find(traits_of(world, owner)->offers, action.ability) : NULL;
    const bool is_in_range =
        same_cell(actor->at, action.at) || (offer && is_order_in_range(world, actor, owner, offer));
    if (!is_in_range && check_reach(world, actor, action))
        return check_reach(world, actor, action);
    if (!is_there)
        return "it is not there";
    if (traits_of(world, owner)->offers.count == 0)
        return "that has no use";
    if (!offer)
        return action.ability ? "it makes no such offer" : nothing_on_offer;
    return is_available(world, offer, owner, actor) ? NULL : offer_is_withheld;
}

char *explain_offer_refusal(const World *world, const Actor *user, Action action,
                            const char *problem)
{
    if (problem != nothing_on_offer && problem != offer_is_withheld)
        return bt_duplicate_text(problem);
    const Actor *owner = world_actor(world, action.target);
    const Abilities offers = traits_of(world, owner)->offers;
    BtText text = {0};
    for (const Ability *offer = offers.items; offer < offers.items + offers.count; offer++) {
        if (action.ability ? action.ability != bt_symbol(offer->name) : offer->is_follow_up)
            continue;
        const AbilityUse use = use_for_offer(offer, owner, user);
        bt_text_separate(&text, ", and ");
        bt_text_add_owned(&text, explain_false_condition(world, &use));
    }
    return text.length > 0 ? bt_text_take(&text) : bt_duplicate_text(problem);
}

static void operate(World *world, Actor *actor, Action action)
{
    Actor *owner = world_actor(world, action.target);
    const AbilityUse use = use_for_offer(
        abilities_find(traits_of(world, owner)->offers, action.ability), owner, actor);
    if (!is_object(world, owner))
        rouse(world, owner);
    ability_apply(world, &use);
}

const ActionRules rules_operate = {"use_object", "used an object's", check_operate, operate};
