#include "game/session/retyping.h"

#include "game/session/controls.h"

typedef struct {
    Game *game;
    Controls controls;
    BtText *keys;
} Typist;

static void type_keys(Typist *typist, const char *keys)
{
    bt_text_add(typist->keys, keys);
    for (; *keys; keys++)
        controls_press(&typist->controls, typist->game, *keys);
}

static void type_towards(Typist *typist, Cell from, Cell to)
{
    static const char *const letters[3][3] = {{"y", "k", "u"}, {"h", ".", "l"}, {"b", "j", "n"}};
    type_keys(
        typist,
        letters[1 + (to.y > from.y) - (to.y < from.y)][1 + (to.x > from.x) - (to.x < from.x)]);
}

/* As far as the first question about where. */
static void type_command(Typist *typist, const Actor *player, Action action)
{
    static const char *const commands[ACTION_COUNT] = {
        [ACTION_ATTACK] = "F", [ACTION_CLOSE_DOOR] = "c", [ACTION_OPERATE] = "E",
        [ACTION_SHOOT] = "f",  [ACTION_PICK_UP] = "g",    [ACTION_WAIT] = "."};
    static const char *const item_uses[ACTION_COUNT] = {[ACTION_THROW] = "t",
                                                        [ACTION_DROP] = "d",
                                                        [ACTION_EAT] = "u",
                                                        [ACTION_DRINK] = "u",
                                                        [ACTION_USE] = "u"};
    static const char *const orders[] = {
        [ORDER_FOLLOW] = "Of", [ORDER_STAY] = "Os", [ORDER_ATTACK] = "Oa", [ORDER_FETCH] = "Og"};
    const World *world = game_world(typist->game);
    const bool is_beside = cell_distance(player->at, action.at) == 1;
    if (is_beside && action_towards(world, player, action.at).kind == action.kind)
        type_towards(typist, player->at, action.at);
    else if (item_uses[action.kind])
        type_keys(typist, (char[]){'i', item_letter(world, player, action.item),
                                   *item_uses[action.kind], '\0'});
    else if (action.kind == ACTION_ORDER)
        type_keys(typist, orders[action.order]);
    else if (commands[action.kind])
        type_keys(typist, commands[action.kind]);
}

bool retype_input(Game *game, const Input *input, BtText *keys)
{
    Typist typist = {game, .keys = keys};
    const Actor *player = world_player(game_world(game));
    const int32_t turn = game_world(game)->turn;
    if (input->kind != INPUT_ACTION) {
        type_keys(&typist, input->kind == INPUT_GHOST ? "G" : "");
        return input->kind == INPUT_GHOST || input->kind == INPUT_RELOAD;
    }

    if (player)
        type_command(&typist, player, input->action);
    else
        type_keys(&typist, ".");
    if (player && typist.controls.asking == ASKING_DIRECTION)
        type_towards(&typist, player->at, input->action.at);
    for (int left = MAX_LEVEL_SIDE; left > 0 && typist.controls.asking == ASKING_PLACE; left--) {
        if (same_cell(typist.controls.cursor, input->action.at))
            type_keys(&typist, (char[]){(char)typist.controls.confirm_key, '\0'});
        else
            type_towards(&typist, typist.controls.cursor, input->action.at);
    }
    return game_world(game)->turn == turn + 1;
}
