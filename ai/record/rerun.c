/* Ticks an edited tree on one agent's recorded inputs. The host's leaves give their recorded
 * results.
 *
 * A leaf can have effects that a recording does not capture. So the original tree is rerun too, as
 * a control. A difference in the edited tree counts only if the control still matches the
 * recording. */
#include "ai/base/text.h"
#include "ai/core/registry.h"
#include "ai/core/tick.h"
#include "ai/core/value.h"
#include "ai/explain/describe.h"
#include "ai/record/recording.h"

/* A copy of the recorded agent, which runs either the recorded tree or the edited one. */
typedef struct {
    BtAgent agent;
    const BtAgent *recorded; // as it was after the tick that is being rerun
    bool has_improvised;     // it tried an action that the recorded tick did not
} AgentCopy;

typedef struct {
    const BtRerunPlan *plan;
    const BtTree *recorded_tree;
    BtMind *after;      // the recorded mind as it was after the previous tick
    BtStubHost *before; // the host just before this tick
    AgentCopy control, edited;
    bool has_tick;
} Rerun;

/* --- Leaves */

/* Whether two leaves are of one type, and are given the same fields. */
static bool are_alike(const BtTree *tree, BtNodeId node, const BtTree *other_tree, BtNodeId other)
{
    bool is_alike = bt_node_type(tree, node) == bt_node_type(other_tree, other);
    BT_EACH_PARAM (param, is_alike ? bt_node_type(tree, node)->params : NULL) {
        const BtJson *fields[] = {bt_node_field(tree, node, param->name),
                                  bt_node_field(other_tree, other, param->name)};
        char *one = fields[0] ? bt_json_print(fields[0]) : NULL;
        char *two = fields[1] ? bt_json_print(fields[1]) : NULL;
        is_alike &= one && two ? strcmp(one, two) == 0 : one == two;
        bt_free(one);
        bt_free(two);
    }
    return is_alike;
}

/* Whether the record shows one of the host's leaves, other than a condition, succeeding or
 * running. */
static bool is_act(const BtTree *tree, BtRecord record)
{
    const BtNodeType *type = bt_node_type(tree, record.node);
    return bt_is_stub_leaf(type) && type->role != BT_CONDITION &&
           (record.event == BT_EVENT_SUCCEEDED || record.event == BT_EVENT_RAN);
}

/* The index of the first record from `step` on that passes is_act, or else the number of
 * records. */
static int next_act(const BtTrace *trace, int step)
{
    while (step < trace->count && !is_act(trace->tree, trace->records[step]))
        step++;
    return step;
}

/* Finds the recorded result for the leaf being ticked, and returns that record's index, or -1.
 * Among leaves of the same type and fields, the nth call gets the nth recorded result, or the last
 * if there are too few. */
static int find_result(const BtTrace *recorded, const BtTick *tick)
{
    const BtTrace *own = tick->agent.trace;
    int earlier = 0;
    for (int step = 0; step < own->count; step++)
        earlier += bt_event_is_result(own->records[step].event) &&
                   are_alike(own->tree, own->records[step].node, own->tree, tick->node->id);
    int found = -1;
    for (int step = 0; step < recorded->count && earlier >= 0; step++) {
        if (bt_event_is_result(recorded->records[step].event) &&
            are_alike(recorded->tree, recorded->records[step].node, own->tree, tick->node->id)) {
            found = step;
            earlier--;
        }
    }
    return found;
}

/* The value that the recorded tick read from the host key `key`, after trace record `first` and up
 * to record `last`. Returns NULL if there was no such read. */
static const BtBelief *reading_between(const BtTrace *trace, BtKey key, int first, int last)
{
    for (BtExpr term = 1; term < trace->tree->terms.count; term++) {
        const BtNote *note = &trace->terms[term];
        if (trace->tree->terms.items[term].key == key && note->moment.round == trace->round &&
            note->moment.step > first && note->moment.step <= last)
            return &note->belief;
    }
    return NULL;
}

/* Updates the copy's host keys to their values after the leaf at trace record `step`, which may
 * have changed the world. A key whose new value was not recorded is marked as unknown. */
