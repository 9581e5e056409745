/* Why a tick did what it did. */
#include "ai/core/trace.h"
#include "ai/explain/outline.h"
#include "ai/explain/reasons.h"

#include <string.h>

static void give_grounds_down_to(BtText *out, const BtAgent *agent, const BtNode *node)
{
    if (node->id > 0)
        give_grounds_down_to(out, agent, bt_parent_of(agent->tree, node));
    bt_give_grounds(out, agent, node);
}

/* What the leaf was aiming at, unless the conditions have said so already. */
static void give_targets(BtText *out, const BtAgent *agent, const BtNode *leaf)
{
    BT_EACH_PARAM (param, leaf->type->params) {
        if (param->kind != BT_PARAM_KEY || param->use != BT_KEY_READS)
            continue;
        const BtKey key = bt_argument(leaf, param);
        const BtBelief *belief = &agent->trace->reads[key];
        BtText clause = {0};
        bt_text_format(&clause, "%s was ", bt_key_name(agent->tree, key));
        const bool is_told = strstr(bt_text_view(out), clause.chars) != NULL;
        bt_text_release(&clause);
        if (is_told || !bt_value_has_place(belief->value))
            continue;
        bt_describe_belief(&clause, agent, key, belief, BT_STYLE_FULL);
        bt_add_clause(out, &clause);
    }
}

static void give_choice_of(BtText *out, const BtAgent *agent, BtKey key, const BtBelief *belief)
{
    const BtNode *chooser = bt_chooser_of(agent, key, belief);
    if (!chooser)
        return;
    bt_text_format(out, "; for %s, ", bt_key_name(agent->tree, key));
    chooser->type->rules->summarize(out, agent, chooser, BT_STYLE_FULL);
}

/* Why the leaf's target was that one, and not the runner-up. */
static void give_choices(BtText *out, const BtAgent *agent, const BtNode *leaf)
{
    const BtTree *tree = agent->tree;

    BT_EACH_PARAM (param, leaf->type->params) {
        if (param->kind != BT_PARAM_KEY || param->use != BT_KEY_READS)
            continue;
        const BtKey key = bt_argument(leaf, param);
        const BtExpr formula = tree->keys.items[key].formula;
        const BtExpr term = formula ? bt_chosen_key_in(agent, formula) : 0;
        if (!formula)
            give_choice_of(out, agent, key, &agent->trace->reads[key]);
        else if (term)
            give_choice_of(out, agent, tree->terms.items[term].key,
                           &agent->trace->terms[term].belief);
    }
}

/* The named nodes from the top down to `node`: fight > chase. */
static void give_names(BtText *out, const BtTree *tree, BtNodeId node, const char **last)
{
    if (node > 0)
        give_names(out, tree, bt_node_parent(tree, node), last);
    const char *name = bt_node_name(tree, node);
    const bool is_root_parent = node == 0 && tree->nodes.count > 1;
    if (!name || is_root_parent || (*last && strcmp(*last, name) == 0))
        return;
    bt_text_separate(out, " > ");
    bt_text_add(out, name);
    *last = name;
}

/* A branch under suppress_success is bookkeeping: it was never in the running. */
static bool is_beaten_rival(const BtAgent *agent, const BtNode *rival, const BtNode *winner)
{
    const BtRules *rules = rival->type->rules;
    const bool cannot_succeed = rules && rules->is_flow &&
                                rules->becomes[BT_SUCCESS] == BT_FAILURE &&
                                rules->becomes[BT_FAILURE] == BT_FAILURE;
    return rival != winner && !cannot_succeed && bt_has_just_failed(agent, rival);
}

/* The first and the last of the branches that rank above `node`'s, at the highest level that has
 * any. Gives whether there were any. */
