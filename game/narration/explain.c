#include "game/narration/explain.h"

#include "ai/base/file.h"
#include "game/narration/narrate.h"
#include "game/sim/rules/actions.h"
#include "game/sim/world/items.h"
#include "game/sim/world/world.h"

#include <limits.h>
#include <string.h>

enum {
    TROUBLE_ACTIVATIONS = 6,
};

void add_action_phrase(BtText *out, const World *world, TurnReport report)
{
    const Action action = report.action;
    if (action.ability) {
        bt_text_format(out, "%s \"%s\"",
                       action.kind == ACTION_WIND_UP ? "wound up" : action_rules(action.kind)->did,
                       bt_registry_text_of(world->cast->registry, action.ability));
        return;
    }
    bt_text_add(out, action_rules(action.kind)->did);
    if (action.kind == ACTION_MOVE || action.kind == ACTION_LOOK || action.kind == ACTION_ATTACK ||
        action.kind == ACTION_SHOOT)
        bt_text_format(out, " %s", direction_names[direction_towards(report.from, action.at)]);
    else if (action.kind == ACTION_PICK_UP && action.amount > 1)
        bt_text_format(out, " %d %s", action.amount, item_of(world, action.item)->item.many);
    else if (action_rules(action.kind)->has_item && action.item != NO_ITEM)
        bt_text_format(out, " %s", item_of(world, action.item)->item.one);
}

static void add_idleness(BtText *out, const World *world, const Actor *actor, Idle idle)
{
    switch (idle) {
    case IDLE_ASLEEP:
        bt_text_add(out, "was asleep, so its tree was not ticked");
        break;
    case IDLE_STUNNED:
        bt_text_add(out, "was stunned, so its tree was not ticked");
        break;
    case IDLE_SLOW:
        bt_text_format(out, "did not act on this turn: its speed is %d",
                       stats_of(world, actor)->speed);
        break;
    case IDLE_FAR:
        bt_text_format(
            out,
            "was too far away to think on this turn: beyond %d steps, it thinks once in %d turns",
            world->tiers.near, world->tiers.every);
        break;
    default:
        bt_text_format(
            out,
            "was too far away to think: beyond %d steps, it is dormant until something rouses it",
            world->tiers.far);
    }
}

static void add_subject(BtText *out, const World *world, const Actor *actor)
{
    (is_player(world, actor) ? add_actor_phrase : add_exact_phrase)(out, world, actor);
}

/* If the actor was idle or has not acted yet, appends why. Returns true if there is an action to
 * explain. */
static bool add_standing(BtText *out, const World *world, const Actor *actor,
                         const ActorHistory *history)
{
    if (!history || history->last_turn == 0) {
        bt_text_add(out, actor->body == BODY_ASLEEP ? "is asleep, so its tree is not ticked"
                         : world->turn > 0 && !can_trace_everyone(world)
                             ? "has not acted since tracing began"
                         : is_player(world, actor) ? "have not had a turn yet"
                                                   : "has not had a turn yet");
        return false;
    }
    if (history->last.idle == IDLE_NOT)
        return true;

    add_idleness(out, world, actor, history->last.idle);
    const BtTree *tree = species_of(world, actor)->tree;
    if (tree && bt_has_root_services(tree))
        bt_text_add(out, ". Only its root's services ran");
    if (history->last_action_turn > 0)
        bt_text_format(out, ". On turn %d it ", history->last_action_turn);
    return history->last_action_turn > 0;
}