static void take_percepts(const AgentCopy *self, int step)
{
    const BtTrace *trace = self->recorded->trace;
    const BtRegistry *registry = trace->tree->registry;
    const BtStubHost *after = self->recorded->host;
    const int next = next_act(trace, step + 1);
    for (int i = 0; i < registry->keys.count; i++) {
        BtStubPercept *percept = &((BtStubHost *)self->agent.host)->percepts[i];
        const BtBelief at_end = after->percepts[i].belief;
        if (!percept->is_unknown && bt_belief_is_identical(&percept->belief, &at_end))
            continue;
        const char *name = registry->keys.items[i]->name;
        const BtBelief *known =
            next == trace->count
                ? &at_end
                : reading_between(trace, bt_tree_find_key(trace->tree, name), step, next);
        *percept =
            known ? (BtStubPercept){*known} : (BtStubPercept){percept->belief, .is_unknown = true};
    }
}

/* Reads the leaf's keys, only so that explanations can show their values. A value that was not
 * recorded is therefore not reported in `host->missing`. */
static void read_targets(BtStubHost *host, const BtTick *tick)
{
    const bool was_missing = host->missing;
    BT_EACH_PARAM (param, tick->node->type->params) {
        if (param->kind == BT_PARAM_KEY && param->use == BT_KEY_READS)
            bt_read(tick, bt_argument(tick->node, param));
    }
    if (!was_missing) {
        bt_free(host->missing);
        host->missing = NULL;
    }
}

/* Repeats the recorded leaf's writes to the blackboard, and its call to bt_remark. */
static void repeat_doings(const AgentCopy *self, const BtTick *tick, BtNodeId leaf)
{
    const BtAgent *recorded = self->recorded;
    for (BtKey key = 1; key <= recorded->tree->own_keys; key++) {
        const BtBelief *belief = bt_own_belief(recorded, key);
        if (belief->source == BT_SOURCE_TREE && belief->writer == leaf + 1 &&
            belief->turn == recorded->turn)
            bt_write(tick, bt_tree_find_key(tick->agent.tree, bt_key_name(recorded->tree, key)),
                     belief->value, belief->expires);
    }
    const BtRemark *remark = &recorded->trace->remarks[leaf];
    if (remark->moment.round == recorded->trace->round)
        bt_remark_about(tick, bt_remark_text(recorded->trace, remark), remark->number,
                        remark->about);
}

static BtStatus tick_leaf(void *context, BtTick *tick)
{
    AgentCopy *self = context;
    BtStubHost *host = self->agent.host;
    const BtTrace *recorded = self->recorded->trace;
    const BtNodeType *type = tick->node->type;
    const int step = find_result(recorded, tick);
    if (step < 0 && type->role == BT_CONDITION) {
        char *name = bt_node_text(tick->agent.tree, tick->node->id);
        host->missing = host->missing ? host->missing : bt_format("the result of \"%s\"", name);
        bt_free(name);
        return BT_FAILURE;
    }
    self->has_improvised |= step < 0 && !host->missing;
    const BtRecord record =
        step < 0 ? (BtRecord){.event = type->role == BT_ACTION ? BT_EVENT_RAN : BT_EVENT_SUCCEEDED}
                 : recorded->records[step];
    read_targets(host, tick);
    if (step >= 0)
        repeat_doings(self, tick, record.node);
    if (step >= 0 && is_act(recorded->tree, record))
        take_percepts(self, step);
    const bool spends = step < 0 || (recorded->is_spent && recorded->decider == record.node);
    if (spends && record.event != BT_EVENT_FAILED && tick->node->spends_turn &&
        tick->spender == BT_NO_NODE)
        bt_spend_turn(tick);
    return record.event == BT_EVENT_RAN && type->role != BT_ACTION ? BT_SUCCESS
                                                                   : (BtStatus)record.event;
}

/* --- Comparing */

static void add_act(BtText *out, const BtTrace *trace, int step)
{
    if (step == trace->count) {
        bt_text_add(out, "did nothing more");
        return;
    }
    const BtNodeId node = trace->records[step].node;
    const char *name = bt_node_name(trace->tree, node);
    bt_text_format(out, "chose \"%s%s", name ? name : "", name ? ": " : "");
    bt_describe_type_and_fields(out, trace->tree, node);
    bt_text_add(out, "\"");
}

/* Describes the first action in which the copy differed from the recorded agent, or returns
 * NULL if there is none. */
