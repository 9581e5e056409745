#include "game/session/controls.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/rules/actions.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"

#include <stdio.h>

void controls_say(Controls *controls, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(controls->notice, sizeof controls->notice, format, arguments);
    va_end(arguments);
}

bool controls_act(Controls *controls, Game *game, Action action)
{
    controls->asking = ASKING_NOTHING;
    const char *problem = game_act(game, action);
    if (problem)
        controls_say(controls, "You cannot: %s.", problem);
    return !problem;
}

Action action_towards(const World *world, const Actor *player, Cell cell)
{
    const Actor *other = world->is_ghost ? NULL : world_actor_at(world, cell);
    if (other && is_object(world, other)) {
        const Action use = action_to_operate(world, player, other);
        const bool is_for_breaking =
            !use.ability && !traits_of(world, other)->object.is_unbreakable;
        return is_for_breaking ? (Action){ACTION_ATTACK, .at = cell} : use;
    }
    if (other && is_false_item(world, other))
        return (Action){ACTION_BUMP, .at = cell};
    if (other && stance_of(world, player, other) == STANCE_ENEMY)
        return (Action){ACTION_ATTACK, .at = cell};
    if (other && traits_of(world, other)->offers.count > 0 &&
        traits_of(world, other)->role != ROLE_PET)
        return action_to_operate(world, player, other);
    if (other)
        return (Action){ACTION_SWAP, .at = cell};
    const bool is_shut =
        level_has_shut_door(world_level(world), cell) && !can_enter(world, player, cell);
    return (Action){is_shut ? ACTION_OPEN_DOOR : ACTION_MOVE, .at = cell};
}

void controls_begin(Controls *controls, Game *game, Action action)
{
    if (action.kind == ACTION_OPERATE)
        controls_talk(controls, game, world_actor(game_world(game), action.target));
    else
        controls_act(controls, game, action);
}

static void pick_up(Controls *controls, Game *game, const Actor *player)
{
    const Pile pile = level_pile(world_level(game_world(game)), player->at);
    if (pile.count > 0)
        controls_act(controls, game, (Action){ACTION_PICK_UP, player->at, .item = pile.item});
    else
        controls_say(controls, "There is nothing here to pick up.");
}

static void close_door(Controls *controls, Game *game, const Actor *player)
{
    int count = 0;
    Action action = {.kind = ACTION_CLOSE_DOOR};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Cell cell = cell_step(player->at, direction);
        if (level_terrain(world_level(game_world(game)), cell) == TERRAIN_OPEN_DOOR) {
            action.at = cell;
            count++;
        }
    }
    if (count == 0)
        controls_say(controls, "There is no open door beside you.");
    else if (count == 1)
        controls_act(controls, game, action);
    else
        *controls = (Controls){.asking = ASKING_DIRECTION, .action = action};
}

/* Returns the first object or creature on the cell that the player perceives and can use or talk
 * to, or NULL. */
static const Actor *usable_at(const World *world, const Actor *player, Cell cell)
{
    EACH_OBJECT_AT (object, world, cell) {
        if (traits_of(world, object)->offers.count > 0 && perceives(world, player, object))
            return object;
    }
    const Actor *creature = perceived_at(world, player, cell);
    return creature && traits_of(world, creature)->offers.count > 0 ? creature : NULL;
}

/* Uses an object, preferring one underfoot. */
static void operate(Controls *controls, Game *game, const Actor *player)
{
    const World *world = game_world(game);
    const Actor *underfoot = usable_at(world, player, player->at);
    const Actor *object = underfoot;
    int count = 0;
    for (int direction = 0; direction < DIRECTION_COUNT && !underfoot; direction++) {
        const Actor *beside = usable_at(world, player, cell_step(player->at, direction));
        object = beside ? beside : object;
        count += beside != NULL;
    }
    if (!object)
        controls_say(controls, "There is nothing to use here or beside you.");
    else if (count <= 1)
        controls_talk(controls, game, object);
    else
        *controls = (Controls){.asking = ASKING_DIRECTION, .action = {.kind = ACTION_OPERATE}};
}

static void start_throw(Controls *controls, const Game *game, const Actor *player, Item item)
{
    const World *world = game_world(game);
    if (item == NO_ITEM)
        controls_say(controls, "You have no missile. Throw something else from i.");
    else if (player->carried[item] > 0)
        controls_aim(controls, game, (Action){ACTION_THROW, .item = item},
                     command_key(COMMAND_THROW));
    else
        controls_say(controls,
                     "You have no %s. Pick some up with g, or throw something else from i.",
                     item_of(world, item)->item.many);
}

