#include "game/save/save.h"

#include "game/sim/rules/actions.h"
#include "game/sim/world/items.h"

static void archive_action_kind(Archive *archive, ActionKind *kind)
{
    const char *names[ACTION_COUNT + 1] = {0};
    for (ActionKind known = 0; known < ACTION_COUNT; known++)
        names[known] = action_rules(known)->name;
    archive->choice(archive, "deed", (int *)kind, names);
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
    static const char *const idle_names[] = {"not", "asleep",  "stunned", "slow",
                                             "far", "dormant", NULL};
    archive->open(archive, name, NULL, 0);
    archive->number(archive, "turn", turn, 0, BT_LARGEST);
    archive_action_kind(archive, &report->action.kind);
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
        archive_action_kind(archive, &report->action);
        archive_cell(archive, "at", &report->at, NULL);
        archive->close(archive);
        if (archive->is_reading)
            report->branch = bt_registry_text_of(registry, branch);
    }
    archive->close(archive);
}