BtFact *action_facts(World *world, Actor *actor, const ActorHistory *history)
{
    BtText out = {0};
    add_subject(&out, world, actor);
    capitalize(&out);
    bt_text_add(&out, " ");
    if (!add_standing(&out, world, actor, history))
        return bt_fact_create("deed", world->turn, bt_text_take(&out));

    add_action_phrase(&out, world, history->last_action);
    const RecentTurn *activation_before = actor_history_recent(history, 1);
    if (activation_before && activation_before->turn == history->last_action_turn)
        bt_text_add(&out, ", in its last activation of that turn");
    BtFact *action = bt_fact_create("deed", history->last_action_turn, bt_text_take(&out));

    action->joiner = ": ";
    const BtAgent agent = AGENT_OF(world, actor, history->trace);
    const char *kept = bt_registry_text_of(world->cast->registry, history->kept_reason);
    if (history->kept_reason)
        bt_fact_add(action, BT_FACT_DECIDES,
                    bt_fact_create("reason", action->turn, bt_duplicate_text(kept)));
    else if (history->last_action.has_thought && history->trace)
        bt_fact_add(action, BT_FACT_DECIDES, bt_why(&agent));
    return action;
}

void keep_reason(World *world, Actor *actor, ActorHistory *history)
{
    BtFact *action = action_facts(world, actor, history);
    if (action->causes) {
        char *reason =
            bt_plain_reason(species_of(world, actor)->tree, action->causes, BT_REASON_WHOLE);
        history->kept_reason = bt_registry_text(world->cast->registry, reason).symbol;
        free(reason);
    }
    bt_fact_destroy(action);
}

char *action_sentences(const BtTree *tree, const BtFact *action, BtReasonLength length)
{
    BtText out = {0};
    bt_text_add(&out, action->text);
    if (action->causes && action->causes->role == BT_FACT_DECIDES) {
        bt_text_add(&out, ": ");
        bt_text_add_owned(&out, bt_plain_reason(tree, action->causes, length));
    }
    bt_text_add(&out, ".");
    return bt_text_take(&out);
}

static char *explain_at_length(World *world, Actor *actor, const ActorHistory *history,
                               BtReasonLength length)
{
    BtFact *action = action_facts(world, actor, history);
    char *sentences = action_sentences(species_of(world, actor)->tree, action, length);
    bt_fact_destroy(action);
    return sentences;
}

char *explain_action(World *world, Actor *actor, const ActorHistory *history)
{
    return explain_at_length(world, actor, history, BT_REASON_WHOLE);
}

char *explain_action_briefly(World *world, Actor *actor, const ActorHistory *history)
{
    return explain_at_length(world, actor, history, BT_REASON_SHORT);
}

void add_node_and_line(BtText *out, const BtTree *tree, BtNodeId node)
{
    const BtPosition where = bt_node_position(tree, node);
    bt_text_add(out, "\"");
    bt_text_add_owned(out, bt_node_text(tree, node));
    bt_text_format(out, "\" (%s:%d)", bt_path_name(where.path), where.line);
}

BtFact *node_facts(World *world, Actor *actor, const ActorHistory *history, BtNodeId node)
{
    const BtAgent agent = AGENT_OF(world, actor, history ? history->trace : NULL);
    BtText out = {0};
    add_node_and_line(&out, agent.tree, node);

    const BtNodeId service = bt_node_service(agent.tree, node);
    const bool runs_on_every_turn = service != BT_NO_NODE &&
                                    bt_node_parent(agent.tree, service) == 0 &&
                                    !bt_node_is_final(agent.tree, service);
    const bool was_idle = !history || !agent.trace || history->last_turn == 0 ||
                          (history->last.idle != IDLE_NOT && !runs_on_every_turn);
    bool has_answer = true;
    if (was_idle) {
        bt_text_add(&out, ": ");
        add_subject(&out, world, actor);
        bt_text_add(&out, " ");
        has_answer = add_standing(&out, world, actor, history);
        bt_text_add(&out, has_answer ? "last thought" : "");
    }

    const int32_t turn = was_idle && has_answer ? history->last_action_turn : world->turn;
    BtFact *heading = bt_fact_create("node", turn, bt_text_take(&out));
    heading->node = node;
    heading->joiner = was_idle ? ". As things stood then, " : ": ";
    if (has_answer)
        bt_fact_add(heading, BT_FACT_DECIDES, bt_why_node(&agent, node));
    return heading;
}

