/* Why an actor did what it did: the game's part of the answer, around the engine's. */
#include "ai/base/file.h"
#include "ai/explain/describe.h"
#include "game/narration/words.h"

#include <string.h>

void add_deed_phrase(BtText *out, Go go)
{
    const Action deed = go.deed;
    bt_text_add(out, action_rules(deed.kind)->did);
    if (deed.kind == ACTION_MOVE || deed.kind == ACTION_LOOK || deed.kind == ACTION_ATTACK ||
        deed.kind == ACTION_SHOOT)
        bt_text_format(out, " %s", direction_names[direction_towards(go.from, deed.at)]);
    else if (deed.kind >= ACTION_PICK_UP && deed.kind <= ACTION_DRINK)
        bt_text_format(out, " %s", item_info[deed.item].one);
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

static void add_owned(BtText *out, char *text)
{
    bt_text_add(out, text);
    free(text);
}

/* Says so if the actor has had no go to explain. Gives whether there is more to say. */
static bool add_standing(BtText *out, const World *world, const Actor *actor,
                         const Dossier *dossier)
{
    if (!dossier || dossier->last_turn == 0) {
        bt_text_add(out, actor->body == BODY_ASLEEP ? "is asleep, so its tree is not ticked."
                                                    : "has not had a turn yet.");
        return false;
    }
    if (dossier->last.idle == IDLE_NOT)
        return true;
    add_idleness(out, world, actor, dossier->last.idle);
    bt_text_add(out, ".");
    if (dossier->last_deed_turn > 0)
        bt_text_format(out, " On turn %d it ", dossier->last_deed_turn);
    return dossier->last_deed_turn > 0;
}

char *account_for_deed(World *world, Actor *actor, const Dossier *dossier)
{
    BtText out = {0};
    add_actor_phrase(&out, world, actor);
    capitalize(&out);
    bt_text_add(&out, " ");
    if (!add_standing(&out, world, actor, dossier))
        return bt_text_take(&out);
    add_deed_phrase(&out, dossier->last_deed);
    if (dossier->last_deed.has_thought && dossier->trace && dossier->trace->round == 0) {
        bt_text_add(&out, ", under its earlier tree; the new one has yet to be ticked");
    } else if (dossier->last_deed.has_thought && dossier->trace) {
        const BtAgent agent = AGENT_OF(world, actor, dossier->trace);
        bt_text_add(&out, ": ");
        add_owned(&out, bt_explain_tick(&agent));
    }
    bt_text_add(&out, ".");
    return bt_text_take(&out);
}

char *account_for_node(World *world, Actor *actor, const Dossier *dossier, BtNodeId node)
{
    const BtAgent agent = AGENT_OF(world, actor, dossier ? dossier->trace : NULL);
    const BtPosition where = bt_node_position(agent.tree, node);
    BtText out = {0};
    bt_text_add(&out, "\"");
    bt_describe_node(&out, agent.tree, node);
    bt_text_format(&out, "\" (%s:%d): ", bt_path_name(where.path), where.line);
    if (!dossier || !agent.trace || dossier->last_turn == 0 || dossier->last.idle != IDLE_NOT) {
        add_actor_phrase(&out, world, actor);
        bt_text_add(&out, " ");
        if (!add_standing(&out, world, actor, dossier))
            return bt_text_take(&out);
        bt_text_add(&out, "was ticked, and then ");
    }
    add_owned(&out, bt_explain_node(&agent, node, NULL));
    bt_text_add(&out, ".");
    return bt_text_take(&out);
}

char *spot_trouble(const Dossier *dossier)
{
    enum {
        GOES = 6
    };
    if (!dossier_recent(dossier, GOES - 1))
        return NULL;
    const RecentGo *pair[] = {dossier_recent(dossier, 0), dossier_recent(dossier, 1)};
    bool flips = strcmp(pair[0]->branch, pair[1]->branch) != 0;
    bool dithers = !same_cell(pair[0]->at, pair[1]->at);
    bool is_stuck = true;
    for (int age = 0; age < GOES; age++) {
        const RecentGo *go = dossier_recent(dossier, age);
        flips = flips && strcmp(go->branch, pair[age % 2]->branch) == 0;
        dithers = dithers && same_cell(go->at, pair[age % 2]->at);
        is_stuck = is_stuck && (go->deed == ACTION_NONE || go->deed == ACTION_BUMP);
    }
    if (flips)
        return bt_format("flips between %s and %s", pair[1]->branch, pair[0]->branch);
    if (dithers)
        return bt_format("stuck: it steps to and fro");
    return is_stuck ? bt_format("stuck: its turns come to nothing") : NULL;
}

const char *state_word(const Actor *actor, const Dossier *dossier)
{
    if (actor->body == BODY_WINDING_UP)
        return "winding up!";
    if (actor->body != BODY_READY)
        return body_names[actor->body];
    if (dossier && dossier->last.idle == IDLE_DORMANT)
        return "dormant";
    const RecentGo *latest = dossier_recent(dossier, 0);
    return latest ? latest->branch : "";
}
