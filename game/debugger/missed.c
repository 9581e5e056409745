#include "game/debugger/replay.h"

#include "game/narration/explain.h"
#include "game/narration/narrate.h"
#include "game/sim/senses/nearest.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/formula.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"

#include <bestiary/expression.h>
#include <limits.h>

/* Ranks near misses: fewer obstacles first, then by distance. Lower is closer. */
static int unlikeliness(const World *world, const Actor *viewer, Cell cell, int other_obstacles)
{
    const int obstacles = __builtin_popcount(sight_obstacles(world, viewer, NULL, cell));
    return (obstacles + other_obstacles) * MAX_LEVEL_SIDE + cell_distance(viewer->at, cell);
}

static bool is_wanted(const World *world, const Actor *viewer, const Actor *other, Percept percept)
{
    const Stance stance = stance_of(world, viewer, other);
    switch (percept) {
    case PERCEPT_PLAYER:
    case PERCEPT_OWNER:
        return is_player(world, other);
    case PERCEPT_FRIEND:
    case PERCEPT_HURT_FRIEND:
        return stance == STANCE_FRIEND && (percept == PERCEPT_FRIEND || other->hp < other->max_hp);
    default:
        return stance == STANCE_ENEMY;
    }
}

/* Explains why the nearest bystanders and friends in sight were not enemies, since the user may
 * have expected them to be. Facts about bystanders get `role`, and those about friends are
 * details. */
static void add_non_enemies(BtFact *fact, BtFactRole role, const World *world, const Actor *viewer)
{
    int bystanders_left = 3;
    int friends_left = 1;
    const int sight = bt_min(stats_of(world, viewer)->senses.sight, MAX_LEVEL_SIDE);
    for (int distance = 0; distance <= sight; distance++) {
        EACH_ACTOR (other, world) {
            if (other == viewer || cell_distance(viewer->at, other->at) != distance ||
                is_object(world, other) || !perceives(world, viewer, other))
                continue;
            const Stance stance = stance_of(world, viewer, other);
            int *left = stance == STANCE_FRIEND ? &friends_left : &bystanders_left;
            if (stance != STANCE_ENEMY && (*left)-- > 0)
                bt_fact_add(fact, stance == STANCE_FRIEND ? BT_FACT_DETAIL : role,
                            sight_fact(world, viewer, other, other->at, "it"));
        }
    }
}

/* For a viewer that sees nobody: says that its `hostile` held for nobody, and shows why for the
 * nearest creature that is not a friend. */
static BtFact *unmet_hostile(const World *world, const Actor *viewer)
{
    const Formula *hostile = &stats_of(world, viewer)->hostile;
    BtFact *fact =
        bt_fact_create("stance", world->turn,
                       bt_format("its \"hostile\", %s, held for nobody", hostile->json->text));
    const Actor *nearest = NULL;
    EACH_ACTOR (other, world) {
        if (other != viewer && !is_object(world, other) && !is_player(world, other) &&
            stance_of(world, viewer, other) != STANCE_FRIEND &&
            (!nearest ||
             cell_distance(viewer->at, other->at) < cell_distance(viewer->at, nearest->at)))
            nearest = other;
    }
    if (!nearest)
        return fact;
    const FormulaContext formulas = {(World *)world, (Actor *)viewer,
                                     .given = {[GIVEN_IT] = actor_value(world, nearest)}};
    BtText subject = {0};
    bt_text_add(&subject, "for example, for ");
    add_exact_phrase(&subject, world, nearest);
    bt_text_add(&subject, ", ");
    bt_text_add_owned(&subject, formula_reason(&formulas, hostile));
    bt_text_add(&subject, ", and it");
    bt_fact_add(fact, BT_FACT_FOLLOWS,
                sight_fact(world, viewer, nearest, nearest->at, subject.chars));
    bt_text_release(&subject);
    return fact;
}