char *facts_sentence(const BtFact *facts)
{
    BtText out = {0};
    bt_text_add_owned(&out,
                      bt_fact_sentence(facts, &(BtTelling){.depth = INT_MAX, .most = INT_MAX}));
    bt_text_add(&out, ".");
    return bt_text_take(&out);
}

char *explain_node(World *world, Actor *actor, const ActorHistory *history, BtNodeId node)
{
    BtFact *facts = node_facts(world, actor, history, node);
    char *sentence = facts_sentence(facts);
    bt_fact_destroy(facts);
    return sentence;
}

BtFact *key_facts(World *world, Actor *actor, const ActorHistory *history, BtKey key)
{
    const BtAgent agent = AGENT_OF(world, actor, history ? history->trace : NULL);
    BtFact *facts = key == BT_NO_KEY
                        ? bt_fact_create("health", world->turn, bt_format("hp is %d", actor->hp))
                        : bt_why_key(&agent, key);
    if (history && history->harm.turn > 0 &&
        (key == BT_NO_KEY || strcmp(bt_key_name(agent.tree, key), "hp") == 0))
        bt_fact_add(facts, BT_FACT_FOLLOWS, harm_fact(world, actor, history));
    return facts;
}

bool branches_flip(const char *const *branches, int count)
{
    bool flips = count >= TROUBLE_ACTIVATIONS;
    for (int age = 1; flips && age < TROUBLE_ACTIVATIONS; age++)
        flips = strcmp(branches[age], branches[age % 2]) == 0 &&
                strcmp(branches[age], branches[age - 1]) != 0;
    return flips;
}

bool is_flipping(const ActorHistory *history)
{
    const char *branches[TROUBLE_ACTIVATIONS];
    int count = 0;
    for (; count < TROUBLE_ACTIVATIONS && actor_history_recent(history, count); count++)
        branches[count] = actor_history_recent(history, count)->branch;
    return branches_flip(branches, count);
}

const char *how_it_is_stuck(const Actor *actor, const ActorHistory *history)
{
    if (!actor_history_recent(history, TROUBLE_ACTIVATIONS - 1))
        return NULL;
    const RecentTurn *pair[] = {actor_history_recent(history, 0), actor_history_recent(history, 1)};
    bool dithers = !same_cell(pair[0]->at, pair[1]->at);
    bool does_nothing = true;
    for (int age = 0; age < TROUBLE_ACTIVATIONS; age++) {
        const RecentTurn *report = actor_history_recent(history, age);
        dithers = dithers && same_cell(report->at, pair[age % 2]->at);
        does_nothing =
            does_nothing && (report->action == ACTION_NONE || report->action == ACTION_BUMP);
    }
    if (dithers)
        return "it steps to and fro";
    if (actor->plan.blocked_for >= TROUBLE_ACTIVATIONS && actor->plan.used_on == pair[0]->turn)
        return "somebody stays in its way";
    return does_nothing ? "its turns come to nothing" : NULL;
}

char *spot_trouble(const Actor *actor, const ActorHistory *history)
{
    if (is_flipping(history))
        return bt_format("flips between %s and %s", actor_history_recent(history, 1)->branch,
                         actor_history_recent(history, 0)->branch);
    const char *how = how_it_is_stuck(actor, history);
    return how ? bt_format("stuck: %s", how) : NULL;
}

const char *state_word(const Actor *actor, const ActorHistory *history)
{
    if (actor->body == BODY_WINDING_UP)
        return "winding up!";
    if (actor->body != BODY_READY)
        return body_names[actor->body];
    if (history && history->last.idle == IDLE_DORMANT)
        return "dormant";
    const RecentTurn *latest = actor_history_recent(history, 0);
    return latest ? latest->branch : "";
}