/* The first missile that the player carries, or else the first kind of missile in the game. */
static Item missile_of(const World *world, const Actor *player)
{
    const Item carried = carried_with_tag(world, player, TAG_MISSILE);
    return carried != NO_ITEM ? carried : first_item_tagged(world, TAG_MISSILE);
}

static void start_shot(Controls *controls, Game *game, const Actor *player)
{
    if (ranged_of(game_world(game), player).range == 0) {
        controls_say(controls, "You need something to shoot with, and its ammunition.");
        return;
    }
    controls_aim(controls, game, (Action){.kind = ACTION_SHOOT}, command_key(COMMAND_FIRE));
    controls_press_while_aiming(controls, game, PRESS_TAB);
}

static void toggle_ghost(Controls *controls, Game *game)
{
    const bool turns_on = !game_world(game)->is_ghost;
    const char *problem = game_apply(game, (Input){INPUT_GHOST, .what = turns_on});
    if (problem)
        controls_say(controls, "You cannot: %s.", problem);
    else
        controls_say(controls, turns_on ? "You are a ghost: nothing perceives or harms you."
                                        : "You are solid again.");
}

static void carry_out(Controls *controls, Game *game, const Actor *player, int key)
{
    switch (key_command(key)) {
    case COMMAND_RUN:
        auto_action_begin(controls, game, COMMAND_RUN, key_direction(key));
        break;
    case COMMAND_REST:
    case COMMAND_EXPLORE:
    case COMMAND_STAIRS_UP:
    case COMMAND_STAIRS_DOWN:
        auto_action_begin(controls, game, key_command(key), DIRECTION_NORTH);
        break;
    case COMMAND_FIRE:
        start_shot(controls, game, player);
        break;
    case COMMAND_MOVE:
        controls_begin(controls, game,
                       action_towards(game_world(game), player,
                                      cell_step(player->at, (int)key_direction(key))));
        break;
    case COMMAND_THROW:
        start_throw(controls, game, player, missile_of(game_world(game), player));
        break;
    case COMMAND_STRIKE:
        *controls = (Controls){.asking = ASKING_DIRECTION, .action = {.kind = ACTION_ATTACK}};
        break;
    case COMMAND_PICK_UP:
        pick_up(controls, game, player);
        break;
    case COMMAND_INVENTORY:
        controls->asking = ASKING_ITEM;
        break;
    case COMMAND_CLOSE:
        close_door(controls, game, player);
        break;
    case COMMAND_OPERATE:
        operate(controls, game, player);
        break;
    case COMMAND_ORDER:
        controls->asking = ASKING_ORDER;
        break;
    default:
        toggle_ghost(controls, game);
    }
}

char item_letter(const World *world, const Actor *player, Item item)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";
    int rank = 0;
    EACH_ITEM (earlier, world->cast) {
        if (earlier == item)
            break;
        rank += player->carried[earlier] > 0;
    }
    return letters[bt_min(rank, BT_COUNT(letters) - 2)];
}

/* Returns the carried item with that inventory letter, or NO_ITEM. */
static Item lettered_item(const World *world, const Actor *player, int letter)
{
    EACH_ITEM (item, world->cast) {
        if (player->carried[item] > 0 && item_letter(world, player, item) == letter)
            return item;
    }
    return NO_ITEM;
}

static void use_item(Controls *controls, Game *game, const Actor *player, int key)
{
    const Item item = controls->action.item;
    if (key == KEY_THROW_ITEM) {
        start_throw(controls, game, player, item);
    } else if (key == KEY_DROP_ITEM) {
        controls_act(controls, game, (Action){ACTION_DROP, player->at, .item = item});
    } else if (key == KEY_USE_ITEM || key == PRESS_ENTER) {
        controls_act(controls, game, action_to_use(game_world(game), player, item));
    }
}

const char order_keys[ORDER_COUNT] = {
    [ORDER_FOLLOW] = 'f', [ORDER_STAY] = 's', [ORDER_ATTACK] = 'a', [ORDER_FETCH] = 'g'};