static BtFact *no_enemy_on_level(const World *world, const Actor *viewer)
{
    BtFact *fact =
        bt_fact_create("sight", world->turn, bt_format("nobody on the level was its enemy"));
    add_non_enemies(fact, BT_FACT_FOLLOWS, world, viewer);
    const BtJson *hostile = stats_of(world, viewer)->hostile.json;
    if (hostile && hostile->text && !fact->causes)
        bt_fact_add(fact, BT_FACT_FOLLOWS, unmet_hostile(world, viewer));
    return fact;
}

static BtFact *missed_actor(const World *world, const Actor *viewer, Percept percept)
{
    const Actor *likeliest = NULL;
    int least = INT_MAX;
    EACH_ACTOR (other, world) {
        // Users expect the player to be an enemy, so one who is in sight is considered too.
        const bool wanted = is_wanted(world, viewer, other, percept);
        const bool is_expected =
            percept == PERCEPT_ENEMY && is_player(world, other) && perceives(world, viewer, other);
        if (other == viewer || (!wanted && !is_expected))
            continue;
        const int odds = unlikeliness(world, viewer, other->at, wanted ? 0 : 1);
        likeliest = odds < least ? other : likeliest;
        least = odds < least ? odds : least;
    }
    if (!likeliest && percept == PERCEPT_ENEMY)
        return no_enemy_on_level(world, viewer);
    if (!likeliest)
        return bt_fact_create("sight", world->turn, bt_format("there was none on the level"));
    if (percept == PERCEPT_OWNER && traits_of(world, viewer)->role != ROLE_PET)
        return bt_fact_create("stance", world->turn, bt_format("only a pet has an owner"));
    BtFact *fact = sight_fact(world, viewer, likeliest, likeliest->at, "it");
    if (percept == PERCEPT_ENEMY && !perceives(world, viewer, likeliest))
        add_non_enemies(fact, BT_FACT_DETAIL, world, viewer);
    return fact;
}

static BtFact *missed_thing(const World *world, const Actor *viewer, Percept percept)
{
    const Bitmap *things = percept == PERCEPT_DOOR ? &world->cache->doors : &world->cache->piles;
    Cell likeliest = {0};
    int least = INT_MAX;
    EACH_NEAR (cell, things, viewer->at, MAX_LEVEL_SIDE) {
        if (percept == PERCEPT_FOOD &&
            !item_has_tag(world, apparent_pile(world, cell).item, TAG_FOOD))
            continue;
        const int odds = unlikeliness(world, viewer, cell, 0);
        likeliest = odds < least ? cell : likeliest;
        least = odds < least ? odds : least;
    }
    if (least == INT_MAX)
        return bt_fact_create("sight", world->turn, bt_format("there was none on the level"));
    char *subject = bt_format("of those that were left, the likeliest lay at (%d,%d), and it",
                              likeliest.x, likeliest.y);
    BtFact *fact = sight_fact(world, viewer, NULL, likeliest, subject);
    free(subject);
    if (percept != PERCEPT_DOOR)
        fact->belief.value = pile_value(world, likeliest);
    return fact;
}

/* Explains the latest sound that the creature did not hear. Routine sounds, such as footsteps, are
 * used only if there is no other. Returns NULL if the creature heard the last sound. */
static BtFact *missed_sound(const Replay *replay)
{
    const HeardSound *likeliest = NULL;
    for (const HeardSound *sound = replay->sounds.items;
         sound && sound < replay->sounds.items + replay->sounds.count && !sound->is_late; sound++) {
        if (sound->result.hearing == HEARING_HEARD || !likeliest || !sound->is_routine ||
            likeliest->is_routine || likeliest->result.hearing == HEARING_HEARD)
            likeliest = sound;
    }
    if (!likeliest)
        return bt_fact_create(
            "hearing", replay->turn,
            bt_format("no sound had been made near it since turn %d", replay->first_turn));
    if (likeliest->result.hearing == HEARING_HEARD)
        return NULL;
    BtFact *fact = sound_fact(replay->moment, likeliest);
    fact->belief.value = bt_place(likeliest->at);
    return fact;
}

