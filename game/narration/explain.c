#include "game/narration/explain.h"

#include "ai/base/file.h"
#include "game/narration/causes.h"
#include "game/narration/narrate.h"
#include "game/sim/rules/actions.h"
#include "game/sim/world/items.h"
#include "game/sim/world/world.h"

#include <string.h>

void add_deed_phrase(BtText *out, const World *world, TurnReport report)
{
    const Action deed = report.deed;
    if (deed.ability) {
        bt_text_format(out, "%s \"%s\"",
                       deed.kind == ACTION_WIND_UP ? "wound up" : action_rules(deed.kind)->did,
                       bt_registry_text_of(world->cast->registry, deed.ability));
        return;
    }
    bt_text_add(out, action_rules(deed.kind)->did);
    if (deed.kind == ACTION_MOVE || deed.kind == ACTION_LOOK || deed.kind == ACTION_ATTACK ||
        deed.kind == ACTION_SHOOT)
        bt_text_format(out, " %s", direction_names[direction_towards(report.from, deed.at)]);
    else if (deed.kind >= ACTION_PICK_UP && deed.kind <= ACTION_DRINK && deed.item != NO_ITEM)
        bt_text_format(out, " %s", item_of(world, deed.item)->item.one);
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
        bt_text_format(out, "had no go on this turn: its speed is %d",
                       species_of(world, actor)->speed);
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

/* Says so if the actor has had no go to explain. Gives whether there is more to say. */
static bool add_standing(BtText *out, const World *world, const Actor *actor,
                         const ActorHistory *history)
{
    if (!history || history->last_turn == 0) {
        bt_text_add(out, actor->body == BODY_ASLEEP ? "is asleep, so its tree is not ticked."
                                                    : "has not had a turn yet.");
        return false;
    }
    if (history->last.idle == IDLE_NOT)
        return true;
    add_idleness(out, world, actor, history->last.idle);
    bt_text_add(out, ".");
    const BtTree *tree = species_of(world, actor)->tree;
    if (tree && bt_has_root_services(tree))
        bt_text_add(out, " Only its root's services ran.");
    if (history->last_deed_turn > 0)
        bt_text_format(out, " On turn %d it ", history->last_deed_turn);
    return history->last_deed_turn > 0;
}

char *explain_deed(World *world, Actor *actor, const ActorHistory *history)
{
    BtText out = {0};
    add_actor_phrase(&out, world, actor);
    capitalize(&out);
    bt_text_add(&out, " ");
    if (!add_standing(&out, world, actor, history))
        return bt_text_take(&out);
    add_deed_phrase(&out, world, history->last_deed);
    if (history->last_deed.has_thought && history->trace && bt_trace_is_blank(history->trace)) {
        bt_text_add(&out, ", under its earlier tree; the new one has yet to be ticked");
    } else if (history->last_deed.has_thought && history->trace) {
        const BtAgent agent = AGENT_OF(world, actor, history->trace);
        bt_text_add(&out, ": ");
        bt_text_add_owned(&out, bt_explain_tick(&agent));
    }
    bt_text_add(&out, ".");
    return bt_text_take(&out);
}

char *explain_node(World *world, Actor *actor, const ActorHistory *history, BtNodeId node)
{
    const BtAgent agent = AGENT_OF(world, actor, history ? history->trace : NULL);
    const BtPosition where = bt_node_position(agent.tree, node);
    BtText out = {0};
    bt_text_add(&out, "\"");
    bt_text_add_owned(&out, bt_node_text(agent.tree, node));
    bt_text_format(&out, "\" (%s:%d): ", bt_path_name(where.path), where.line);
    const BtNodeId service = bt_node_service(agent.tree, node);
    const bool runs_on_every_turn =
        service != BT_NO_NODE && bt_node_parent(agent.tree, service) == 0;
    if (!history || !agent.trace || history->last_turn == 0 ||
        (history->last.idle != IDLE_NOT && !runs_on_every_turn)) {
        add_actor_phrase(&out, world, actor);
        bt_text_add(&out, " ");
        if (!add_standing(&out, world, actor, history))
            return bt_text_take(&out);
        bt_text_add(&out, "was ticked, and then ");
    }
    bt_text_add_owned(&out, bt_explain_node(&agent, node, NULL));
    bt_text_add(&out, ".");
    return bt_text_take(&out);
}

char *explain_key(World *world, Actor *actor, const ActorHistory *history, BtKey key)
{
    const BtAgent agent = AGENT_OF(world, actor, history ? history->trace : NULL);
    BtText out = {0};
    bt_text_add_owned(&out, bt_explain_key(&agent, key));
    if (strcmp(bt_key_name(agent.tree, key), "hp") == 0 && history && history->harm.turn > 0) {
        bt_text_add(&out, ".");
        add_harm(&out, world, actor, history);
        out.chars[--out.length] = '\0'; // like any other key's, it has no full stop
    }
    return bt_text_take(&out);
}

char *spot_trouble(const ActorHistory *history)
{
    enum {
        GOES = 6
    };
    if (!actor_history_recent(history, GOES - 1))
        return NULL;
    const RecentTurn *pair[] = {actor_history_recent(history, 0), actor_history_recent(history, 1)};
    bool flips = strcmp(pair[0]->branch, pair[1]->branch) != 0;
    bool dithers = !same_cell(pair[0]->at, pair[1]->at);
    bool is_stuck = true;
    for (int age = 0; age < GOES; age++) {
        const RecentTurn *report = actor_history_recent(history, age);
        flips = flips && strcmp(report->branch, pair[age % 2]->branch) == 0;
        dithers = dithers && same_cell(report->at, pair[age % 2]->at);
        is_stuck = is_stuck && (report->deed == ACTION_NONE || report->deed == ACTION_BUMP);
    }
    if (flips)
        return bt_format("flips between %s and %s", pair[1]->branch, pair[0]->branch);
    if (dithers)
        return bt_format("stuck: it steps to and fro");
    return is_stuck ? bt_format("stuck: its turns come to nothing") : NULL;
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
