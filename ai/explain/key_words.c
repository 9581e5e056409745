/* Describes what a key held, and how it was set or unset. Each function appends to `out`. */

#include "ai/base/file.h"
#include "ai/explain/describe.h"
#include "ai/explain/wording.h"

#include <string.h>

static const BtSourceName *source_of(const BtAgent *agent, const BtBelief *belief)
{
    return bt_registry_source(agent->tree->registry, belief->source);
}

static void say_informant(BtText *out, const BtAgent *agent, const BtBelief *belief,
                          const char *before)
{
    if (belief->from == 0)
        return;
    bt_text_add(out, before);
    bt_describe_entity(out, agent, belief->from);
}

/* For example: "heard on turn 39". */
static void say_origin(BtText *out, const BtAgent *agent, const BtFact *fact)
{
    const BtBelief *belief = &fact->belief;
    if (fact->other != BT_NO_NODE) {
        const BtPosition where = bt_node_position(agent->tree, fact->other);
        bt_text_format(out, "written by %s:%d", bt_path_name(where.path), where.line);
    } else if (belief->source == BT_SOURCE_OUTSIDE && belief->from != 0) {
        say_informant(out, agent, belief, "set by an effect of ");
    } else {
        bt_text_add(out, source_of(agent, belief) ? source_of(agent, belief)->phrase : "known");
        say_informant(out, agent, belief, " by ");
    }
    bt_add_when(out, agent, belief->turn);
}

/* Whether something cleared the value. An expired value does not count. */
static bool was_taken(const BtAgent *agent, const BtBelief *belief)
{
    if (belief->expires != 0 || belief->source == BT_SOURCE_FIRST_VALUE)
        return false;
    return belief->source < BT_SOURCE_HOST ||
           (source_of(agent, belief) && source_of(agent, belief)->unsets);
}

/* For example: "seen to die on turn 2". */
static void say_taking(BtText *out, const BtAgent *agent, const BtFact *fact)
{
    const BtBelief *belief = &fact->belief;
    if (belief->source >= BT_SOURCE_HOST) {
        bt_text_add(out, source_of(agent, belief)->phrase);
    } else if (fact->other != BT_NO_NODE) {
        bt_text_add(out, "cleared by ");
        bt_mention_node(out, agent->tree, fact->other);
    } else {
        bt_text_add(out, belief->source == BT_SOURCE_OUTSIDE ? "cleared from outside" : "cleared");
        say_informant(out, agent, belief, " by ");
    }
    if (belief->turn > 0) // minds saved by release 0.1 lack the turn
        bt_add_when(out, agent, belief->turn);
}

static void say_absence(BtText *out, const BtAgent *agent, const BtFact *fact, BtStyle style,
                        bool is_dated)
{
    const BtKeyInfo *info = &agent->tree->keys.items[fact->key];
    const BtBelief *belief = &fact->belief;
    const bool is_taken = was_taken(agent, belief);
    const bool has_phrase = info->host && info->host->when_unset && !is_taken;
    if (!has_phrase)
        bt_describe_key(out, agent, fact);
    bt_text_add(out, has_phrase ? info->host->when_unset : " was unset");
    if (is_dated)
        bt_add_when(out, agent, fact->turn);

    if (is_taken) {
        bt_text_add(out, " (");
        say_taking(out, agent, fact);
        bt_text_add(out, ")");
    } else if (belief->expires != 0) {
        bt_text_format(out, " (%s expired %s)", has_phrase ? info->name : "it",
                       bt_expiry_text(agent, belief->expires).text);
    } else if (fact->wording->has_no_setter) {
        bt_text_add(out, " (no node of its tree sets it)");
    } else if (bt_belief_is_blank(belief) && !info->host && !info->table &&
               style == BT_STYLE_FULL) {
        bt_text_add(out, " (never set)");
    }
}

bool bt_say_percept(BtText *out, const BtAgent *agent, const BtFact *fact)
{
    const BtHostKey *host = agent->tree->keys.items[fact->key].host;
    const BtBelief *belief = &fact->belief;
    if (!host || !host->when_set || belief->value.kind == BT_UNSET ||
        belief->source < BT_SOURCE_HOST)
        return false;
    const char *blank = strstr(host->when_set, "{value}");
    bt_text_add_part(out, host->when_set,
                     (int)(blank ? blank - host->when_set : (long)strlen(host->when_set)));
    if (blank) {
        bt_describe_briefly(out, agent, belief->value);
        bt_text_add(out, blank + strlen("{value}"));
    }
    if (belief->turn != agent->trace->turn)
        bt_add_when(out, agent, belief->turn);
    return true;
}

