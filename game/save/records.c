#include "game/save/parts.h"

#include "game/sim/rules/actions.h"
#include "game/sim/world/items.h"

static void archive_action_kind(Archive *archive, const char *name, ActionKind *kind)
{
    const char *names[ACTION_COUNT + 1] = {0};
    for (ActionKind known = 0; known < ACTION_COUNT; known++)
        names[known] = action_rules(known)->name;
    archive->choice(archive, name, (int *)kind, names);
}

static void archive_item(Archive *archive, const Cast *cast, Item *item)
{
    const bool is_item = *item >= 0 && *item < cast->item_count;
    BtSymbol name = is_item ? bt_symbol(cast->items[*item]->name) : 0;
    archive->symbol(archive, "item", &name);
    if (archive->is_reading)
        *item = name ? item_named(cast, bt_registry_text_of(cast->registry, name)) : NO_ITEM;
}

static void archive_turn_report(Archive *archive, const Cast *cast, const char *name,
                                TurnReport *report, int32_t *turn)
{
    static const char *const idle_names[] = {"not", "asleep",  "stunned",     "slow",
                                             "far", "dormant", "out_of_time", NULL};
    archive->open(archive, name, NULL, 0);
    archive->number(archive, "turn", turn, 0, BT_LARGEST);
    archive_action_kind(archive, "deed", &report->action.kind);
    archive_cell(archive, "at", &report->action.at, NULL);
    archive_item(archive, cast, &report->action.item);
    archive->symbol(archive, "ability", &report->action.ability);
    archive_cell(archive, "from", &report->from, NULL);
    archive->choice(archive, "idle", (int *)&report->idle, idle_names);
    archive_flag(archive, "thought", &report->has_thought);
    archive->close(archive);
}

void archive_history(Archive *archive, const Cast *cast, ActorHistory *history)
{
    BtRegistry *registry = cast->registry;
    archive_turn_report(archive, cast, "last", &history->last, &history->last_turn);
    archive_turn_report(archive, cast, "last_deed", &history->last_action,
                        &history->last_action_turn);
    archive->open(archive, "harm", NULL, 0);
    archive->number(archive, "turn", &history->harm.turn, 0, BT_LARGEST);
    archive->number(archive, "amount", &history->harm.amount, 0, BT_LARGEST);
    archive->symbol(archive, "cause", &history->harm.cause);
    archive->number(archive, "by", (int32_t *)&history->harm.by, 0, INT32_MAX);
    archive->close(archive);
    archive->symbol(archive, "kept_reason", &history->kept_reason);
    int count = history->recent_count < RECENT_TURNS ? history->recent_count : RECENT_TURNS;
    archive->open(archive, "recent", &count, RECENT_TURNS);
    if (archive->is_reading)
        history->recent_count = count;
    for (int age = count - 1; age >= 0; age--) {
        RecentTurn *report = (RecentTurn *)actor_history_recent(history, age);
        BtSymbol branch = report->branch ? bt_registry_text(registry, report->branch).symbol : 0;
        archive->open(archive, NULL, NULL, 0);
        archive->number(archive, "turn", &report->turn, 0, BT_LARGEST);
        archive->symbol(archive, "branch", &branch);
        archive_action_kind(archive, "deed", &report->action);
        archive_cell(archive, "at", &report->at, NULL);
        archive->close(archive);
        if (archive->is_reading)
            report->branch = bt_registry_text_of(registry, branch);
    }
    archive->close(archive);
}

static void archive_action(Archive *archive, const Cast *cast, Action *action)
{
    archive_action_kind(archive, "action", &action->kind);
    if (is_idle_action(*action))
        return;
    archive_cell(archive, "at", &action->at, NULL);
    if (action_rules(action->kind)->has_item)
        archive_item(archive, cast, &action->item);
    archive->choice(archive, "order", (int *)&action->order, order_names);
    archive->symbol(archive, "ability", &action->ability);
    archive_id(archive, "target", &action->target);
}

static void archive_edit(Archive *archive, const Cast *cast, Input *input)
{
    archive_cell(archive, "at", &input->at, NULL);
    archive_flag(archive, "loose", &input->is_loose);
    if (input->kind == INPUT_PUT_ITEM)
        archive_item(archive, cast, &input->what);
    else if (input->kind == INPUT_PAINT)
        archive->choice(archive, "terrain", &input->what, terrain_names);
    else
        archive->number(archive, "what", &input->what, 0, bt_max(cast->count - 1, 1));
}

static void archive_key_edit(Archive *archive, Input *input)
{
    BtBelief belief = {.value = input->value, .source = BT_SOURCE_OUTSIDE};
    archive_id(archive, "whom", &input->whom);
    archive->symbol(archive, "key", &input->key);
    archive->belief(archive, "value", &belief);
    input->value = belief.value;
}

void archive_input(Archive *archive, const Cast *cast, Input *input, int32_t *cast_number)
{
    static const char *const kinds[] = {
        [INPUT_ACTION] = "action",
        [INPUT_RELOAD] = "reload",
        [INPUT_GHOST] = "ghost",
        [INPUT_SPAWN] = "spawn",
        [INPUT_PUT_ITEM] = "put_item",
        [INPUT_REMOVE] = "remove",
        [INPUT_PAINT] = "paint",
        [INPUT_DARKEN] = "darken",
        [INPUT_NOISE] = "noise",
        [INPUT_SET_KEY] = "set_key",
        [INPUT_AFFLICT] = "afflict",
        [INPUT_MOVE_PLAYER] = "move_player",
        NULL,
    };
    archive->open(archive, NULL, NULL, 0);
    archive->choice(archive, "kind", (int *)&input->kind, kinds);
    if (input->kind == INPUT_ACTION)
        archive_action(archive, cast, &input->action);
    else if (input->kind == INPUT_RELOAD)
        archive->number(archive, "cast", cast_number, 0, BT_LARGEST);
    else if (input->kind == INPUT_SET_KEY)
        archive_key_edit(archive, input);
    else
        archive_edit(archive, cast, input);
    archive->number(archive, "digest", (int32_t *)&input->digest, 0, INT32_MAX);
    archive->close(archive);
}

void archive_view(Archive *archive, SavedView *view)
{
    archive->number(archive, "position", &view->position, 0, BT_LARGEST);
    archive_id(archive, "focus", &view->focus);
    archive_flag(archive, "overlay", &view->shows_overlay);
    archive->number(archive, "lesson_step", &view->lesson_step, 0, BT_LARGEST);
}
