#include "game/cli/call.h"
#include "game/cli/commands.h"
#include "game/cli/opening.h"

static ExitStatus graph(const Call *call)
{
    static const char *const formats[] = {
        [BT_GRAPH_TEXT] = "text", [BT_GRAPH_DOT] = "dot", [BT_GRAPH_MERMAID] = "mermaid"};
    const char *wanted = call_text(call, OPTION_FORMAT);
    int format = 0;
    while (wanted && format < BT_COUNT(formats) && !bt_same_word(wanted, formats[format]))
        format++;
    if (format == BT_COUNT(formats))
        return call_refuse(call, "--format takes text, dot or mermaid, not \"%s\"", wanted);

    Worldless host;
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtTree *tree = open_vocabulary(&host, call)
                       ? worldless_load(&host, call->operands[0], true, diagnostics)
                       : NULL;
    print_diagnostics(diagnostics);
    const ExitStatus status = tree ? EXIT_FINE : EXIT_BAD_INPUT;
    if (tree)
        print_owned(bt_tree_graph(tree, (BtGraphFormat)format));
    bt_tree_destroy(tree);
    worldless_close(&host);
    return status;
}

const CliCommand command_graph = {
    .name = "graph",
    .usage = "TREE [--format text|dot|mermaid] [--nodes FILE]",
    .summary = "Draws a tree as text, Graphviz DOT or Mermaid.",
    .least_operands = 1,
    .most_operands = 1,
    .options = WITH(OPTION_FORMAT) | WITH(OPTION_NODES),
    .run = graph,
};