static bool give_rivals(BtText *out, const BtAgent *agent, const BtNode *node)
{
    const BtNode *parent = bt_parent_of(agent->tree, node);
    if (!parent)
        return false;
    if (give_rivals(out, agent, parent))
        return true;
    if (!parent->type->rules->ranks_children)
        return false;
    int count = 0;
    BT_EACH_CHILD (rival, agent->tree, parent)
        count += is_beaten_rival(agent, rival, node);
    int seen = 0;
    BT_EACH_CHILD (rival, agent->tree, parent) {
        if (!is_beaten_rival(agent, rival, node) || (++seen > 1 && seen < count))
            continue;
        bt_text_add(out, "; not ");
        bt_mention_node(out, agent->tree, rival->id);
        bt_text_add(out, ", as ");
        bt_give_failure(out, agent, rival);
    }
    return count > 0;
}

static void explain_decision(BtText *out, const BtAgent *agent, const BtNode *leaf)
{
    BtText names = {0};
    const char *last_name = NULL;
    give_names(&names, agent->tree, leaf->id, &last_name);
    if (names.length == 0)
        bt_describe_node(&names, agent->tree, leaf->id);
    bt_text_format(out, "it chose \"%s\"", names.chars);
    bt_text_release(&names);

    BtText grounds = {0};
    give_grounds_down_to(&grounds, agent, leaf);
    give_targets(&grounds, agent, leaf);
    if (grounds.length > 0)
        bt_text_format(out, " because %s", grounds.chars);
    bt_text_release(&grounds);
    give_choices(out, agent, leaf);
    if (!agent->trace->is_spent &&
        bt_trace_report(agent->trace, leaf->id).event == BT_EVENT_SUCCEEDED) {
        BtText remark = {0};
        bt_describe_remark(&remark, agent, leaf->id, BT_STYLE_FULL);
        bt_text_format(out, "; that succeeded without spending the turn%s%s",
                       remark.length > 0 ? ", as " : "", bt_text_view(&remark));
        bt_text_release(&remark);
    }
    give_rivals(out, agent, leaf);
}

static void explain_failure(BtText *out, const BtAgent *agent, const BtNode *root)
{
    enum {
        MOST_BRANCHES = 4
    };
    bt_text_add(out, "its whole tree failed");
    const bool has_own_reason = agent->trace->history[root->id].has_remark;
    int told = 0;
    BT_EACH_CHILD (branch, agent->tree, root) {
        if (has_own_reason || !is_beaten_rival(agent, branch, NULL) || told++ >= MOST_BRANCHES)
            continue;
        bt_text_add(out, told == 1 ? ": " : "; ");
        bt_mention_node(out, agent->tree, branch->id);
        bt_text_add(out, ", as ");
        bt_give_failure(out, agent, branch);
    }
    if (told == 0) {
        bt_text_add(out, ", as ");
        bt_give_failure(out, agent, root);
    } else if (told > MOST_BRANCHES) {
        bt_text_format(out, "; and %d more", told - MOST_BRANCHES);
    }
}

char *bt_explain_tick(const BtAgent *agent)
{
    if (!agent->trace)
        return bt_duplicate_text("it has no trace");
    bt_trace_digest(agent->trace);
    BtText out = {0};
    const BtNode *root = bt_node_at(agent->tree, 0);
    const BtReport report = bt_trace_report(agent->trace, 0);
    if (bt_has_just_failed(agent, root) && !agent->trace->is_spent) {
        explain_failure(&out, agent, root);
    } else if (agent->trace->decider != BT_NO_NODE) {
        explain_decision(&out, agent, bt_node_at(agent->tree, agent->trace->decider));
    } else if (bt_is_detached(agent, 0)) {
        bt_text_format(&out, "its whole tree is %s", root->is_off ? "switched off" : "detached");
    } else if (report.is_fresh && report.event != BT_EVENT_HALTED) {
        bt_text_format(&out, "its tree %s without reaching an action",
                       report.event == BT_EVENT_RAN ? "ran on" : "succeeded");
    } else {
        bt_text_add(&out, "it has not thought with this tree yet");
    }
    return bt_text_take(&out);
}
