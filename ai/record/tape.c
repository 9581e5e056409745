#include "ai/record/tape.h"

#include "ai/core/registry.h"
#include "ai/core/trace.h"
#include "ai/record/format.h"

static BtTape *tape_of(const BtAgent *agent)
{
    if (!agent->trace->tape) {
        BtStubHost *host = bt_stub_host_create(agent->tree);
        agent->trace->tape = bt_allocate(1, sizeof(BtTape));
        *agent->trace->tape = (BtTape){
            .codec = {.is_writing = true, .registry = agent->tree->registry, .host = host},
            .copy = {agent->tree, bt_allocate(1, agent->tree->mind_size), host},
        };
    }
    return agent->trace->tape;
}

void bt_tape_destroy(BtTape *tape)
{
    if (!tape)
        return;
    bt_free(tape->codec.out.items);
    bt_free(tape->copy.mind);
    bt_stub_host_destroy(tape->copy.host);
    bt_free(tape);
}

static void begin_body(BtTape *tape, const BtAgent *agent, bool is_keyframe)
{
    tape->codec.out.count = 0;
    tape->codec.now = agent->turn;
    tape->is_keyframe = is_keyframe;
    tape->has_gap = false;
    if (is_keyframe) {
        bt_forget_state(&tape->copy);
        bt_trace_digest(agent->trace);
        bt_code_trace(&tape->codec, agent->trace);
    }
    bt_code_state(&tape->codec, agent, &tape->copy);
}

void bt_tape_begin_tick(const BtAgent *agent)
{
    BtTape *tape = tape_of(agent);
    if (tape->state != BT_TAPE_READY) {
        tape->state = BT_TAPE_IDLE;
        return;
    }
    const bool follows_on = tape->entries > 0 && tape->entries < BT_KEYFRAME_EVERY &&
                            !tape->has_gap && tape->round == agent->trace->round &&
                            agent->turn >= tape->codec.now &&
                            tape->recorder == agent->tree->registry->recorders_opened;
    begin_body(tape, agent, !follows_on);
    tape->codec.host->calls.count = tape->codec.host->members.count = 0;
    tape->round = agent->trace->round + 1;
    tape->state = BT_TAPE_TICKING;
}

BtStubHost *bt_tape_listener(BtTrace *trace)
{
    BtTape *tape = trace->tape;
    // Playback calls bt_trace_digest only after a whole tick, so it cannot reproduce a trace that
    // was digested part-way through one.
    tape->has_gap |= trace->digested > 0 || tape->state != BT_TAPE_TICKING;
    return tape->state == BT_TAPE_TICKING && tape->round == trace->round ? tape->codec.host : NULL;
}

bool bt_tape_finish(const BtAgent *agent, int recorder, uint32_t id)
{
    BtTape *tape = tape_of(agent);
    const bool has_tick = tape->state == BT_TAPE_TICKING && tape->round == agent->trace->round &&
                          tape->codec.now == agent->turn && !tape->has_gap &&
                          (tape->is_keyframe || (tape->recorder == recorder && tape->id == id));
    if (has_tick) {
        bt_trace_digest(agent->trace);
        bt_code_tick(&tape->codec, agent->trace, tape->codec.host);
        bt_code_state(&tape->codec, agent, &tape->copy);
    } else {
        begin_body(tape, agent, true);
    }
    tape->entries = tape->is_keyframe ? 1 : tape->entries + 1;
    tape->round = agent->trace->round;
    tape->state = BT_TAPE_READY;
    return has_tick;
}

void bt_tape_function(BtStubHost *listener, const BtFunction *function, const BtValue *arguments,
                      int count, BtValue result)
{
    BtCall call = bt_function_call(listener->tree->registry, function, arguments, count);
    call.result = result;
    if (call.subject < (uint64_t)listener->tree->registry->functions.count)
        *BT_PUSH(listener->calls) = call;
}

void bt_tape_group(BtStubHost *listener, const BtGroup *group, const BtValue *members, int count)
{
    BtCall *call = BT_PUSH(listener->calls);
    *call = (BtCall){BT_CALL_GROUP, .first_member = listener->members.count, .member_count = count};
    while (listener->tree->registry->groups.items[call->subject] != group)
        call->subject++;
    for (int i = 0; i < count; i++)
        *BT_PUSH(listener->members) = members[i];
}
