#include "game/narration/journal.h"

#include <string.h>

enum {
    MOST_NAMED = 5, // the most names in one line of the recap
    SAME_SCENE_TURNS = 15,
};

/* Returns a journal with only the milestones from before the input at `position`. */
static Journal so_far(const Journal *journal, int position)
{
    Journal part = {.milestones = journal->milestones};
    part.milestones.count = messages_before(&journal->milestones, position);
    return part;
}

/* Lists each level once, with the turn on which the player first reached it. If the player has
 * climbed back up since, the current level comes last. */
static void add_route(BtText *out, const World *world, const Messages *milestones)
{
    if (world->levels.count == 1)
        return;
    bt_text_add(out, "Route: ");
    int deepest = 0;
    for (int level = 0; level < world->levels.count; level++) {
        char *name = level_name(world, level);
        if (level == 0)
            bt_text_add(out, name);
        for (int i = 0; level > deepest && i < milestones->count; i++) {
            const Message *entry = &milestones->items[i];
            if (entry->milestone == MILESTONE_ARRIVED && entry->who == level) {
                bt_text_format(out, " > %s (%d)", name, entry->turn);
                deepest = level;
            }
        }
        free(name);
    }
    if (world->level < deepest)
        bt_text_format(out, " > back up to level %d", world->level + 1);
    bt_text_add(out, ".\n");
}

typedef struct {
    const char *text;
    int count;
} Tally;

typedef BT_LIST(Tally) Tallies;

static void tally(Tallies *tallies, const char *text)
{
    int i = 0;
    while (i < tallies->count && strcmp(tallies->items[i].text, text) != 0)
        i++;
    if (i == tallies->count)
        BT_PUSH(*tallies)->text = text;
    tallies->items[i].count++;
}

/* Appends the tallies, latest first, and releases them. */
static void add_tallies(BtText *out, Tallies *tallies)
{
    int unnamed = 0;
    for (int rank = 0; rank < tallies->count; rank++) {
        const Tally entry = tallies->items[tallies->count - 1 - rank];
        if (rank >= MOST_NAMED)
            unnamed += entry.count;
        else
            bt_text_format(out, entry.count > 1 ? "%s%s x%d" : "%s%s", rank > 0 ? ", " : "",
                           entry.text, entry.count);
    }
    bt_text_format(out, unnamed > 0 ? ", and %d more.\n" : ".\n", unnamed);
    free(tallies->items);
}

static void add_unaware(BtText *out, const Journal *journal)
{
    Tallies unaware = {0};
    int met = 0;
    int missed = 0;
    for (int i = 0; i < journal->milestones.count; i++) {
        const Message *entry = &journal->milestones.items[i];
        met += entry->milestone == MILESTONE_MET;
        if (entry->milestone == MILESTONE_MET &&
            !journal_has(journal, MILESTONE_NOTICED, entry->who)) {
            tally(&unaware, entry->text);
            missed++;
        }
    }
    if (missed == 0) {
        bt_text_add(out, met > 0 ? "Every foe that you saw noticed you.\n" : "");
        return;
    }
    bt_text_format(out, "Never noticed you, %d of the %d that you saw: ", missed, met);
    add_tallies(out, &unaware);
}

static void add_turned(BtText *out, const Messages *milestones)
{
    Tallies turned = {0};
    for (int i = 0; i < milestones->count; i++) {
        if (milestones->items[i].milestone == MILESTONE_TURNED)
            tally(&turned, milestones->items[i].text);
    }
    if (turned.count == 0)
        return;
    bt_text_add(out, "Turned on each other: ");
    add_tallies(out, &turned);
}

char *recap_text(const World *world, const Journal *journal, int position)
{
    const Journal part = so_far(journal, position);
    BtText text = {0};
    add_route(&text, world, &part.milestones);
    add_unaware(&text, &part);
    add_turned(&text, &part.milestones);
    return bt_text_take(&text);
}

static bool is_near_any(const Message *entry, const Message *const *moments, int count)
{
    for (int i = 0; i < count; i++) {
        if (abs(moments[i]->turn - entry->turn) <= SAME_SCENE_TURNS)
            return true;
    }
    return false;
}

int recap_moments(const Journal *journal, int position, int32_t first_turn, const Message **moments,
                  int room)
{
    static const Milestone by_worth[] = {MILESTONE_PRIZE, MILESTONE_CLOSE_CALL, MILESTONE_TURNED};
    const Messages milestones = so_far(journal, position).milestones;
    int count = 0;
    for (int rank = 0; rank < BT_COUNT(by_worth); rank++) {
        // Reserve one place for each of the remaining kinds of milestone.
        const int share = room - (BT_COUNT(by_worth) - 1 - rank);
        for (int i = milestones.count - 1; i >= 0 && count < share; i--) {
            const Message *entry = &milestones.items[i];
            if (entry->milestone != by_worth[rank] || entry->turn <= first_turn ||
                is_near_any(entry, moments, count))
                continue;
            int at = count++;
            for (; at > 0 && moments[at - 1] > entry; at--)
                moments[at] = moments[at - 1];
            moments[at] = entry;
        }
    }
    return count;
}
