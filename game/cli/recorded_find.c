/* `find` on a recording: finds each agent's first tick that matches the options. */
#include "ai/base/json_writer.h"
#include "game/cli/recorded.h"
#include "game/content/expectation.h"
#include "game/narration/explain.h"

typedef struct {
    const Call *call;
    RecordedSource *recorded;
    BtJson that;
    const BtTree *checked; // the latest tree that the options were checked against
    bool fits;             // the options are valid for that tree
    bool has_fitted;       // the options were valid for at least one tree
    BtDiagnostics *misfits;
} Finder;

static bool is_named(const Finder *finder, const BtTree *tree, BtNodeId node, Option option)
{
    const char *name = call_text(finder->call, option);
    return option == OPTION_DOES ? bt_same_word(name, bt_node_type(tree, node)->name)
                                 : node_is_named(tree, node, name);
}

static void check_name(Finder *finder, const BtTree *tree, Option option)
{
    BtSuggestion suggestion = bt_suggestion_for(call_text(finder->call, option));
    for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++) {
        if (is_named(finder, tree, node, option))
            return;
        bt_suggestion_offer(&suggestion, option == OPTION_DOES ? bt_node_type(tree, node)->name
                                                               : bt_node_label(tree, node));
    }
    bt_report_unknown(finder->misfits, (BtPosition){.path = "bestiary find"},
                      option == OPTION_DOES ? "type of node in its tree" : "node", &suggestion);
}

static bool fits(Finder *finder, const BtTree *tree)
{
    if (tree == finder->checked)
        return finder->fits;
    const int errors = bt_diagnostics_errors(finder->misfits);
    for (Option option = OPTION_RUNS; option <= OPTION_DOES; option++) {
        if (call_has(finder->call, option))
            check_name(finder, tree, option);
    }
    if (finder->that.text)
        bt_query_check(finder->recorded->files.source.registry, tree, &finder->that,
                       finder->misfits);
    finder->checked = tree;
    finder->fits = bt_diagnostics_errors(finder->misfits) == errors;
    finder->has_fitted |= finder->fits;
    return finder->fits;
}

/* Whether a node that `option` names was running or succeeded in the agent's latest tick. Also true
 * if the option is not given. */
static bool has_run(const Finder *finder, const BtAgent *agent, Option option)
{
    for (BtNodeId node = 0;
         call_has(finder->call, option) && node < bt_tree_node_count(agent->tree); node++) {
        const BtReport report = bt_trace_report(agent->trace, node);
        if (report.is_fresh &&
            (report.event == BT_EVENT_RAN || report.event == BT_EVENT_SUCCEEDED) &&
            is_named(finder, agent->tree, node, option))
            return true;
    }
    return !call_has(finder->call, option);
}

/* Returns the first turn on which agent number `index` matches the options, or -1. */
static int32_t first_match(Finder *finder, int index)
{
    const char *branches[MAX_RECENT_BRANCHES] = {0};
    const int32_t last_turn = (int32_t)call_number(finder->call, OPTION_TURNS, BT_LARGEST);
    BtPlayback *playback = bt_playback_create(finder->recorded->recording, index);
    int32_t found = -1;
    int count = 0;
    for (const BtAgent *agent;
         found < 0 && (agent = bt_playback_next(playback)) && agent->turn <= last_turn;) {
        memmove(branches + 1, branches, sizeof branches - sizeof *branches);
        branches[0] = recorded_branch(agent);
        count += count < MAX_RECENT_BRANCHES;
        if (fits(finder, agent->tree) && has_run(finder, agent, OPTION_RUNS) &&
            has_run(finder, agent, OPTION_DOES) &&
            (!call_has(finder->call, OPTION_FLIPS) || branches_flip(branches, count)) &&
            (!finder->that.text ||
             bt_query_holds(finder->recorded->files.source.registry, agent, &finder->that, NULL)))
            found = agent->turn;
    }
    bt_playback_destroy(playback);
    return found;
}

static void report(const Finder *finder, AgentId id, int32_t turn)
{
    DebugSource *source = &finder->recorded->files.source;
    Answer answer = source->ask(source, (Question){ABOUT_ACTION, id, .turn = turn});
    BtText command = {0};
    bt_text_add(&command, "bestiary view");
    add_shell_path(&command, finder->call->operands[0]);
    bt_text_format(&command, " --turn %d --who '#%.0f'", turn, answer.number);
    if (call_has(finder->call, OPTION_JSON)) {
        BtText json = {0};
        bt_put_open(&json, NULL, '{');
        bt_put_number(&json, "turn", turn);
        bt_put_text(&json, "name", answer.name);
        bt_put_text(&json, "why", answer.line);
        bt_put_text(&json, "command", command.chars);
        bt_put_close(&json, '}');
        print_json(&json);
    } else {
        print_line(stdout, "Found %s: %s", bt_date_text(source->registry, turn).text, answer.line);
        print_line(stdout, "  To see it: %s", command.chars);
    }
    bt_text_release(&command);
    answer_release(&answer);
}

static ExitStatus search_agents(Finder *finder)
{
    const char *name = call_text(finder->call, OPTION_WHO);
    int searched = 0;
    int found = 0;
    for (int index = 0; index < bt_recording_info(finder->recorded->recording).agent_count;
         index++) {
        if (!recorded_agent_is_called(finder->recorded, (AgentId)index + 1, name))
            continue;
        const int32_t turn = first_match(finder, index);
        searched++;
        found += turn >= 0;
        if (turn >= 0)
            report(finder, (AgentId)index + 1, turn);
    }
    for (int i = 0; !finder->has_fitted && i < bt_diagnostics_count(finder->misfits); i++)
        print_line(stderr, "bestiary find: %s", bt_diagnostics_get(finder->misfits, i)->message);
    if (finder->has_fitted && !call_has(finder->call, OPTION_JSON))
        print_line(stdout, "Found for %d of %d agent%s.", found, searched,
                   searched == 1 ? "" : "s");
    return found > 0 ? EXIT_FINE : EXIT_BAD_INPUT;
}

ExitStatus find_in_recording(const Call *call)
{
    const uint64_t options = WITH(OPTION_WHO) | WITH(OPTION_RUNS) | WITH(OPTION_DOES) |
                             WITH(OPTION_THAT) | WITH(OPTION_FLIPS) | WITH(OPTION_TURNS) |
                             WITH(OPTION_JSON) | WITH(OPTION_JOBS);
    ExitStatus status = EXIT_FINE;
    Finder finder = {
        call,
        open_recording(call, options, &status),
        {BT_JSON_STRING, .text = call_text(call, OPTION_THAT), .at = {.path = "--that"}},
        .misfits = bt_diagnostics_create()};
    if (finder.recorded)
        status = find_recorded_agent(finder.recorded, call_text(call, OPTION_WHO))
                     ? search_agents(&finder)
                     : EXIT_BAD_INPUT;
    bt_diagnostics_destroy(finder.misfits);
    return close_recording(call, finder.recorded, status);
}