/* Explains the latest shout with a message, if the creature did not hear it. */
static BtFact *missed_word(const Replay *replay)
{
    const HeardSound *latest = NULL;
    for (int i = 0; i < replay->sounds.count && !replay->sounds.items[i].is_late; i++)
        latest = replay->sounds.items[i].has_word ? &replay->sounds.items[i] : latest;
    if (!latest || latest->result.gets_word || latest->result.hearing == HEARING_HEARD)
        return NULL;
    return sound_fact(replay->moment, latest);
}

BtFact *missed_percept(const Replay *replay, Percept percept)
{
    const World *world = replay->moment;
    const Actor *actor = world_actor(world, replay->who);
    switch (percept) {
    case PERCEPT_ENEMY:
    case PERCEPT_FRIEND:
    case PERCEPT_HURT_FRIEND:
    case PERCEPT_PLAYER:
    case PERCEPT_OWNER:
        return missed_actor(world, actor, percept);
    case PERCEPT_FOOD:
    case PERCEPT_ITEM:
    case PERCEPT_DOOR:
        return missed_thing(world, actor, percept);
    case PERCEPT_NOISE:
        return missed_sound(replay);
    case PERCEPT_RUMOR:
        return missed_word(replay);
    case PERCEPT_SCENT:
        return smell_fact(world, actor);
    default:
        return NULL;
    }
}

static bool could_be_in(const World *world, const Actor *viewer, const Actor *other,
                        const char *group)
{
    if (other == viewer || is_object(world, other) != bt_same_word(group, "objects"))
        return false;
    return bt_same_word(group, "objects") || bt_same_word(group, "creatures") ||
           (bt_same_word(group, "friends") && stance_of(world, viewer, other) == STANCE_FRIEND) ||
           (bt_same_word(group, "enemies") && stance_of(world, viewer, other) == STANCE_ENEMY);
}

/* Whether the pick's `where` would hold for the candidate, if the viewer perceived it. */
static bool would_accept(const World *world, const Actor *viewer, BtNodeId pick, BtValue candidate)
{
    const BtValue given[BT_MAX_GIVEN] = {candidate};
    const BtAgent agent =
        self_agent(&(Self){(World *)world, (Actor *)viewer, .given = given}, NULL);
    return bt_pick_accepts(&agent, pick, candidate);
}

static BtFact *missed_pile(const World *world, const Actor *viewer, BtNodeId pick)
{
    NearestCell nearest = {.from = viewer->at};
    EACH_NEAR (cell, &world->cache->piles, viewer->at, MAX_LEVEL_SIDE) {
        if (is_nearer(&nearest, cell) && !finds_pile(world, viewer, cell) &&
            would_accept(world, viewer, pick, pile_value(world, cell)))
            nearest = (NearestCell){viewer->at, cell, .is_found = true};
    }
    return nearest.is_found
               ? sight_fact(
                     world, viewer, NULL, nearest.cell,
                     "\"items\" holds only what it perceives; as for the nearest other pile, it")
               : NULL;
}

