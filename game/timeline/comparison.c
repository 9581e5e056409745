#include "game/timeline/comparison.h"

#include "game/narration/explain.h"
#include "game/narration/narrate.h"

#include "game/sim/senses/hearing.h"
#include "game/sim/world/items.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void note_event(void *context, const World *world, const Event *event)
{
    Telling *telling = context;
    const bool is_speech = event->kind == EVENT_SAID || event->kind == EVENT_SHOUTED;
    const char *words = is_speech                      ? event->text
                        : event->kind == EVENT_ABILITY ? event->cause.ability->says
                                                       : NULL;
    if (!words && (is_for_explanations(event) || event->kind == EVENT_ACTION ||
                   event->kind == EVENT_ABILITY || event->kind == EVENT_EFFECT))
        return;

    const Actor *doer = event->cause.ability ? world_actor(world, event->cause.doer) : event->other;
    Happenings *list = words          ? &telling->speeches
                       : event->noise ? &telling->noises
                                      : &telling->effects;
    *BT_PUSH(*list) = (Happening){
        .kind = event->kind,
        .doer = words  ? event->actor->id
                : doer ? doer->id
                       : 0,
        .subject = event->actor ? event->actor->id : 0,
        .at = event->at,
        .amount = words ? 0 : event->amount,
        .words = words ? bt_duplicate_text(words) : NULL,
        .about = event->noise ? event->noise->word : bt_unset(),
        .activations_before = telling->activations.count,
    };
}

static void note_activation(void *context, World *world, Actor *actor, const ActorHistory *history,
                            TurnReport report)
{
    Telling *telling = context;
    const bool has_reason = report.has_thought && history;
    *BT_PUSH(telling->activations) = (NotedActivation){
        actor->id,
        actor->number,
        report,
        .branch = has_reason ? actor_history_recent(history, 0)->branch : NULL,
        .reason = has_reason && actor->energy >= NORMAL_SPEED
                      ? explain_action(world, actor, history)
                      : NULL,
    };
}

static void forget_turn(Telling *telling)
{
    for (; telling->activations.count > 0; telling->activations.count--)
        free(telling->activations.items[telling->activations.count - 1].reason);
    for (; telling->speeches.count > 0; telling->speeches.count--)
        free(telling->speeches.items[telling->speeches.count - 1].words);
    telling->noises.count = telling->effects.count = 0;
}

void comparison_begin(Comparison *comparison, Timeline *now, Timeline *before)
{
    *comparison = (Comparison){.now = {.timeline = now}, .before = {.timeline = before}};
    now->listener = (Listener){&comparison->now, note_activation, .event = note_event};
    before->listener = (Listener){&comparison->before, note_activation, .event = note_event};
}

static void end_telling(Telling *telling)
{
    forget_turn(telling);
    free(telling->activations.items);
    free(telling->speeches.items);
    free(telling->noises.items);
    free(telling->effects.items);
    telling->timeline->listener = (Listener){0};
}

void comparison_end(Comparison *comparison)
{
    end_telling(&comparison->now);
    end_telling(&comparison->before);
    free(comparison->other_branch);
    free(comparison->private_key);
}

char *comparison_aside(const Comparison *comparison)
{
    const char *const sentences[] = {comparison->other_branch, comparison->private_key};
    BtText text = {0};
    for (int i = 0; i < BT_COUNT(sentences); i++) {
        if (!sentences[i])
            continue;
        bt_text_separate(&text, " ");
        bt_text_add(&text, sentences[i]);
    }
    return text.chars;
}

/* What an actor did with one chance to act, in each version of the game. Either may be NULL. */
typedef struct {
    const NotedActivation *now, *before;
    int position; // the index of `now` among the new version's activations
} ActivationPair;

/* The sort key of the action at `position`. Actors act in order of number, with the player
 * first. */
static int rank_of(const Telling *telling, int position)
{
    if (position == telling->activations.count)
        return INT_MAX;
    const NotedActivation *activation = &telling->activations.items[position];
    return activation->who == telling->timeline->world->player ? -1 : activation->number;
}

/* Pairs the next actions of the two versions by actor. `cursors` count the actions already taken
 * from each version. */
static ActivationPair next_pair(const Comparison *comparison, int cursors[2])
{
    const int rank = rank_of(&comparison->now, cursors[0]);
    const int old_rank = rank_of(&comparison->before, cursors[1]);
    ActivationPair pair = {.position = cursors[0]};
    if (rank <= old_rank && rank != INT_MAX)
        pair.now = &comparison->now.activations.items[cursors[0]++];
    if (old_rank <= rank && old_rank != INT_MAX)
        pair.before = &comparison->before.activations.items[cursors[1]++];
    return pair;
}

static ActorId actor_of(ActivationPair pair)
{
    return pair.now ? pair.now->who : pair.before ? pair.before->who : 0;
}

static bool did_nothing(const NotedActivation *activation)
{
    return !activation || is_idle_action(activation->report.action);
}

