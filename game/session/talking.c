/* The menus of what the player can do with an object or a creature (its "offers"): a dialogue, an
 * object's several uses, and the orders that pets' files define. */
#include "game/session/controls.h"

#include "game/sim/rules/abilities.h"

static int list_orders(const World *world, const Actor *player, MenuOffer *offers)
{
    int count = 0;
    for (int position = 0; position < world->cache->turn_order.count; position++) {
        const Actor *pet = world_queued_actor(world, position);
        if (!pet || traits_of(world, pet)->role != ROLE_PET || pet->level != world->level)
            continue;
        const Ability *offer = NULL;
        for (int i = 0;
             count < MOST_LISTED_ORDERS && (offer = nth_offer(world, player, pet, NULL, i)); i++) {
            offers[count] = (MenuOffer){(char)('1' + count), pet, offer};
            count += is_order_in_range(world, player, pet, offer);
        }
    }
    return count;
}

int controls_offers(const Controls *controls, const World *world,
                    MenuOffer offers[MOST_LISTED_OFFERS])
{
    static const char letters[MOST_LISTED_OFFERS + 1] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const Actor *player = world_player(world);
    if (controls->asking == ASKING_ORDER)
        return list_orders(world, player, offers);
    const Actor *owner = world_actor(world, controls->partner);
    if (controls->asking != ASKING_OFFER || !owner || owner->body == BODY_DEAD)
        return 0;
    const Ability *previous =
        abilities_find(traits_of(world, owner)->offers, controls->previous_offer);
    previous = previous && previous->then ? previous : NULL; // a reload may have removed `then`
    int count = 0;
    for (const Ability *offer = NULL;
         count < MOST_LISTED_OFFERS && (offer = nth_offer(world, player, owner, previous, count));
         count++)
        offers[count] = (MenuOffer){letters[count], owner, offer};
    return count;
}

/* Returns how many offers the menu has. With none, it stays closed. */
static int open_menu(Controls *controls, const World *world, ActorId owner, BtSymbol previous)
{
    MenuOffer offers[MOST_LISTED_OFFERS];
    controls->asking = ASKING_OFFER;
    controls->partner = owner;
    controls->previous_offer = previous;
    const int count = controls_offers(controls, world, offers);
    controls->asking = count > 0 ? ASKING_OFFER : ASKING_NOTHING;
    return count;
}

static void take(Controls *controls, Game *game, const Actor *owner, const Ability *offer)
{
    const ActorId id = owner->id; // the turn may move the owner in memory
    const Action action = action_for_offer(owner, offer);
    if (controls_act(controls, game, action) && offer->then &&
        game_world(game)->outcome == OUTCOME_PLAYING)
        open_menu(controls, game_world(game), id, action.ability);
}

void controls_talk(Controls *controls, Game *game, const Actor *owner)
{
    const World *world = game_world(game);
    const Action first = action_to_operate(world, world_player(world), owner);
    const char *problem = action_check(world, world_player(world), first);
    if (problem)
        controls_say(controls, "You cannot: %s.", problem);
    else if (open_menu(controls, world, owner->id, 0) == 1 && is_object(world, owner))
        take(controls, game, owner, abilities_find(traits_of(world, owner)->offers, first.ability));
}

void controls_take_offer(Controls *controls, Game *game, const Controls *asked, int key)
{
    MenuOffer offers[MOST_LISTED_OFFERS];
    const int count = controls_offers(asked, game_world(game), offers);
    for (int i = 0; i < count; i++) {
        if (offers[i].key == key)
            take(controls, game, offers[i].owner, offers[i].offer);
    }
}
