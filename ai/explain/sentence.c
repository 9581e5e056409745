/* Joins the words of an answer's facts into one sentence. */
#include "ai/explain/fact.h"

#include <bestiary/explain.h>

#include <string.h>

enum {
    USUAL_DEPTH = 6,
    USUAL_MOST = 5,
};

static bool is_reason(const BtFact *fact)
{
    return fact->role == BT_FACT_DECIDES || fact->role == BT_FACT_SUPPORTS;
}

static bool tells_reasons(const BtFact *fact, BtTelling telling)
{
    BT_EACH_CAUSE (cause, fact) {
        if (is_reason(cause))
            return fact->joiner && telling.depth > 0;
    }
    return false;
}

static bool is_skipped(const BtFact *fact, BtTelling telling)
{
    return telling.skips_names && fact->kind == BT_FACT_RESULT &&
           fact->event != BT_EVENT_SUCCEEDED && fact->role == BT_FACT_DECIDES &&
           tells_reasons(fact, telling);
}

/* Reasons that contain commas or further reasons need a stronger separator than "and". */
static const char *separator_for(const BtFact *fact, BtTelling inner)
{
    const char *separator = fact->kind == BT_FACT_DECISION ? ", and " : " and ";
    BT_EACH_CAUSE (cause, fact) {
        if (!is_reason(cause))
            continue;
        const char *words = inner.is_brief && cause->brief ? cause->brief : cause->text;
        if (is_skipped(cause, inner))
            separator = ", and ";
        else if (tells_reasons(cause, inner) || strstr(words, ", and "))
            return "; and ";
        if (!inner.is_brief && cause->brief)
            separator = ", and ";
    }
    return separator;
}

static void tell(BtText *out, const BtFact *fact, BtTelling telling);

static void tell_reasons(BtText *out, const BtFact *fact, const char *joiner, BtTelling inner)
{
    const char *separator = separator_for(fact, inner);
    int count = 0;
    BT_EACH_CAUSE (cause, fact) {
        if (!is_reason(cause) || count++ >= inner.most)
            continue;
        bt_text_add(out, count == 1 ? joiner : separator);
        if (is_skipped(cause, inner))
            tell_reasons(out, cause, "", inner);
        else
            tell(out, cause, inner);
    }
    if (count > inner.most)
        bt_text_format(out, "%s%d more reason%s", separator, count - inner.most,
                       count - inner.most == 1 ? "" : "s");
}

static void tell(BtText *out, const BtFact *fact, BtTelling telling)
{
    BtTelling inner = telling;
    inner.depth--;
    // If the fact says that a node was chosen, its causes are rival branches, so keep their names.
    inner.skips_names &= fact->kind != BT_FACT_RULING || fact->cause != BT_CAUSE_RAN;
    bt_text_add(out, telling.is_brief && fact->brief ? fact->brief : fact->text);
    if (tells_reasons(fact, telling))
        tell_reasons(out, fact, fact->joiner, inner);

    int misses = 0;
    BT_EACH_CAUSE (cause, fact) {
        if ((cause->role == BT_FACT_FOLLOWS &&
             !(telling.skips_origins && fact->kind == BT_FACT_KEY)) ||
            (cause->role == BT_FACT_MISSED && misses++ < telling.most)) {
            bt_text_add(out, "; ");
            tell(out, cause, telling);
        }
    }
}

char *bt_fact_sentence(const BtFact *fact, const BtTelling *telling)
{
    BtText out = {0};
    tell(&out, fact, telling ? *telling : (BtTelling){.depth = USUAL_DEPTH, .most = USUAL_MOST});
    return bt_text_take(&out);
}

static char *as_sentence(BtFact *answer)
{
    char *sentence = bt_fact_sentence(answer, NULL);
    bt_fact_destroy(answer);
    return sentence;
}

char *bt_explain_tick(const BtAgent *agent)
{
    return as_sentence(bt_why(agent));
}

char *bt_explain_node(const BtAgent *agent, BtNodeId node, BtVerdict *verdict)
{
    BtFact *answer = bt_why_node(agent, node);
    if (verdict)
        *verdict = (BtVerdict){answer->cause, answer->culprit};
    return as_sentence(answer);
}

char *bt_explain_key(const BtAgent *agent, BtKey key)
{
    return as_sentence(bt_why_key(agent, key));
}
