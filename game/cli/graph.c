#include "game/cli/commands.h"
#include "game/content/tree_files.h"
#include "game/leaves/leaves.h"
#include "game/shell/output.h"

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

    BtRegistry *registry = game_registry_create();
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtTree *tree = load_lone_tree(registry, NULL, call->operands[0], true, diagnostics);
    print_diagnostics(diagnostics);
    const ExitStatus status = tree ? EXIT_FINE : EXIT_BAD_INPUT;
    if (tree)
        print_owned(bt_tree_graph(tree, (BtGraphFormat)format));
    bt_tree_destroy(tree);
    bt_registry_destroy(registry);
    return status;
}

const CliCommand command_graph = {
    .name = "graph",
    .usage = "TREE [--format text|dot|mermaid]",
    .summary = "Draws a tree as text, Graphviz DOT or Mermaid.",
    .least_operands = 1,
    .most_operands = 1,
    .options = WITH(OPTION_FORMAT),
    .run = graph,
};