static bool have_same_action(ActivationPair pair)
{
    if (did_nothing(pair.now) || did_nothing(pair.before))
        return did_nothing(pair.now) && did_nothing(pair.before);
    const Action a = pair.now->report.action;
    const Action b = pair.before->report.action;
    return a.kind == b.kind && same_cell(a.at, b.at) && a.ability == b.ability;
}

static void add_name(BtText *out, const Comparison *comparison, ActorId who)
{
    const World *world = comparison->now.timeline->world;
    world = world_actor(world, who) ? world : comparison->before.timeline->world;
    if (world_actor(world, who))
        add_exact_phrase(out, world, world_actor(world, who));
    else
        bt_text_add(out, "somebody");
}

static bool acts_this_turn(const Telling *telling, ActorId who)
{
    for (int i = 0; i < telling->activations.count; i++) {
        if (telling->activations.items[i].who == who)
            return true;
    }
    return false;
}

static void add_activation(BtText *out, const Telling *telling, ActorId who,
                           const NotedActivation *activation, bool needs_place)
{
    if (activation && activation->branch)
        bt_text_format(out, "chose \"%s\" and ", activation->branch);
    if (activation && activation->report.idle == IDLE_NOT)
        add_action_phrase(out, telling->timeline->world, activation->report);
    else
        bt_text_add(out, !activation && acts_this_turn(telling, who) ? "did not act again"
                                                                     : "did not act");
    if (activation && needs_place)
        bt_text_format(out, " at (%d,%d)", activation->report.action.at.x,
                       activation->report.action.at.y);
}

static char *actions_text(const Comparison *comparison, ActivationPair pair)
{
    const bool needs_place = pair.now && pair.before &&
                             pair.now->report.action.kind != ACTION_MOVE &&
                             pair.now->report.action.kind == pair.before->report.action.kind;
    BtText text = {0};
    add_name(&text, comparison, actor_of(pair));
    bt_text_add(&text, " ");
    add_activation(&text, &comparison->now, actor_of(pair), pair.now, needs_place);
    bt_text_add(&text, "; before, it ");
    add_activation(&text, &comparison->before, actor_of(pair), pair.before, needs_place);
    return bt_text_take(&text);
}

static void note_other_branch(Comparison *comparison, ActivationPair pair)
{
    if (comparison->other_branch || !pair.now || !pair.before || !pair.now->branch ||
        !pair.before->branch || strcmp(pair.now->branch, pair.before->branch) == 0)
        return;
    BtText text = {0};
    bt_text_format(&text, "On turn %d ", comparison->now.timeline->world->turn);
    add_name(&text, comparison, pair.now->who);
    bt_text_format(&text, " chose \"%s\", and not \"%s\", to the same effect.", pair.now->branch,
                   pair.before->branch);
    comparison->other_branch = bt_text_take(&text);
}

/* The first pair whose actions differ. If there is none, an empty pair at position INT_MAX. */
static ActivationPair first_odd_pair(Comparison *comparison)
{
    int cursors[2] = {0};
    ActivationPair pair;
    while (actor_of(pair = next_pair(comparison, cursors)) && have_same_action(pair))
        note_other_branch(comparison, pair);
    pair.position = actor_of(pair) ? pair.position : INT_MAX;
    return pair;
}

/* The pair for the first time that `who` acted at or after `position`, or else for the last
 * time. */
static ActivationPair pair_for(const Comparison *comparison, ActorId who, int position)
{
    int cursors[2] = {0};
    ActivationPair found = {0};
    for (ActivationPair pair; actor_of(pair = next_pair(comparison, cursors));) {
        if (actor_of(pair) == who && (!actor_of(found) || found.position < position))
            found = pair;
    }
    return found;
}

/* The first events at which two lists differ. Either may be missing. */
typedef struct {
    const Happening *now, *before;
    const Happening *first; // the earlier of the two; NULL if the lists are equal
} Parting;

static bool tell_of_same_place(BtValue a, BtValue b)
{
    return a.kind == b.kind && (!bt_value_has_place(a) || same_cell(a.place, b.place));
}

static Parting first_parting(const Happenings *now, const Happenings *before)
{
    for (int i = 0; i < now->count || i < before->count; i++) {
        const Happening *a = i < now->count ? &now->items[i] : NULL;
        const Happening *b = i < before->count ? &before->items[i] : NULL;
        if (!a || !b || a->kind != b->kind || a->subject != b->subject || a->amount != b->amount ||
            !tell_of_same_place(a->about, b->about) ||
            (a->words ? strcmp(a->words, b->words) != 0 : !same_cell(a->at, b->at)))
            return (Parting){a, b,
                             a && (!b || a->activations_before <= b->activations_before) ? a : b};
    }
    return (Parting){0};
}

static void add_speech(BtText *out, const Happening *speech, ActorId who)
{
    if (speech && speech->doer == who)
        bt_text_format(out, "%s \"%s\"", speech->kind == EVENT_SHOUTED ? "shouted" : "said",
                       speech->words);
    else
        bt_text_add(out, "said nothing");
}

