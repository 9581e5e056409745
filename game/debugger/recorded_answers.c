/* Answers questions about a recorded agent. The answers come from the library, and are the same as
 * the host would have got. */
#include "game/debugger/recorded_source.h"
#include "game/narration/explain.h"

static void excuse(Answer *answer, char *text)
{
    answer->facts = bt_fact_create("excuse", answer->question.turn, text);
    answer->line = facts_sentence(answer->facts);
}

/* Sets the answer's top fact and returns it. Its text is `heading`, and its cause is `reason`. */
static BtFact *headed(Answer *answer, const BtAgent *agent, BtText *heading, BtFact *reason)
{
    if (agent->turn != answer->question.turn)
        bt_text_format(heading, ", as last ticked %s",
                       bt_date_text(bt_tree_registry(agent->tree), agent->turn).text);
    answer->facts = bt_fact_create(answer->question.topic == ABOUT_NODE ? "node" : "tick",
                                   agent->turn, bt_text_take(heading));
    answer->facts->joiner = ": ";
    bt_fact_add(answer->facts, BT_FACT_DECIDES, reason);
    return answer->facts;
}

static void answer_for_tick(Answer *answer, const BtAgent *agent, char *name)
{
    const Question *question = &answer->question;
    BtText heading = {0};
    if (question->topic == ABOUT_NODE) {
        add_node_and_line(&heading, agent->tree, question->node);
        headed(answer, agent, &heading, bt_why_node(agent, question->node))->node = question->node;
    } else if (question->topic == ABOUT_KEY) {
        answer->facts = bt_why_key(agent, question->key);
    } else {
        bt_text_add(&heading, name);
        headed(answer, agent, &heading, bt_why(agent));
        char *reason = bt_explain_tick(agent);
        answer->line = bt_format("%s: %s.", answer->facts->text, reason);
        free(reason);
    }
    answer->line = answer->line ? answer->line : facts_sentence(answer->facts);
}

/* Adds a row for each write to the key by a node. If no node wrote it but it differs from `*held`,
 * adds a row for the host's change. */
static void note_writes(TurnGroups *groups, const BtAgent *agent, const char *name, BtValue *held,
                        int32_t previous)
{
    const BtKey key = bt_tree_find_key(agent->tree, name);
    int count = 0;
    BtKeyWrite *writes = key == BT_NO_KEY ? NULL : bt_writes_of(agent, key, &count);
    for (int i = 0; i < count; i++) {
        BtText row = {0};
        bt_text_add(&row, "The node ");
        add_node_and_line(&row, agent->tree, writes[i].node);
        bt_text_format(&row, " set %s to ", name);
        bt_text_add_owned(&row, bt_value_text(agent, writes[i].value));
        bt_text_add(&row, i + 1 < count ? ", which was overwritten in the same tick." : ".");
        group_turn(groups, bt_text_take(&row), agent->turn, previous);
    }
    free(writes);
    const BtValue value = bt_board_get(agent, key).value;
    if (count == 0 &&
        (value.kind != held->kind || (value.kind != BT_UNSET && !bt_value_same(value, *held))))
        group_turn(groups, bt_explain_key(agent, key), agent->turn, previous);
    *held = value;
}

static void answer_for_writes(RecordedSource *recorded, Answer *answer)
{
    const Question *question = &answer->question;
    const char *name = bt_key_name(question->tree, question->key);
    const BtAgent *agent = recorded_agent_on(recorded, question->who, question->first_turn - 1);
    BtValue held = agent ? bt_board_get(agent, bt_tree_find_key(agent->tree, name)).value
                         : bt_key_info(question->tree, question->key)->first_value;
    for (int32_t previous = -1;
         (agent = bt_playback_next(recorded->aside.playback)) && agent->turn <= question->turn;
         previous = agent->turn)
        note_writes(&answer->groups, agent, name, &held, previous);
    const BtRegistry *registry = recorded->files.source.registry;
    char *span = range_text(registry, question->first_turn, question->turn);
    answer_with_groups(answer, registry,
                       bt_format(answer->groups.count > 0 ? "The writes to %s in %s:"
                                                          : "Nothing wrote to %s in %s.",
                                 name, span));
    free(span);
}

Answer recorded_ask(DebugSource *source, Question question)
{
    RecordedSource *recorded = (RecordedSource *)source;
    const BtRecordedAgent summary = bt_recording_agent(recorded->recording, (int)question.who - 1);
    Answer answer = {question, .name = bt_duplicate_text(summary.name), .number = summary.id};
    char *name = source->agent_name(source, question.who);
    const BtAgent *agent = recorded_agent_on(recorded, question.who, question.turn);
    const char *problem = bt_recording_info(recorded->recording).problem;
    if (!agent)
        excuse(&answer, problem
                            ? bt_format("There is no answer, since %s", problem)
                            : bt_format("%s was first ticked %s", name,
                                        bt_date_text(source->registry, summary.first_turn).text));
    else if (question.topic == ABOUT_WRITES)
        answer_for_writes(recorded, &answer);
    else if (!question_translate(&answer.question, agent->tree))
        excuse(&answer, bt_format("The tree that it had then had no such %s",
                                  question.topic == ABOUT_KEY ? "key" : "node"));
    else
        answer_for_tick(&answer, agent, name);
    free(name);
    return answer;
}

bool recorded_follow_fact(BT_UNUSED DebugSource *source, const Answer *answer, const BtFact *fact,
                          Question *lead)
{
    const bool is_key = fact->kind == BT_FACT_KEY;
    const bool has_other =
        fact->other != BT_NO_NODE &&
        (is_key || (fact->kind == BT_FACT_RULING && fact->turn == answer->question.turn));
    *lead = answer->question;
    lead->topic = is_key && !has_other ? ABOUT_KEY : ABOUT_NODE;
    lead->turn = is_key && has_other ? fact->belief.turn : fact->turn;
    lead->node = has_other ? fact->other : fact->node;
    lead->key = fact->key;
    return (lead->topic == ABOUT_KEY || lead->node != BT_NO_NODE) &&
           !is_same_question(lead, &answer->question);
}