static void give_order(Controls *controls, Game *game, const Actor *player, int key)
{

    const Cell at = player->at; // a turn may move the player in memory
    for (Order order = ORDER_FOLLOW; order < ORDER_COUNT; order++) {
        const Action action = {ACTION_ORDER, at, .order = order};
        if (key == order_keys[order] && (order == ORDER_ATTACK || order == ORDER_FETCH))
            controls_aim(controls, game, action, key);
        else if (key == order_keys[order])
            controls_act(controls, game, action);
    }
}

/* Any key that is not an answer cancels the question. */
static void answer(Controls *controls, Game *game, const Actor *player, int key)
{
    const Controls asked = *controls;
    const Asking asking = controls->asking;
    controls->asking = ASKING_NOTHING;
    if (asking == ASKING_DIRECTION && key_command(key) == COMMAND_MOVE) {
        const World *world = game_world(game);
        controls->action.at = cell_step(player->at, (int)key_direction(key));
        if (controls->action.kind == ACTION_OPERATE)
            controls->action =
                action_to_operate(world, player, usable_at(world, player, controls->action.at));
        controls_begin(controls, game, controls->action);
    } else if (asking == ASKING_ITEM && lettered_item(game_world(game), player, key) != NO_ITEM) {
        controls->action = (Action){.item = lettered_item(game_world(game), player, key)};
        controls->asking = ASKING_ITEM_USE;
    } else if (asking == ASKING_ITEM_USE) {
        use_item(controls, game, player, key);
    } else if (asking == ASKING_OFFER || (asking == ASKING_ORDER && key >= '1' && key <= '9')) {
        controls_take_offer(controls, game, &asked, key);
    } else if (asking == ASKING_ORDER) {
        give_order(controls, game, player, key);
    }
}

bool controls_would_act(const Controls *controls, int key)
{
    return controls->asking == ASKING_NOTHING && command_has(key_command(key), KEY_PLAYS);
}

bool controls_would_change(const Controls *controls, const Game *game, int key)
{
    if (!controls_would_act(controls, key))
        return false;
    const World *world = game_world(game);
    Game copy = *game;
    copy.timeline = timeline_revisit(game->timeline, world->turn, 0);
    if (!copy.timeline || game_world(&copy)->turn != world->turn) {
        timeline_destroy(copy.timeline);
        return true;
    }
    Controls after = *controls;
    controls_press(&after, &copy, key);
    const bool changes = after.asking != ASKING_NOTHING || game_world(&copy)->turn != world->turn ||
                         game_world(&copy)->is_ghost != world->is_ghost;
    timeline_destroy(copy.timeline);
    return changes;
}

bool controls_press(Controls *controls, Game *game, int key)
{
    const Actor *player = world_player(game_world(game));
    const Command command = key_command(key);
    controls->notice[0] = '\0';
    if (controls->asking == ASKING_PLACE)
        controls_press_while_aiming(controls, game, key);
    else if (controls->asking != ASKING_NOTHING)
        answer(controls, game, player, key);
    else if (command == COMMAND_LOOK)
        controls_aim(controls, game, (Action){.kind = ACTION_NONE}, key);
    else if (!controls_would_act(controls, key))
        return false;
    else if (command == COMMAND_WAIT)
        controls_act(controls, game, (Action){.kind = ACTION_WAIT});
    else if (player && player->body != BODY_DEAD)
        carry_out(controls, game, player, key);
    else
        controls_say(controls,
                     player ? "You are dead." : "This map has no player. Press . to pass a turn.");
    return true;
}

const char *controls_prompt(const Controls *controls)
{
    switch (controls->asking) {
    case ASKING_PLACE:
        if (controls->action.kind == ACTION_NONE)
            return "Look: move the cursor   Tab next thing   Enter study it   Esc back";
        if (controls->action.kind == ACTION_THROW)
            return "Aim: move the cursor   Tab next target   t or Enter throw   Esc back";
        return "Aim: move the cursor   Tab next target   Enter confirm   Esc back";
    case ASKING_DIRECTION:
        return "In which direction?   Esc back";
    case ASKING_ITEM:
        return "Press an item's letter   Esc back";
    case ASKING_ITEM_USE:
        return "u use   t throw   d drop   Esc back";
    case ASKING_OFFER:
        return "Press a letter   Esc leave";
    case ASKING_ORDER:
        return "Order: f follow   s stay   a attack   g go and fetch   Esc back";
    default:
        return NULL;
    }
}
