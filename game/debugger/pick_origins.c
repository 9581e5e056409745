/* Explains a pick that chose nothing, by what lies outside the tree. */
#include "game/debugger/answering.h"

#include "game/sim/world/tables.h"

#include <string.h>

static bool was_candidate(const BtAgent *agent, BtNodeId pick, BtValue value)
{
    for (int i = 0; i < bt_candidate_count(agent, pick); i++) {
        if (bt_value_same(bt_candidate(agent, pick, i).value, value))
            return true;
    }
    return false;
}

/* Adds the largest few table entries that the pick's `where` read, such as who had claimed each
 * candidate. */
static void add_candidates_entries(Inquiry *inquiry, BtFact *remark, const World *world)
{
    enum {
        MOST_CANDIDATES = 3
    };
    const BtAgent traced = AGENT_OF(inquiry->world, inquiry->actor, inquiry->history->trace);
    const BtAgent then = AGENT_OF((World *)world, world_actor(world, inquiry->actor->id), NULL);
    EACH_TABLE_KEY(key, then.tree)
    {
        char *entry = bt_format("%s[it]", key->name);
        const BtKey table = bt_tree_find_key(then.tree, key->name);
        int count = 0;
        BtEntry *entries =
            strstr(remark->text, entry) ? bt_table_entries(&then, table, &count) : NULL;
        for (int i = 0, told = 0; i < count && told < MOST_CANDIDATES; i++) {
            if (!was_candidate(&traced, remark->node, entries[i].index))
                continue;
            bt_fact_add(remark, BT_FACT_DETAIL, bt_why_entry(&then, table, entries[i].index));
            told++;
        }
        free(entries);
        free(entry);
    }
}

/* For a pick among friends: the statuses that had put a former friend in sight on another side. */
static void add_lost_friends(Inquiry *inquiry, BtFact *remark, const World *world, bool is_told)
{
    const Actor *viewer = world_actor(world, inquiry->actor->id);
    if (!bt_same_word(bt_node_field(inquiry->answer.question.tree, remark->node, "from")->text,
                      "friends"))
        return;
    EACH_ACTOR (other, world) {
        if (other != viewer &&
            cast_stance(world->cast, viewer->species, other->species) == STANCE_FRIEND &&
            stance_of(world, viewer, other) != STANCE_FRIEND && perceives(world, viewer, other))
            add_statuses_changing(inquiry, remark, world, other, "faction", is_told);
    }
}

void follow_pick(Inquiry *inquiry, BtFact *remark, bool is_told)
{
    const BtTrace *trace = inquiry->history ? inquiry->history->trace : NULL;
    if (!trace || bt_trace_report(trace, remark->node).event != BT_EVENT_FAILED)
        return;
    const World *world = moment_of(inquiry, remark);
    if (!world)
        return;
    add_candidates_entries(inquiry, remark, world);
    add_lost_friends(inquiry, remark, world, is_told);
    BtFact *missed = missed_candidate(world, world_actor(world, inquiry->actor->id), remark->node);
    if (!missed)
        return;
    attach_origin(inquiry, remark, missed, is_told);
    for (BtFact *obstacle = missed->causes; obstacle; obstacle = obstacle->next)
        follow_sense(inquiry, obstacle, missed, is_told);
}
