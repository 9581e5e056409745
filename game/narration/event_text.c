/* Puts a logged event into words, or into JSON. */
#include "game/narration/event_log.h"

#include "ai/base/json_writer.h"
#include "game/narration/explain.h"
#include "game/sim/rules/effects.h"

static void add_target(BtText *out, const char *before, const LoggedEvent *event)
{
    if (event->to.id)
        bt_text_format(out, "%s%s", before, event->to.phrase);
}

static void add_effect(BtText *out, const LoggedEvent *event)
{
    const EffectType *type = event->effect->type;
    if (!event->has_result || !type->past) {
        bt_text_format(out, "applied \"%s\"", type->name);
        add_target(out, " to ", event);
        bt_text_add(out, event->has_result ? "" : " in vain");
        if (!event->has_result && !event->is_modified && type->in_vain)
            bt_text_format(out, ", as %s", type->in_vain);
        return;
    }
    char *amount = event->amount == LEFT_OUT ? NULL : bt_format("%d", event->amount);
    const Blank blanks[] = {{"to", event->to.phrase},
                            {"n", amount},
                            {"s", event->amount == 1 ? "" : "s"},
                            {"what", event->what},
                            {0}};
    fill_in_template(out, type->past, event->effect, blanks);
    free(amount);
}

static void add_skip(BtText *out, const LoggedEvent *event)
{
    if (event->effect) {
        bt_text_format(out, "skipped its \"%s\"", event->effect->type->name);
        add_target(out, " on ", event);
    } else {
        bt_text_add(out, event->to.id ? "spared" : "did not apply");
        add_target(out, " ", event);
    }
    bt_text_format(out, ", as %s", event->what);
}

char *logged_event_text(const LoggedEvent *event)
{
    BtText out = {0};
    bt_text_format(&out, "%s ",
                   event->subject                 ? event->subject
                   : event->kind < LOGGED_ARRIVAL ? event->by.phrase
                                                  : event->to.phrase);
    switch (event->kind) {
    case LOGGED_ACTION:
        bt_text_add(&out, event->what);
        break;
    case LOGGED_ABILITY:
        bt_text_add(&out, "fired");
        break;
    case LOGGED_EFFECT:
        add_effect(&out, event);
        break;
    case LOGGED_SKIP:
        add_skip(&out, event);
        break;
    case LOGGED_RULE:
        bt_text_format(&out, "changed an amount to %d", event->amount);
        break;
    case LOGGED_WRITE:
        bt_text_format(&out, "set %s", event->what);
        break;
    case LOGGED_THEFT:
        bt_text_format(&out, "stole %s from %s", event->what, event->to.phrase);
        break;
    case LOGGED_ARRIVAL:
        bt_text_add(&out, "appeared");
        break;
    case LOGGED_DEATH:
        bt_text_add(&out, "died");
        break;
    case LOGGED_LEAVING:
        bt_text_add(&out, "left the world");
        break;
    }
    bt_text_add(&out, event->notes);
    return bt_text_take(&out);
}

static void put_party(BtText *out, const char *field, const char *id_field, Party party)
{
    bt_put_owned(out, field, party.id ? bt_json_quote(party.name) : bt_duplicate_text("null"));
    if (party.id)
        bt_put_number(out, id_field, party.number);
}

static void put_tags(BtText *out, const EventWords *words)
{
    bt_put_open(out, "tags", '[');
    if (words->tags && words->tags->text)
        bt_put_text(out, NULL, words->tags->text);
    BT_EACH_JSON (tag, words->tags)
        bt_put_text(out, NULL, tag->text);
    const char *const own[] = {words->status, words->is_melee ? "melee" : NULL,
                               words->is_missile ? "missile" : NULL,
                               words->is_death ? "death" : NULL};
    for (int i = 0; i < BT_COUNT(own); i++) {
        if (own[i])
            bt_put_text(out, NULL, own[i]);
    }
    bt_put_close(out, ']');
}

bool put_logged_event(BtText *out, const LoggedEvent *event)
{
    const char *type = event->kind == LOGGED_EFFECT  ? event->words.type
                       : event->kind == LOGGED_THEFT ? "theft"
                       : event->kind == LOGGED_DEATH ? "death"
                                                     : NULL;
    if (!type)
        return false;
    bt_put_open(out, NULL, '{');
    bt_put_number(out, "turn", event->turn);
    bt_put_text(out, "event", type);
    put_party(out, "by", "by_id", event->by);
    put_party(out, "to", "to_id", event->to);
    bt_put_owned(out, "amount",
                 event->amount == LEFT_OUT
                     ? bt_duplicate_text("null")
                     : bt_format("%d", event->has_result ? event->amount : 0));
    put_tags(out, &event->words);
    char *source =
        event->source ? bt_format("%s:%d", event->source->at.path, event->source->at.line) : NULL;
    bt_put_owned(out, "source", source ? bt_json_quote(source) : bt_duplicate_text("null"));
    free(source);
    char *text = logged_event_text(event);
    bt_put_text(out, "text", text);
    free(text);
    bt_put_close(out, '}');
    return true;
}