BtFact *missed_candidate(const World *world, const Actor *viewer, BtNodeId pick)
{
    const BtTree *tree = species_of(world, viewer)->tree;
    const char *group = bt_node_field(tree, pick, "from")->text;
    const bool has_limit = bt_node_field(tree, pick, "within") != NULL;
    // With no enemy in sight at all, missed_percept gives the reason.
    if (bt_same_word(group, "enemies") && viewer->percepts[PERCEPT_ENEMY].value.kind == BT_UNSET)
        return NULL;
    if (bt_same_word(group, "items"))
        return has_limit ? NULL : missed_pile(world, viewer, pick);
    NearestCell nearest = {.from = viewer->at};
    const Actor *unseen = NULL;
    int members = 0;
    int accepted = 0;
    EACH_ACTOR (other, world) {
        if (!could_be_in(world, viewer, other, group))
            continue;
        members++;
        if (!would_accept(world, viewer, pick, actor_value(world, other)))
            continue;
        accepted++;
        if (is_nearer(&nearest, other->at) && !perceives(world, viewer, other)) {
            nearest = (NearestCell){viewer->at, other->at, .is_found = true};
            unseen = other;
        }
    }
    if (members > 0 && accepted == 0)
        return bt_fact_create(
            "sight", world->turn,
            bt_format("none of the other %s on the level would pass its \"where\", seen or unseen",
                      group));
    if (!unseen || has_limit)
        return NULL;
    char *subject = bt_format("\"%s\" holds only what it perceives, and it", group);
    BtFact *fact = sight_fact(world, viewer, unseen, unseen->at, subject);
    free(subject);
    return fact;
}

Percept percept_of_key(const BtTree *tree, BtKey key)
{
    const BtHostKey *host = bt_key_info(tree, key)->host;
    return host && host->id < PERCEPT_COUNT ? (Percept)host->id : PERCEPT_COUNT;
}

/* The percept that the fact reports as unset, or PERCEPT_COUNT. */
static Percept percept_wanted(const BtFact *fact, const BtTree *tree)
{
    if (fact->kind == BT_FACT_KEY && fact->belief.value.kind == BT_UNSET)
        return percept_of_key(tree, fact->key);
    const bool is_empty_pick =
        fact->kind == BT_FACT_REMARK && bt_node_has_candidates(tree, fact->node);
    const BtJson *group = is_empty_pick ? bt_node_field(tree, fact->node, "from") : NULL;
    return group && group->text && bt_same_word(group->text, "enemies") ? PERCEPT_ENEMY
                                                                        : PERCEPT_COUNT;
}

bool misses_percepts(const BtFact *facts, const BtTree *tree)
{
    for (const BtFact *cause = facts->causes; cause; cause = cause->next) {
        if (misses_percepts(cause, tree))
            return true;
    }
    return percept_wanted(facts, tree) != PERCEPT_COUNT;
}

int32_t earlier_turn_of_missed_percept(const BtFact *facts, const BtTree *tree, int32_t turn)
{
    int32_t earlier =
        percept_wanted(facts, tree) != PERCEPT_COUNT && facts->turn < turn ? facts->turn : 0;
    for (const BtFact *cause = facts->causes; cause && earlier == 0; cause = cause->next)
        earlier = earlier_turn_of_missed_percept(cause, tree, turn);
    return earlier;
}

static void add_missed_below(BtFact *fact, BtFactRole role, const Replay *replay, bool *is_told)
{
    for (BtFact *cause = fact->causes; cause; cause = cause->next)
        add_missed_below(cause, role, replay, is_told);

    const Actor *actor = world_actor(replay->moment, replay->who);
    const Percept percept = percept_wanted(fact, species_of(replay->moment, actor)->tree);
    if (percept == PERCEPT_COUNT || is_told[percept] || fact->turn != replay->turn)
        return;
    // Check whether the creature has the percept now. A fast creature ticks twice in a turn, and
    // the fact may be from the first tick.
    const BtBelief *had = &actor->percepts[percept];
    if (had->value.kind != BT_UNSET && (had->expires == 0 || had->expires > replay->turn))
        return;
    BtFact *cause = missed_percept(replay, percept);
    is_told[percept] = true;
    if (cause)
        bt_fact_add(fact, role, cause);
}

void add_missed_percepts(BtFact *facts, BtFactRole role, const Replay *replay)
{
    bool is_told[PERCEPT_COUNT] = {0};
    if (replay->moment)
        add_missed_below(facts, role, replay, is_told);
}
