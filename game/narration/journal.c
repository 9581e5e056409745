#include "game/narration/journal.h"

#include "game/narration/actor_history.h"
#include "game/sim/world/items.h"

#include <limits.h>

enum {
    LOGGED_RADIUS = 8,    // with very many actors, only events this near the player are logged
    CLOSE_CALL_SHARE = 3, // a close call is a fall to a third of full health or less
};

const char *const milestone_names[] = {"none",   "arrived",    "met",   "noticed",
                                       "turned", "close_call", "prize", NULL};

void journal_say(Journal *journal, const World *world, Tone tone, BtText *line)
{
    finish_sentence(line);
    if (line->length > 0)
        *BT_PUSH(journal->log) =
            (Message){journal->position, world->turn, tone, .text = bt_text_take(line)};
    bt_text_release(line);
}

void journal_mark(Journal *journal, const World *world, Milestone milestone, int32_t who,
                  char *text)
{
    Message *entry = BT_PUSH(journal->milestones);
    *entry = (Message){journal->position, world->turn, .milestone = milestone, .who = who};
    entry->text = text;
}

bool journal_has(const Journal *journal, Milestone milestone, int32_t who)
{
    for (int i = journal->milestones.count - 1; i >= 0; i--) {
        if (journal->milestones.items[i].milestone == milestone &&
            journal->milestones.items[i].who == who)
            return true;
    }
    return false;
}

/* Whether the actor's own file makes it a monster, ignoring statuses. */
static bool is_born_monster(const World *world, const Actor *actor)
{
    return !is_object(world, actor) &&
           world->cast->species[actor->species]->body.role == ROLE_MONSTER;
}

/* Records the first time that a monster hurts another monster. Retaliation does not count. */
static void note_turning(Journal *journal, const World *world, const Actor *attacker,
                         const Actor *victim)
{
    if (attacker == victim || !is_born_monster(world, attacker) ||
        !is_born_monster(world, victim) ||
        journal_has(journal, MILESTONE_TURNED, attacker->number) ||
        journal_has(journal, MILESTONE_TURNED, victim->number))
        return;
    const int side = side_of_actor(world, attacker);
    const char *cause = side == attacker->species ? "" : world->cast->species[side]->name;
    journal_mark(journal, world, MILESTONE_TURNED, attacker->number,
                 bt_format("%s%s%s against %s", cause, *cause ? " " : "",
                           actor_name(world, attacker), actor_name(world, victim)));
}

static void note_close_call(Journal *journal, const World *world, const Event *event)
{
    const Actor *player = event->actor;
    const int32_t left = player->hp - event->amount;
    if (left <= 0 || left * CLOSE_CALL_SHARE > player->max_hp ||
        player->hp * CLOSE_CALL_SHARE <= player->max_hp)
        return;
    char *name = spoken_name(actor_name(world, event->other));
    journal_mark(journal, world, MILESTONE_CLOSE_CALL, event->other->number,
                 event->other == player
                     ? bt_format("down to %d health", left)
                     : bt_format("the %s had you down to %d health", name, left));
    free(name);
}

static void note_milestones(Journal *journal, const World *world, const Event *event)
{
    if (event->kind == EVENT_HURT && is_player(world, event->actor))
        note_close_call(journal, world, event);
    else if (event->kind == EVENT_HURT)
        note_turning(journal, world, event->other, event->actor);
    else if (event->kind == EVENT_ACTION && event->action.kind == ACTION_PICK_UP &&
             is_player(world, event->actor) && item_has_tag(world, event->action.item, TAG_QUEST) &&
             !journal_has(journal, MILESTONE_PRIZE, event->actor->number))
        journal_mark(journal, world, MILESTONE_PRIZE, event->actor->number,
                     bt_format("you took %s", item_of(world, event->action.item)->item.one));
}

void journal_note(Journal *journal, const World *world, const Event *event)
{
    const Actor *player = world_player(world);
    const bool is_crowd = world->actors.count > SMALL_WORLD; // a crowd's events would flood the log
    if (is_crowd && (!player || cell_distance(player->at, event->at) > LOGGED_RADIUS))
        return;
    BtText line = {0};
    const Tone tone = narrate(&line, world, event);
    journal_say(journal, world, tone, &line);
    if (player && !is_crowd)
        note_milestones(journal, world, event);
}

int messages_before(const Messages *messages, int position)
{
    int count = messages->count;
    while (count > 0 && messages->items[count - 1].position >= position)
        count--;
    return count;
}

static void cut(Messages *messages, int position)
{
    for (const int kept = messages_before(messages, position); messages->count > kept;)
        free(messages->items[--messages->count].text);
}

void journal_cut(Journal *journal, int position)
{
    cut(&journal->log, position);
    cut(&journal->milestones, position);
}

void journal_release(Journal *journal)
{
    journal_cut(journal, INT_MIN);
    free(journal->log.items);
    free(journal->milestones.items);
}
