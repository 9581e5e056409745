/* Explains why a tick did what it did. */
#include "ai/core/mind.h"
#include "ai/core/tick.h"
#include "ai/explain/describe.h"
#include "ai/explain/reasons.h"
#include "ai/explain/wording.h"

#include <string.h>

enum {
    RECENT_TURNS = 10, // a key's change counts as recent for this many turns
};

/* How close a branch that failed came to running. */
typedef enum {
    NEARNESS_FAR,
    NEARNESS_UNSET,  // the branch failed on a key that has not changed recently
    NEARNESS_LAPSED, // the branch failed on something that was perceived until recently
    NEARNESS_CLOSE,  // the branch failed on a number, or on a key that changed recently
    NEARNESS_TRIED,  // the branch's conditions held, but its action failed
} Nearness;

static Nearness nearness_of_key(const BtAgent *agent, const BtFact *fact)
{
    const BtBelief *belief = &fact->belief;
    const BtSourceName *source = bt_registry_source(agent->tree->registry, belief->source);
    const int32_t changed_on = belief->expires ? belief->expires : belief->turn;
    if (belief->source == BT_SOURCE_FIRST_VALUE || fact->turn - changed_on > RECENT_TURNS)
        return NEARNESS_UNSET;
    const bool has_lapsed =
        belief->source >= BT_SOURCE_HOST && !belief->expires && !(source && source->unsets);
    return has_lapsed ? NEARNESS_LAPSED : NEARNESS_CLOSE;
}

static Nearness nearness_of(const BtAgent *agent, const BtFact *fact)
{
    if (fact->kind == BT_FACT_REMARK)
        return bt_node_type(agent->tree, fact->node)->role == BT_ACTION ? NEARNESS_TRIED
                                                                        : NEARNESS_CLOSE;
    if (fact->kind == BT_FACT_TEST)
        return fact->values[1].kind == BT_NUMBER ? NEARNESS_CLOSE : NEARNESS_FAR;
    if (fact->kind == BT_FACT_KEY)
        return nearness_of_key(agent, fact);

    Nearness nearest = NEARNESS_FAR;
    BT_EACH_CAUSE (cause, fact) {
        const Nearness nearness = nearness_of(agent, cause);
        nearest = nearness > nearest ? nearness : nearest;
    }
    return nearest;
}

/* The failed visit that made `rival` lose to `winner`, or NULL if `rival` was not a candidate. */
static const BtVisit *losing_visit(const BtAgent *agent, const BtNode *rival, const BtNode *winner)
{
    const BtRules *rules = rival->type->rules;
    const bool is_bookkeeping = rules && rules->is_flow &&
                                rules->becomes[BT_SUCCESS] == BT_FAILURE &&
                                rules->becomes[BT_FAILURE] == BT_FAILURE;
    const BtVisit *visit = bt_latest_visit(agent->trace, rival);
    const BtVisit *winners = bt_latest_visit(agent->trace, winner);
    if (rival == winner || is_bookkeeping || !bt_has_failed(visit) || !winners)
        return NULL;
    if (bt_visit_as_child(agent->trace, rival))
        return visit->ended.step < winners->ended.step ? visit : NULL;
    return bt_has_mark(agent->mind, BT_MARK_FAILED, rival->id) ? visit : NULL;
}

/* Ranks a failed branch: the closer it came to running, the higher. The branch whose result changed
 * most recently ranks highest, and Nearness breaks ties. */
static int64_t rank_of_miss(const BtAgent *agent, const BtFact *miss)
{
    return (int64_t)agent->trace->history[miss->node].changed_on * (NEARNESS_TRIED + 1) +
           nearness_of(agent, miss);
}

/* Adds the siblings that lost to `winner` as causes of `misses`, starting with the one that came
 * closest to running. */
static void add_misses_beside(BtFact *misses, const BtAgent *agent, const BtNode *winner)
{
    BT_EACH_CHILD (rival, agent->tree, bt_parent_of(agent->tree, winner)) {
        const BtVisit *visit = losing_visit(agent, rival, winner);
        if (!visit)
            continue;
        BtFact *miss = bt_add_outcome(NULL, agent, rival, visit);
        miss->wording->phrase = miss->wording->is_old ? "not {node}, which failed {when}"
                                : miss->causes        ? "not {node}"
                                                      : "not {node}, which failed";
        const int64_t rank = rank_of_miss(agent, miss);
        BtFact **link = &misses->causes;
        while (*link && rank_of_miss(agent, *link) >= rank)
            link = &(*link)->next;
        miss->next = *link;
        *link = miss;
    }
}

/* Adds, as details, the earlier siblings that a limit has taken out of the tree for good. */
static void add_used_up(BtFact *decision, const BtAgent *agent, const BtNode *winner)
{
    BT_EACH_FROM (rival, agent->tree, bt_parent_of(agent->tree, winner)->first_child, winner->id) {
        if (rival->is_off || !bt_is_detached(agent, rival->id))
            continue;
        BtFact *ruling =
            bt_add_ruling(decision, agent, rival, BT_CAUSE_DETACHED, NULL,
                          "not {node}: it was detached {when}, as a limit had used up its runs");
        ruling->turn = bt_detached_on(agent, rival);
        ruling->role = BT_FACT_DETAIL;
    }
}

