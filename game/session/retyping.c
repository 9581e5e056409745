#include "game/session/controls.h"
#include "game/sim/rules/actions.h"

typedef struct {
    Game *game;
    Controls controls;
    BtText *keys;
} Typist;

static void type_key(Typist *typist, int key)
{
    bt_text_add_byte(typist->keys, (char)key);
    controls_press(&typist->controls, typist->game, key);
}

static void type_command(Typist *typist, Command command)
{
    type_key(typist, command_key(command));
}

static void type_towards(Typist *typist, Cell from, Cell to)
{
    const Cell step = cell_at(from.x + (to.x > from.x) - (to.x < from.x),
                              from.y + (to.y > from.y) - (to.y < from.y));
    if (same_cell(from, to))
        type_command(typist, COMMAND_WAIT);
    else
        type_key(typist, direction_key((Direction)direction_towards(from, step)));
}

/* Types the keys for an action, up to the point where the game asks for a place. */
static void type_action(Typist *typist, const Actor *player, Action action)
{
    static const Command commands[ACTION_COUNT] = {
        [ACTION_ATTACK] = COMMAND_STRIKE,   [ACTION_CLOSE_DOOR] = COMMAND_CLOSE,
        [ACTION_OPERATE] = COMMAND_OPERATE, [ACTION_SHOOT] = COMMAND_FIRE,
        [ACTION_PICK_UP] = COMMAND_PICK_UP, [ACTION_WAIT] = COMMAND_WAIT};
    const World *world = game_world(typist->game);
    const bool is_beside = cell_distance(player->at, action.at) == 1;
    if (action.kind == ACTION_OPERATE && cell_distance(player->at, action.at) > 1) {
        type_command(typist, COMMAND_ORDER);
    } else if (is_beside && action_towards(world, player, action.at).kind == action.kind) {
        type_towards(typist, player->at, action.at);
    } else if (commands[action.kind]) {
        type_command(typist, commands[action.kind]);
    } else if (action.kind == ACTION_ORDER) {
        type_command(typist, COMMAND_ORDER);
        type_key(typist, order_keys[action.order]);
    } else if (action_rules(action.kind)->has_item) {
        type_command(typist, COMMAND_INVENTORY);
        type_key(typist, item_letter(world, player, action.item));
        type_key(typist, action.kind == ACTION_THROW  ? KEY_THROW_ITEM
                         : action.kind == ACTION_DROP ? KEY_DROP_ITEM
                                                      : KEY_USE_ITEM);
    }
}

/* Chooses the action's offer, if a menu with it is open. */
static void type_offer(Typist *typist, Action action)
{
    MenuOffer offers[MOST_LISTED_OFFERS];
    const int count = controls_offers(&typist->controls, game_world(typist->game), offers);
    for (int i = 0; i < count; i++) {
        if (offers[i].owner->id == action.target &&
            bt_symbol(offers[i].offer->name) == action.ability) {
            type_key(typist, offers[i].key);
            return;
        }
    }
}

bool retype_input(Game *game, const Input *input, BtText *keys)
{
    Typist typist = {game, .keys = keys};
    const Actor *player = world_player(game_world(game));
    const int32_t turn = game_world(game)->turn;
    if (input->kind != INPUT_ACTION) {
        if (input->kind == INPUT_GHOST)
            type_command(&typist, COMMAND_GHOST);
        return input->kind == INPUT_GHOST || input->kind == INPUT_RELOAD;
    }

    if (player)
        type_action(&typist, player, input->action);
    else
        type_command(&typist, COMMAND_WAIT);
    if (player && typist.controls.asking == ASKING_DIRECTION)
        type_towards(&typist, player->at, input->action.at);
    if (game_world(game)->turn == turn)
        type_offer(&typist, input->action);
    if (typist.controls.asking == ASKING_OFFER)
        return false; // the next input would have to be typed into this menu
    for (int left = MAX_LEVEL_SIDE; left > 0 && typist.controls.asking == ASKING_PLACE; left--) {
        if (same_cell(typist.controls.cursor, input->action.at))
            type_key(&typist, typist.controls.confirm_key);
        else
            type_towards(&typist, typist.controls.cursor, input->action.at);
    }
    return game_world(game)->turn == turn + 1;
}