static char *speech_text(const Comparison *comparison, Parting parting)
{
    BtText text = {0};
    add_name(&text, comparison, parting.first->doer);
    bt_text_add(&text, " ");
    add_speech(&text, parting.now, parting.first->doer);
    bt_text_add(&text, "; before, it ");
    add_speech(&text, parting.before, parting.first->doer);
    return bt_text_take(&text);
}

static void add_noise(BtText *out, const Happening *noise, ActorId maker)
{
    if (!noise || noise->subject != maker) {
        bt_text_add(out, "no sound");
        return;
    }
    bt_text_format(out, "a sound of loudness %d at (%d,%d)", noise->amount, noise->at.x,
                   noise->at.y);
    if (bt_value_has_place(noise->about))
        bt_text_format(out, ", about %s(%d,%d)",
                       noise->about.kind == BT_ENTITY ? "somebody at " : "", noise->about.place.x,
                       noise->about.place.y);
}

static char *noise_text(const Comparison *comparison, Parting parting)
{
    BtText text = {0};
    add_name(&text, comparison, parting.first->subject);
    bt_text_add(&text, " made ");
    add_noise(&text, parting.now, parting.first->subject);
    bt_text_add(&text, "; before, ");
    add_noise(&text, parting.before, parting.first->subject);
    return bt_text_take(&text);
}

static char *reason_in(const Telling *telling, const NotedActivation *activation, ActorId who)
{
    World *world = telling->timeline->world;
    Actor *actor = world_actor(world, who);
    if (activation && activation->reason)
        return bt_duplicate_text(activation->reason);
    return actor && acts_this_turn(telling, who)
               ? explain_action(world, actor,
                                actor_history_find(&telling->timeline->histories, actor))
               : NULL;
}

/* Takes ownership of `what`. */
static Difference difference_of(const Comparison *comparison, char *what, ActorId who,
                                ActivationPair activations)
{
    const Difference difference = {
        bt_format("Turn %d: %s.", comparison->now.timeline->world->turn, what), who,
        reason_in(&comparison->now, activations.now, who),
        reason_in(&comparison->before, activations.before, who)};
    free(what);
    return difference;
}

/* An effect with no doer, such as healing, is attributed to the actor that was acting at the
 * time. */
static ActorId doer_of(const Comparison *comparison, Parting parting)
{
    const Telling *telling = parting.first == parting.now ? &comparison->now : &comparison->before;
    if (parting.first->doer || parting.first->activations_before == telling->activations.count)
        return parting.first->doer;
    return telling->activations.items[parting.first->activations_before].who;
}

static Difference noise_difference(const Comparison *comparison, Parting noise)
{
    const ActorId maker = noise.first->subject;
    return difference_of(comparison, noise_text(comparison, noise), maker,
                         pair_for(comparison, maker, noise.first->activations_before));
}

static Difference find_difference(Comparison *comparison)
{
    const ActivationPair actions = first_odd_pair(comparison);
    const Parting speech = first_parting(&comparison->now.speeches, &comparison->before.speeches);
    const Parting effect = first_parting(&comparison->now.effects, &comparison->before.effects);
    const int spoken_at = speech.first ? speech.first->activations_before : INT_MAX;
    const int first_at = bt_min(actions.position, spoken_at);

    const Parting noise = first_parting(&comparison->now.noises, &comparison->before.noises);
    const int changed_at =
        effect.first ? bt_min(first_at, effect.first->activations_before) : first_at;
    if (noise.first && noise.first->activations_before < changed_at)
        return noise_difference(comparison, noise);

    // Different effects do not count as a difference if they leave the same state.
    if (first_at == INT_MAX || (effect.first && effect.first->activations_before < first_at)) {
        const StateDifference state =
            state_difference(comparison->now.timeline->world, comparison->before.timeline->world,
                             effect.first ? effect.first->subject : 0);
        const ActorId doer = effect.first ? doer_of(comparison, effect) : 0;
        const ActorId who = doer ? doer : state.subject;
        if (state.text)
            return difference_of(
                comparison, state.text, who,
                pair_for(comparison, who, effect.first ? effect.first->activations_before : 0));
    }
    if (speech.first && spoken_at < actions.position)
        return difference_of(comparison, speech_text(comparison, speech), speech.first->doer,
                             pair_for(comparison, speech.first->doer, spoken_at));
    if (actor_of(actions))
        return difference_of(comparison, actions_text(comparison, actions), actor_of(actions),
                             actions);
    return noise.first ? noise_difference(comparison, noise) : (Difference){0};
}

Difference compare_turn(Comparison *comparison)
{
    const Difference difference = find_difference(comparison);
    const World *world = comparison->now.timeline->world;
    char *key = difference.text || comparison->private_key
                    ? NULL
                    : private_difference(world, comparison->before.timeline->world);
    if (key)
        comparison->private_key =
            bt_format("On turn %d %s. No other creature can perceive that key.", world->turn, key);
    free(key);
    forget_turn(&comparison->now);
    forget_turn(&comparison->before);
    return difference;
}

void difference_release(Difference *difference)
{
    free(difference->text);
    free(difference->reason_now);
    free(difference->reason_before);
}