static void add_misses(BtFact *decision, const BtAgent *agent, const BtNode *node)
{
    BtFact misses = {0};
    for (const BtNode *parent; (parent = bt_ruler_of(agent->tree, node)); node = parent) {
        if (parent->type->rules->ranks_children) {
            add_misses_beside(&misses, agent, node);
            add_used_up(decision, agent, node);
        }
    }
    bt_move_causes(decision, BT_FACT_MISSED, &misses);
}

static void add_grounds_down_to(BtFact *decision, const BtAgent *agent, const BtNode *node)
{
    if (node->id > 0)
        add_grounds_down_to(decision, agent, bt_parent_of(agent->tree, node));

    // The reasons for the deepest node are the deciding ones, so those of its ancestors become
    // supporting reasons. A state machine's earlier choice of state stays a deciding reason.
    BtFact own = {0};
    bt_add_grounds(&own, agent, node);
    BT_EACH_CAUSE (outer, decision) {
        if (own.causes && (outer->kind != BT_FACT_RULING || outer->cause != BT_CAUSE_ANOTHER_STATE))
            outer->role = BT_FACT_SUPPORTS;
    }
    bt_move_causes(decision, BT_FACT_DECIDES, &own);
}

/* For each key fact below `fact` whose value a `pick` node wrote, adds why that value was
 * chosen. */
static void add_choices(BtFact *decision, const BtAgent *agent, const BtFact *fact)
{
    BT_EACH_CAUSE (cause, fact) {
        if (cause->kind == BT_FACT_KEY)
            bt_add_choice_of(decision, agent, cause->key, &cause->belief);
        add_choices(decision, agent, cause);
    }
}

/* The cause of `decision` that gives a different value for the same key as `target`, or NULL. */
static const BtFact *outdated_by(const BtFact *decision, const BtFact *target)
{
    BT_EACH_CAUSE (ground, decision) {
        if (ground->kind == BT_FACT_KEY && target->kind == BT_FACT_KEY &&
            ground->key == target->key && bt_value_same(ground->index, target->index) &&
            !bt_value_same(ground->belief.value, target->belief.value))
            return ground;
    }
    return NULL;
}

static void add_aim(BtFact *decision, const BtAgent *agent, const BtNode *leaf)
{
    BtFact targets = {0};
    BtFact choices = {0};
    bt_add_targets(&targets, agent, leaf);
    add_choices(&choices, agent, &targets);

    BtFactRole role = decision->causes ? BT_FACT_SUPPORTS : BT_FACT_DECIDES;
    BT_EACH_CAUSE (target, &targets) {
        if (outdated_by(decision, target)) {
            target->wording->preface = "this time ";
            role = BT_FACT_DECIDES;
        }
    }
    while (targets.causes) { // an unset target is only a detail, not a reason why the leaf ran
        BtFact *target = targets.causes;
        targets.causes = target->next;
        const bool is_unset = target->kind == BT_FACT_KEY && target->belief.value.kind == BT_UNSET;
        bt_fact_add(decision, is_unset ? BT_FACT_DETAIL : role, target);
    }
    bt_move_causes(decision, BT_FACT_FOLLOWS, &choices);
}

/* Adds the remark that the leaf left, if any, and says so if the leaf did not spend the turn. */
static void add_leafs_part(BtFact *decision, const BtAgent *agent, const BtNode *leaf)
{
    const BtVisit *visit = bt_latest_visit(agent->trace, leaf);
    const BtRemark *remark = bt_remark_in(agent->trace, leaf, visit);
    BtFact said = {0};
    if (!bt_add_halt(decision, agent, leaf))
        bt_add_remark(&said, agent, leaf, visit);
    const bool has_turns = bt_turns_per_unit(agent->tree->registry) == 0;
    if (visit && has_turns && !agent->trace->is_spent &&
        (visit->event == BT_EVENT_SUCCEEDED || leaf->spends_turn)) {
        BtFact *result = bt_add_result(decision, agent, leaf, visit);
        result->role = BT_FACT_FOLLOWS;
        result->wording->phrase = visit->event == BT_EVENT_SUCCEEDED
                                      ? "that succeeded without spending the turn"
                                      : "that ran on without spending the turn";
        bt_move_causes(result, BT_FACT_DECIDES, &said);
    }
    const bool is_telling = remark && remark->about.kind != BT_UNSET;
    bt_move_causes(decision, is_telling ? BT_FACT_FOLLOWS : BT_FACT_DETAIL, &said);
}