void bt_say_key(BtText *out, const BtAgent *agent, const BtFact *fact, BtStyle style, bool is_dated)
{
    const BtBelief *belief = &fact->belief;
    if (belief->value.kind == BT_UNSET && style != BT_STYLE_COLUMN) {
        say_absence(out, agent, fact, style, is_dated);
        return;
    }
    if (style == BT_STYLE_BRIEF && bt_say_percept(out, agent, fact))
        return;
    bt_describe_key(out, agent, fact);
    bt_text_add(out, style == BT_STYLE_COLUMN ? " is " : " was ");
    (style == BT_STYLE_BRIEF ? bt_describe_briefly : bt_describe_value)(out, agent, belief->value);
    const bool tells_origin = style == BT_STYLE_FULL && belief->source != BT_SOURCE_FIRST_VALUE;
    if (is_dated && !(tells_origin && belief->turn == fact->turn))
        bt_add_when(out, agent, fact->turn);
    if (style == BT_STYLE_BRIEF && fact->other == BT_NO_NODE && belief->source != BT_SOURCE_OUTSIDE)
        say_informant(out, agent, belief, ", from ");
    if (!tells_origin)
        return;

    bt_text_add(out, ", ");
    say_origin(out, agent, fact);
    if (belief->value.kind == BT_ENTITY && belief->value.entity.seen != belief->turn)
        bt_text_format(out, " and perceived there %s",
                       bt_when_text(agent, belief->value.entity.seen).text);
}

/* The latest known value of the fact's key. The host is not asked for it, since the mind and trace
 * may be from an earlier turn. */
static BtValue latest_value(const BtAgent *agent, const BtFact *fact)
{
    if (fact->index.kind != BT_UNSET)
        return fact->belief.value;
    if (!bt_is_kept_by_host(agent->tree, fact->key))
        return bt_board_get(agent, fact->key).value;
    const BtNote *note = &agent->trace->host_keys[fact->key];
    return note->moment.round == agent->trace->round ? note->belief.value : fact->belief.value;
}

/* The first key at or below `fact` whose value has changed since it was read, or NULL. */
static const BtFact *changed_key(const BtAgent *agent, const BtFact *fact)
{
    if (fact->kind == BT_FACT_KEY) {
        const BtValue now = latest_value(agent, fact);
        const bool is_same = now.kind == fact->belief.value.kind &&
                             (now.kind == BT_UNSET || bt_value_same(now, fact->belief.value));
        return is_same ? NULL : fact;
    }
    BT_EACH_CAUSE (cause, fact) {
        if (changed_key(agent, cause))
            return changed_key(agent, cause);
    }
    return NULL;
}

void bt_say_latch(BtText *out, const BtAgent *agent, const BtFact *fact, BtStyle style)
{
    const BtFact *changed = changed_key(agent, fact);
    if (!changed && style != BT_STYLE_FULL)
        return;
    bt_text_add(out, " (not asked again");
    if (changed && (changed != fact || style == BT_STYLE_FULL)) {
        bt_text_format(out, "; %s is now ", bt_key_name(agent->tree, changed->key));
        bt_describe_value(out, agent, latest_value(agent, changed));
    }
    bt_text_add(out, ")");
}

static void say_absence_now(BtText *out, const BtAgent *agent, const BtFact *fact)
{
    const BtBelief *belief = &fact->belief;
    if (was_taken(agent, belief)) {
        bt_text_add(out, ": ");
        say_taking(out, agent, fact);
    } else if (belief->source != BT_SOURCE_FIRST_VALUE) {
        bt_text_add(out, ": it was last ");
        say_origin(out, agent, fact);
    } else if (fact->key != BT_NO_KEY && !agent->tree->keys.items[fact->key].host) {
        bt_text_add(out, ": it has never been set");
    }
    if (belief->expires != 0)
        bt_text_format(out, ", and expired %s", bt_expiry_text(agent, belief->expires).text);
}

void bt_say_key_now(BtText *out, const BtAgent *agent, const BtFact *fact)
{
    const BtBelief *belief = &fact->belief;
    bt_say_key(out, agent, fact, BT_STYLE_COLUMN, false);
    if (fact->index.kind != BT_UNSET && belief->source == BT_SOURCE_FIRST_VALUE) {
        bt_text_add(out, ": it has no entry");
        return;
    }
    if (belief->value.kind == BT_UNSET) {
        say_absence_now(out, agent, fact);
        return;
    }
    // Say where the value came from, unless it is a host key for which the host gave no source.
    if (belief->source != BT_SOURCE_FIRST_VALUE || !agent->tree->keys.items[fact->key].host) {
        bt_text_add(out, ": ");
        say_origin(out, agent, fact);
    }
    if (belief->value.kind == BT_ENTITY && belief->value.entity.seen != belief->turn)
        bt_text_format(out, ", and last placed %s",
                       bt_when_text(agent, belief->value.entity.seen).text);
    if (belief->expires != 0)
        bt_text_format(out, "; it lasts through %s",
                       bt_time_text(agent->tree->registry, belief->expires - 1).text);
}

void bt_say_entry_now(BtText *out, const BtAgent *agent, const BtFact *fact)
{
    bt_say_key_now(out, agent, fact);
    const double fade = agent->tree->keys.items[fact->key].table->fade;
    if (fade < 1 && fact->belief.value.kind == BT_NUMBER && fact->belief.turn < agent->turn &&
        fact->belief.source != BT_SOURCE_FIRST_VALUE)
        bt_text_format(out, ", and it has faded since, by a factor of %g a turn", fade);
}

void bt_say_table_now(BtText *out, const BtAgent *agent, const BtFact *fact)
{
    const int count = (int)fact->values[0].number;
    const BtValue otherwise = agent->tree->keys.items[fact->key].table->otherwise;
    bt_text_format(out, "%s has %d entr%s, and is %s", bt_key_name(agent->tree, fact->key), count,
                   count == 1 ? "y" : "ies", count == 0 ? "always " : "otherwise ");
    bt_describe_value(out, agent, otherwise);
}