static char *difference_in_acts(const AgentCopy *self)
{
    const BtTrace *now = self->agent.trace;
    const BtTrace *before = self->recorded->trace;
    int step = next_act(now, 0);
    int old = next_act(before, 0);
    while (step < now->count && old < before->count &&
           are_alike(now->tree, now->records[step].node, before->tree, before->records[old].node)) {
        step = next_act(now, step + 1);
        old = next_act(before, old + 1);
    }
    if (step == now->count && old == before->count)
        return NULL;
    BtText text = {0};
    bt_text_add(&text, "it ");
    add_act(&text, now, step);
    bt_text_add(&text, "; before, it ");
    add_act(&text, before, old);
    return bt_text_take(&text);
}

/* Describes the first key that a leaf acted on whose value differs from the recording, or returns
 * NULL. Such a leaf's recorded result may no longer apply. */
static char *difference_in_aims(const AgentCopy *self)
{
    const BtAgent *now = &self->agent;
    for (int step = next_act(now->trace, 0); step < now->trace->count;
         step = next_act(now->trace, step + 1)) {
        const BtNode *leaf = bt_node_at(now->tree, now->trace->records[step].node);
        BT_EACH_PARAM (param, leaf->type->params) {
            const BtKey key = param->kind == BT_PARAM_KEY && param->use == BT_KEY_READS
                                  ? bt_argument(leaf, param)
                                  : BT_NO_KEY;
            const BtKey old =
                key > 0 && key <= now->tree->own_keys
                    ? bt_tree_find_key(self->recorded->tree, bt_key_name(now->tree, key))
                    : BT_NO_KEY;
            const BtValue values[] = {old ? bt_board_get(now, key).value : bt_unset(),
                                      bt_board_get(self->recorded, old).value};
            if (values[0].kind == values[1].kind &&
                (values[0].kind == BT_UNSET || bt_value_same(values[0], values[1])))
                continue;
            BtText text = {0};
            bt_text_format(&text, "the %s of \"%s\" was ", param->name,
                           bt_node_label(now->tree, leaf->id));
            bt_describe_value(&text, now, values[0]);
            bt_text_add(&text, "; before, it was ");
            bt_describe_value(&text, self->recorded, values[1]);
            return bt_text_take(&text);
        }
    }
    return NULL;
}

/* --- Starting and ticking the copies of the agent */

static void release_copy(AgentCopy *self)
{
    bt_free(self->agent.mind);
    bt_stub_host_destroy(self->agent.host);
    bt_trace_destroy(self->agent.trace);
    *self = (AgentCopy){0};
}

/* Restarts the copy with `tree` and the recorded agent's mind. If `tree` is NULL, the copy
 * is left empty. */
static void restart_copy(AgentCopy *self, const BtTree *tree, const BtAgent *recorded)
{
    release_copy(self);
    if (!tree)
        return;
    self->agent = (BtAgent){tree, bt_mind_create(tree, 0), bt_stub_host_create(tree),
                            bt_trace_create(tree), recorded->turn};
    // Reload from a copy, because a reload may halt nodes, and the recorded agent must not change.
    const BtAgent from = {recorded->tree,
                          bt_duplicate(recorded->mind, 1, recorded->tree->mind_size),
                          bt_stub_host_create(recorded->tree), .turn = recorded->turn};
    BtReload *reload = bt_reload_create(recorded->tree, tree);
    bt_reload_apply(reload, &from, &self->agent);
    bt_reload_destroy(reload);
    bt_stub_host_destroy(from.host);
    bt_free(from.mind);
    BtStubHost *host = self->agent.host;
    host->tick_leaf = tick_leaf;
    host->context = self;
}

/* Copies to the copy's blackboard the keys that the host wrote between the two recorded states
 * `earlier` and `recorded`. */
static void take_outside_writes(const AgentCopy *self, const BtAgent *earlier,
                                const BtAgent *recorded, bool is_after_tick)
{
    for (BtKey key = 1; key <= recorded->tree->own_keys && self->agent.tree; key++) {
        BtBelief belief = *bt_own_belief(recorded, key);
        if (bt_belief_is_identical(&belief, bt_own_belief(earlier, key)) ||
            (is_after_tick && belief.source == BT_SOURCE_TREE))
            continue;
        const BtKey own = bt_tree_find_key(self->agent.tree, bt_key_name(recorded->tree, key));
        belief.writer = 0;
        if (own != BT_NO_KEY && own <= self->agent.tree->own_keys)
            *bt_own_belief(&self->agent, own) = belief;
    }
}

/* Whether the nodes have the same state in both minds. They differ if the host changed the mind
 * between ticks, such as by halting the agent or loading a save. */
