#include "game/cli/recorded.h"

bool names_recording(const Call *call)
{
    return call->operand_count == 1 && bt_is_recording(call->operands[0]);
}

RecordedSource *open_recording(const Call *call, uint64_t options, ExitStatus *status)
{
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if (call_has(call, option) && !(options & WITH(option))) {
            *status = call_refuse(call, "--%s is for a map, and this is a recording",
                                  option_info[option].name);
            return NULL;
        }
    }
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    RecordedSource *recorded = recorded_source_open(call->operands[0], diagnostics);
    print_diagnostics(diagnostics);
    *status = recorded ? EXIT_FINE : EXIT_BAD_INPUT;
    return recorded;
}

ExitStatus close_recording(const Call *call, RecordedSource *recorded, ExitStatus status)
{
    const char *problem = recorded ? bt_recording_info(recorded->recording).problem : NULL;
    if (problem)
        print_line(stderr, "%s: error: %s", call->operands[0], problem);
    status = problem ? EXIT_BAD_INPUT : status;
    recorded_source_close(recorded);
    return status;
}

AgentId find_recorded_agent(const RecordedSource *recorded, const char *name)
{
    BtSuggestion suggestion = bt_suggestion_for(name);
    AgentId found = 0;
    for (int index = 0; index < bt_recording_info(recorded->recording).agent_count; index++) {
        const BtRecordedAgent agent = bt_recording_agent(recorded->recording, index);
        bt_suggestion_offer(&suggestion, agent.name);
        if (!recorded_agent_is_called(recorded, (AgentId)index + 1, name))
            continue;
        if (agent.first_turn <= recorded->now && recorded->now <= agent.last_turn)
            return (AgentId)index + 1;
        found = !found || agent.first_turn <= recorded->now ? (AgentId)index + 1 : found;
    }
    if (!found)
        print_unknown("--who", "agent is called", &suggestion);
    return found;
}