/* Explains a parent that succeeded or kept running although none of its children acted. */
static void add_parents_part(BtFact *decision, const BtAgent *agent, const BtNode *parent)
{
    const BtNode *last = NULL;
    BT_EACH_CHILD (child, agent->tree, parent)
        last = bt_has_just_failed(agent, child) ? child : last;

    if (!last) {
        BtFact *stall =
            bt_add_ruling(decision, agent, parent, BT_CAUSE_RAN, NULL, "that came to no action");
        stall->role = BT_FACT_FOLLOWS;
        bt_add_remark(stall, agent, parent, bt_latest_visit(agent->trace, parent));
        return;
    }

    BtFact *stall = bt_add_outcome(NULL, agent, last, bt_visit_as_child(agent->trace, last));
    if (stall->causes && !stall->causes->next && stall->causes->kind == BT_FACT_RESULT) {
        BtFact *named = stall->causes;
        stall->causes = NULL;
        bt_fact_destroy(stall);
        stall = named;
    }
    bt_fact_add(decision, BT_FACT_FOLLOWS, stall)->wording->preface = "but ";
    const char *goes_on = parent->type->rules->goes_on;
    bt_add_ruling(stall, agent, last, BT_CAUSE_RAN, parent,
                  goes_on ? goes_on : "the {parent} does not fail with it")
        ->role = BT_FACT_FOLLOWS;
}

/* The node that decided the result of a tick that did not spend the turn. */
static const BtNode *last_resort(const BtAgent *agent, const BtNode *node)
{
    const BtVisit *visit = bt_latest_visit(agent->trace, node);
    const BtNode *best = NULL;
    const BtVisit *bests = NULL;
    BT_EACH_CHILD (child, agent->tree, node) {
        const BtVisit *childs = bt_visit_as_child(agent->trace, child);
        if (!bt_was_called(childs) || bt_has_failed(childs))
            continue;
        const int lead =
            best ? (childs->event == visit->event) - (bests->event == visit->event) : 1;
        if (lead > 0 || (lead == 0 && childs->ended.step > bests->ended.step)) {
            best = child;
            bests = childs;
        }
    }
    return best ? last_resort(agent, best) : node;
}

/* Appends the names of the nodes from the root down to `node`: "fight > chase". */
static void add_names(BtText *out, const BtTree *tree, BtNodeId node, const char **last)
{
    if (node > 0)
        add_names(out, tree, bt_node_parent(tree, node), last);
    const char *name = bt_node_name(tree, node);
    const bool is_root_parent = node == 0 && tree->nodes.count > 1;
    if (!name || is_root_parent || (*last && strcmp(*last, name) == 0))
        return;
    bt_text_separate(out, " > ");
    bt_text_add(out, name);
    *last = name;
}

static void say_decision(BtText *out, const BtAgent *agent, const BtFact *decision)
{
    BtText names = {0};
    const char *last_name = NULL;
    add_names(&names, agent->tree, decision->node, &last_name);
    if (names.length == 0)
        bt_describe_node(&names, agent->tree, decision->node);
    bt_text_format(out, "it chose \"%s\"", names.chars);
    bt_text_release(&names);
}

static BtFact *decision_for(const BtAgent *agent, const BtNode *node)
{
    BtFact *decision = bt_new_fact(NULL, BT_FACT_DECISION, node, agent->trace->turn);
    decision->cause = BT_CAUSE_RAN;
    decision->joiner = " because ";
    decision->wording->say = say_decision;
    add_grounds_down_to(decision, agent, node);
    add_aim(decision, agent, node);
    bt_mark_latched(decision);
    if (bt_is_leaf(node))
        add_leafs_part(decision, agent, node);
    else
        add_parents_part(decision, agent, node);
    add_misses(decision, agent, node);
    return decision;
}

BtFact *bt_why(const BtAgent *agent)
{
    BtFact *excuse = bt_excuse(agent, "it has not thought with this tree yet");
    if (excuse)
        return excuse;

    const BtTrace *trace = agent->trace;
    const BtNode *root = bt_node_at(agent->tree, 0);
    const BtVisit *visit = bt_current_visit(trace, root);
    BtFact *answer = NULL;
    if (trace->is_spent && trace->decider != BT_NO_NODE) {
        answer = decision_for(agent, bt_node_at(agent->tree, trace->decider));
    } else if (bt_has_failed(visit)) {
        answer = bt_add_outcome(NULL, agent, root, visit);
        answer->cause = BT_CAUSE_FAILED;
        answer->wording->phrase =
            bt_is_leaf(root) ? "its whole tree, {node}, failed" : "its whole tree failed";
    } else if (visit) {
        answer = decision_for(agent, last_resort(agent, root));
    } else if (bt_is_detached(agent, 0)) {
        answer = bt_add_ruling(NULL, agent, root, BT_CAUSE_DETACHED, NULL,
                               root->is_off ? "its whole tree is switched off"
                                            : "its whole tree is detached");
    } else {
        answer = bt_add_ruling(NULL, agent, root, BT_CAUSE_NOT_TICKED, NULL, "its tree was halted");
    }
    bt_explain_unset_keys(answer, agent);
    return bt_put_into_words(answer, agent);
}