static bool has_same_nodes(const BtTree *tree, const BtMind *a, const BtMind *b)
{
    return memcmp(a->marks, b->marks, tree->board_offset - sizeof *a) == 0 &&
           memcmp((const char *)a + tree->state_offset, (const char *)b + tree->state_offset,
                  tree->mind_size - tree->state_offset) == 0;
}

static void before_tick(void *context, const BtAgent *recorded, bool has_tick)
{
    Rerun *rerun = context;
    const BtTree *tree = recorded->tree;
    rerun->has_tick = has_tick;
    if (tree != rerun->recorded_tree || !has_same_nodes(tree, recorded->mind, rerun->after)) {
        restart_copy(&rerun->control, tree, recorded);
        restart_copy(&rerun->edited, rerun->plan->edited(rerun->plan->context, tree), recorded);
    } else {
        take_outside_writes(&rerun->control, &(BtAgent){tree, rerun->after}, recorded, false);
        take_outside_writes(&rerun->edited, &(BtAgent){tree, rerun->after}, recorded, false);
    }
    rerun->recorded_tree = tree;
    bt_free(rerun->after);
    rerun->after = bt_duplicate(recorded->mind, 1, tree->mind_size);
    bt_stub_host_destroy(rerun->before);
    rerun->before = bt_stub_host_create(tree);
    bt_stub_host_copy(rerun->before, recorded->host);
}

/* Ticks the copy, and returns how it differed from the recorded tick, or NULL. If it needed an
 * input that was not recorded, its host's `missing` is set, and the result may be NULL. */
static char *tick_copy(const Rerun *rerun, AgentCopy *self, const BtAgent *recorded)
{
    BtStubHost *host = self->agent.host;
    self->recorded = recorded;
    self->agent.turn = recorded->turn;
    self->agent.mind->random = rerun->after->random;
    bt_stub_host_copy(host, rerun->before);
    bt_stub_host_copy_calls(host, recorded->host);
    bt_tick(&self->agent);
    // The host may have called bt_tick_again, after which the root has a second result.
    for (int step = 0, roots = 0; step < recorded->trace->count; step++) {
        const BtRecord record = recorded->trace->records[step];
        if (record.node == 0 && record.event <= BT_EVENT_DEFERRED && roots++ > 0 &&
            next_act(self->agent.trace, 0) == self->agent.trace->count)
            bt_tick_again(&self->agent);
    }
    bt_trace_digest(self->agent.trace);
    take_outside_writes(self, &(BtAgent){recorded->tree, rerun->after}, recorded, true);
    if (host->missing && !self->has_improvised)
        return NULL;
    char *difference = difference_in_acts(self);
    return difference ? difference : difference_in_aims(self);
}

static void rerun_tick(Rerun *rerun, const BtAgent *recorded, BtRerun *result)
{
    char *departure = tick_copy(rerun, &rerun->control, recorded);
    result->turn = recorded->turn;
    if (departure || ((BtStubHost *)rerun->control.agent.host)->missing) {
        result->missing =
            bt_duplicate_text("something that one of the host's leaves did in that tick");
        bt_free(departure);
        return;
    }
    BtStubHost *host = rerun->edited.agent.host;
    result->difference = tick_copy(rerun, &rerun->edited, recorded);
    if (result->difference) {
        result->reason_before = bt_explain_tick(recorded);
        result->reason_now = bt_explain_tick(&rerun->edited.agent);
    } else if (host->missing) {
        result->missing = bt_duplicate_text(host->missing);
    } else {
        result->ticks++;
    }
}

BtRerun bt_recording_rerun(BtRecording *recording, int index, const BtRerunPlan *plan)
{
    Rerun rerun = {plan};
    BtRerun result = {0};
    BtPlayback *playback = bt_playback_create(recording, index);
    playback->before_tick = before_tick;
    playback->context = &rerun;
    while (!result.difference && !result.missing) {
        const BtAgent *recorded = bt_playback_next(playback);
        if (!recorded || recorded->turn > plan->last_turn || !rerun.edited.agent.tree)
            break;
        if (rerun.has_tick)
            rerun_tick(&rerun, recorded, &result);
        memcpy(rerun.after, recorded->mind, recorded->tree->mind_size);
    }
    bt_playback_destroy(playback);
    release_copy(&rerun.control);
    release_copy(&rerun.edited);
    bt_stub_host_destroy(rerun.before);
    bt_free(rerun.after);
    return result;
}
