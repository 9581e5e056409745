#include "game/ui/modes/modes.h"

#include "game/narration/journal.h"
#include "game/sim/world/items.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/modes/state.h"

enum {
    MOST_MOMENTS = 5,
    // Choosing an event in the end-of-game recap goes back to this many turns before the event.
    LEAD_IN_TURNS = 3,
};

/* The ending menu's actions. Any other menu value is a turn to go back to. */
typedef enum {
    ENDING_ASK_WHY = -4,
    ENDING_REWIND,
    ENDING_MENU,
    ENDING_STAY,
} EndingChoice;

static void after_ending(Ui *ui, const MenuItem *item)
{
    if (item->value == ENDING_MENU)
        menu_open(ui);
    if (item->value == ENDING_ASK_WHY || item->value == ENDING_REWIND)
        ui_choose_actor(ui, world_killer(ui_world(ui)));
    if (item->value == ENDING_REWIND)
        travel_by(ui, -REWOUND_TURNS);
    if (item->value == ENDING_ASK_WHY)
        why_begin(ui);
    if (item->value < 0)
        return;
    travel_by(ui, item->value - LEAD_IN_TURNS - ui_world(ui)->turn);
    ui_notify(ui, INK_CYAN,
              "Coming on turn %d: %s. Press ] to step on. The menu, m, has the recap.", item->value,
              item->detail);
}

static void add_death(BtText *story, const Game *game, const Actor *player)
{
    const World *world = game_world(game);
    const ActorHistory *history = game_history(game, player);
    if (history && history->harm.turn == world->turn &&
        (player->percepts[PERCEPT_ATTACKER].turn != world->turn || !world_killer(world))) {
        bt_text_format(story, "Killed by %s",
                       bt_registry_text_of(world->cast->registry, history->harm.cause));
    } else if (world_killer(world)) {
        bt_text_add(story, "Killed by ");
        add_actor_phrase(story, world, world_killer(world));
    } else {
        bt_text_add(story, "Dead");
    }
    if (world->levels.count == 1)
        return;
    bt_text_format(story, " on level %d", world->level + 1);
    const Item prize = carried_with_tag(world, player, TAG_QUEST);
    if (prize != NO_ITEM)
        bt_text_format(story, ", with %s", item_of(world, prize)->item.one);
}

/* The caller frees the text. */
static char *how_it_ended(const Game *game)
{
    const World *world = game_world(game);
    const Actor *player = world_player(world);
    if (!player)
        return bt_duplicate_text(world->outcome == OUTCOME_DIED ? "The game is lost"
                                                                : "The game is won");
    BtText story = {0};
    const Item prize = carried_with_tag(world, player, TAG_QUEST);
    if (world->outcome == OUTCOME_DIED)
        add_death(&story, game, player);
    else if (prize != NO_ITEM)
        bt_text_format(&story, "Victory! You brought out %s", item_of(world, prize)->item.one);
    else
        bt_text_add(&story, "You got away");
    bt_text_format(&story, ", on turn %d", world->turn);
    EACH_ITEM (item, world->cast) {
        if (player->carried[item] > 0 && item_has_tag(world, item, TAG_TREASURE))
            bt_text_format(&story, ", with %d %s", player->carried[item],
                           item_of(world, item)->name);
    }
    return bt_text_take(&story);
}

static void offer_moments(Ui *ui, const Timeline *timeline)
{
    const Message *moments[MOST_MOMENTS];
    const int count = recap_moments(&timeline->journal, timeline->position, timeline->first_turn,
                                    moments, MOST_MOMENTS);
    for (int i = 0; i < count; i++) {
        char *label = bt_format("Back to turn %d", moments[i]->turn);
        menu_add(ui, moments[i]->turn, label, moments[i]->text);
        menu_set_key(ui, (char)('1' + i));
        free(label);
    }
}

void ending_show(Ui *ui)
{
    const Timeline *timeline = ui_game(ui)->timeline;
    const World *world = timeline->world;
    char *title = how_it_ended(ui_game(ui));
    bt_text_clear(&ui->notice);
    ask_choice(ui, title, after_ending);
    free(title);
    bt_text_add_owned(&ui->dialog.preface,
                      recap_text(world, &timeline->journal, timeline->position));
    if (world->player && world->outcome == OUTCOME_DIED) {
        menu_add(ui, ENDING_ASK_WHY, "Ask why", "what your killer believed, and why it struck");
        menu_set_key(ui, 'w');
        menu_add(ui, ENDING_REWIND, "Rewind", "go back ten turns, and try another way");
        menu_set_key(ui, 'r');
    }
    menu_add(ui, ENDING_MENU, "Play something else", "open the menu");
    menu_set_key(ui, 'm');
    menu_add(ui, ENDING_STAY, "Stay and look round", "the whole level is revealed");
    menu_set_key(ui, 's');
    offer_moments(ui, timeline);
}
