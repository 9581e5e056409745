#include "game/narration/journal.h"

#include "game/narration/actor_history.h"
#include "game/sim/world/items.h"

#include <string.h>

enum {
    OLD_NEWS_TURNS = 20, // a creature seen this recently is not announced again
};

static bool has_lookout(const World *world)
{
    return world->player && world->actors.count <= SMALL_WORLD && !world->is_ghost;
}

static bool is_stranger(const World *world, const Actor *actor)
{
    return !is_object(world, actor) &&
           stance_of(world, world_player(world), actor) != STANCE_FRIEND;
}

Lookout lookout_before(const World *world)
{
    Lookout lookout = {.level = world->level};
    if (!has_lookout(world))
        return lookout;
    lookout.at = world_player(world)->at;
    EACH_ACTOR (actor, world) {
        if (!is_object(world, actor) && is_in_view(world, actor))
            *BT_PUSH(lookout.in_view) = actor->id;
    }
    return lookout;
}

char *level_name(const World *world, int level)
{
    const BtSymbol title = world->levels.items[level].title;
    return title ? bt_duplicate_text(bt_registry_text_of(world->cast->registry, title))
                 : bt_format("Level %d", level + 1);
}

static void tell_of_arrival(const Lookout *before, const World *world, Journal *journal)
{
    BtText line = {0};
    for (int slot = 0; slot < world->actors.count; slot++) {
        const Actor *pet = &world->actors.items[slot];
        if (pet->body == BODY_DEAD || pet->level != before->level ||
            world->cast->species[pet->species]->body.role != ROLE_PET ||
            traits_of(world, pet)->fixed || !journal_has(journal, MILESTONE_NOTICED, pet->number))
            continue;
        add_actor_phrase(&line, world, pet);
        bt_text_add(&line, " is left behind");
        journal_say(journal, world, TONE_DANGER, &line);
    }
    if (world_level(world)->intro && world->level > 0 &&
        !journal_has(journal, MILESTONE_ARRIVED, world->level)) {
        bt_text_add(&line, bt_registry_text_of(world->cast->registry, world_level(world)->intro));
        journal_say(journal, world, TONE_SPEECH, &line);
    }
    journal_mark(journal, world, MILESTONE_ARRIVED, world->level, level_name(world, world->level));
}

static bool was_in_view(const Lookout *before, const Actor *actor)
{
    for (int i = 0; i < before->in_view.count; i++) {
        if (before->in_view.items[i] == actor->id)
            return true;
    }
    return false;
}

static bool is_old_news(const Journal *journal, const World *world, const char *text)
{
    const Messages *log = &journal->log;
    for (int i = log->count - 1; i >= 0 && world->turn - log->items[i].turn <= OLD_NEWS_TURNS;
         i--) {
        if (log->items[i].turn < world->turn && strcmp(log->items[i].text, text) == 0)
            return true;
    }
    return false;
}

static void tell_of_newcomer(const World *world, const Actor *actor, Journal *journal)
{
    BtText line = {0};
    add_apparent_phrase(&line, world, actor);
    bt_text_format(&line, " comes into view%s.", actor->body == BODY_ASLEEP ? ", asleep" : "");
    capitalize(&line);
    if (is_old_news(journal, world, line.chars))
        bt_text_clear(&line);
    journal_say(journal, world, TONE_PLAIN, &line);
}

static void mark_once(Journal *journal, const World *world, Milestone milestone, const Actor *actor)
{
    if (stance_of(world, world_player(world), actor) == STANCE_ENEMY &&
        !journal_has(journal, milestone, actor->number))
        journal_mark(journal, world, milestone, actor->number,
                     bt_duplicate_text(actor_name(world, actor)));
}

/* Records a new pet, and logs that it joins the player. Nothing is logged for a pet that was there
 * from the first turn, or that is `fixed`. */
static void tell_of_new_pet(const World *world, const Actor *pet, Journal *journal)
{
    journal_mark(journal, world, MILESTONE_NOTICED, pet->number,
                 bt_duplicate_text(actor_name(world, pet)));
    if (world->turn <= 1 || traits_of(world, pet)->fixed)
        return;
    BtText line = {0};
    add_actor_phrase(&line, world, pet);
    bt_text_add(&line, " joins you");
    journal_say(journal, world, TONE_GOOD, &line);
}

static void look_round(const Lookout *before, const World *world, Journal *journal)
{
    EACH_ACTOR (actor, world) {
        if (actor->percepts[PERCEPT_OWNER].value.kind != BT_UNSET &&
            !journal_has(journal, MILESTONE_NOTICED, actor->number))
            tell_of_new_pet(world, actor, journal);
        if (!is_stranger(world, actor))
            continue;
        if (actor->percepts[PERCEPT_PLAYER].value.kind != BT_UNSET)
            mark_once(journal, world, MILESTONE_NOTICED, actor);
        if (!is_in_view(world, actor))
            continue;
        mark_once(journal, world, MILESTONE_MET, actor);
        if (!was_in_view(before, actor))
            tell_of_newcomer(world, actor, journal);
    }
}

static void look_down(const World *world, Journal *journal)
{
    const Pile pile = level_pile(world_level(world), world_player(world)->at);
    if (pile.count == 0)
        return;
    const ItemTraits *item = &item_of(world, pile.item)->item;
    BtText line = {0};
    if (pile.count > 1)
        bt_text_format(&line, "you see %d %s here", pile.count, item->many);
    else
        bt_text_format(&line, "you see %s here", item->one);
    bt_text_add(&line, pile.is_owned ? ": somebody's property" : "");
    journal_say(journal, world, TONE_PLAIN, &line);
}

void lookout_after(Lookout *before, const World *world, Journal *journal)
{
    if (has_lookout(world) && world->outcome == OUTCOME_PLAYING) {
        if (world->level != before->level)
            tell_of_arrival(before, world, journal);
        if (!same_cell(before->at, world_player(world)->at))
            look_down(world, journal);
        look_round(before, world, journal);
    }
    free(before->in_view.items);
}
