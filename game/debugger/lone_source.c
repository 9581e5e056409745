#include "game/debugger/lone_source.h"

#include "game/narration/explain.h"

static void release_agent(BtAgent *agent)
{
    free(agent->mind);
    bt_stub_host_destroy(agent->host);
}

static BtAgent get_agent(DebugSource *source, BT_UNUSED AgentId id)
{
    LoneSource *lone = (LoneSource *)source;
    const BtTree *tree = bt_watcher_tree(lone->files.watcher, lone->path, NULL);
    if (tree != lone->agent.tree) {
        release_agent(&lone->agent);
        lone->agent = (BtAgent){tree, bt_mind_create(tree, 0), .host = bt_stub_host_create(tree)};
    }
    return lone->agent;
}

static AgentId next_agent(BT_UNUSED DebugSource *source, BT_UNUSED AgentId from, BT_UNUSED int way)
{
    return 1;
}

static char *agent_name(DebugSource *source, BT_UNUSED AgentId id)
{
    return path_stem(((LoneSource *)source)->path);
}

static Timespan timespan(BT_UNUSED DebugSource *source)
{
    return (Timespan){0};
}

static SeekResult seek(BT_UNUSED DebugSource *source, BT_UNUSED int32_t turn)
{
    return SEEK_AT_END;
}

/* There is no tick to explain, so the answer gives the node's file and line, and any warnings about
 * that line. */
static Answer ask(DebugSource *source, Question question)
{
    const BtTree *tree = get_agent(source, 1).tree;
    BtText text = {0};
    if (question.topic == ABOUT_NODE && question.tree == tree) {
        const BtPosition where = bt_node_position(tree, question.node);
        BtDiagnostics *warnings = bt_diagnostics_create();
        bt_tree_check(tree, warnings);
        add_node_and_line(&text, tree, question.node);
        for (int i = 0; i < bt_diagnostics_count(warnings); i++) {
            const BtDiagnostic *warning = bt_diagnostics_get(warnings, i);
            if (warning->where.line == where.line && strcmp(warning->where.path, where.path) == 0)
                bt_text_format(&text, ": warning: %s", warning->message);
        }
        bt_diagnostics_destroy(warnings);
    } else {
        bt_text_add(&text, "It has not been ticked");
    }
    char *line = bt_format("%s.", text.chars);
    return (Answer){question, line, .facts = bt_fact_create("excuse", 0, bt_text_take(&text))};
}

static bool follow_fact(BT_UNUSED DebugSource *source, BT_UNUSED const Answer *answer,
                        BT_UNUSED const BtFact *fact, BT_UNUSED Question *lead)
{
    return false;
}

static RecentBranches recent_branches(BT_UNUSED DebugSource *source, BT_UNUSED AgentId id)
{
    return (RecentBranches){0};
}

static TimelineTracks tracks(BT_UNUSED DebugSource *source, BT_UNUSED AgentId id,
                             BT_UNUSED BtNodeId node)
{
    return (TimelineTracks){0};
}

bool lone_source_open(LoneSource *lone, const char *path, BtDiagnostics *diagnostics)
{
    DebugSource *source = &lone->files.source;
    *source = (DebugSource){
        source->registry, source->editor,  next_agent,      source->chosen, source->choose,
        get_agent,        agent_name,      timespan,        seek,           ask,
        follow_fact,      recent_branches, .tracks = tracks};
    lone->path = path;
    lone->files.chosen = 1;
    return bt_watcher_tree(lone->files.watcher, path, diagnostics) != NULL;
}

void lone_source_close(LoneSource *lone)
{
    release_agent(&lone->agent);
    file_source_close(&lone->files);
}
