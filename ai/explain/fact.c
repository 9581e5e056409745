#include "ai/explain/fact.h"

BtFact *bt_fact_add(BtFact *fact, BtFactRole role, BtFact *cause)
{
    cause->role = role;
    cause->next = NULL;
    *(fact->causes ? &fact->last_cause->next : &fact->causes) = cause;
    fact->last_cause = cause;
    return cause;
}

BtFact *bt_new_fact(BtFact *to, BtFactKind kind, const BtNode *node, int32_t turn)
{
    BtFact *fact = bt_allocate(1, sizeof *fact);
    *fact = (BtFact){
        .kind = kind,
        .turn = turn,
        .node = node ? node->id : BT_NO_NODE,
        .other = BT_NO_NODE,
        .event = BT_EVENT_NONE,
        .culprit = node ? node->id : 0,
        .wording = bt_allocate(1, sizeof *fact->wording),
    };
    return to ? bt_fact_add(to, BT_FACT_DECIDES, fact) : fact;
}

BtFact *bt_fact_create(const char *topic, int32_t turn, char *text)
{
    BtFact *fact = bt_new_fact(NULL, BT_FACT_OTHER, NULL, turn);
    fact->topic = topic;
    fact->text = text;
    return fact;
}

BtFact *bt_noted_fact(BtFact *to, BtFactKind kind, const BtAgent *agent, const BtNode *node,
                      BtMoment moment)
{
    BtFact *fact = bt_new_fact(to, kind, node, moment.turn);
    fact->wording->is_old = node && node->service != BT_NO_NODE
                                ? moment.turn < agent->trace->turn
                                : moment.round != agent->trace->round;
    return fact;
}

BtFact *bt_add_ruling(BtFact *to, const BtAgent *agent, const BtNode *node, BtCause cause,
                      const BtNode *other, const char *phrase)
{
    const BtNode *parent = bt_ruler_of(agent->tree, node);
    const BtVisit *visit = parent ? bt_current_visit(agent->trace, parent) : NULL;
    BtFact *fact =
        bt_new_fact(to, BT_FACT_RULING, node, visit ? visit->ended.turn : agent->trace->turn);
    fact->cause = cause;
    fact->joiner = ", as ";
    fact->wording->phrase = phrase;
    if (other)
        fact->other = fact->culprit = other->id;
    return fact;
}

void bt_move_causes(BtFact *to, BtFactRole role, BtFact *from)
{
    while (from->causes) {
        BtFact *cause = from->causes;
        from->causes = cause->next;
        bt_fact_add(to, role, cause);
    }
}

void bt_drop_causes(BtFact *fact)
{
    while (fact->causes) {
        BtFact *cause = fact->causes;
        fact->causes = cause->next;
        bt_fact_destroy(cause);
    }
}

void bt_fact_destroy(BtFact *fact)
{
    if (!fact)
        return;
    bt_drop_causes(fact);
    bt_free(fact->text);
    bt_free(fact->brief);
    bt_free(fact->wording);
    bt_free(fact);
}
