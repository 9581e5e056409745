#include "ai/base/diagnostics.h"
#include "game/cli/commands.h"
#include "game/cli/opening.h"
#include "game/tools/checker.h"

#include <limits.h>

static ExitStatus check_with(const Call *call, const Worldless *host)
{

    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Paths files = gather_json_files(call, diagnostics);
    check_files(&(CheckOptions){host, &call->values[OPTION_TREES]}, &files, diagnostics);
    const int notes = bt_diagnostics_of(diagnostics, BT_NOTE);
    const int count = bt_diagnostics_count(diagnostics) - notes;
    const bool has_failed =
        bt_diagnostics_errors(diagnostics) > 0 || (count > 0 && call_has(call, OPTION_STRICT));
    print_diagnostics(diagnostics);
    if (count == 0)
        printf("%d file%s checked, with no problems%s.\n", files.count, files.count == 1 ? "" : "s",
               notes == 0   ? ""
               : notes == 1 ? " but for a note"
                            : " but for some notes");
    paths_release(&files);

    return has_failed ? EXIT_BAD_INPUT : EXIT_FINE;
}

static ExitStatus check(const Call *call)
{
    if (call_has(call, OPTION_NODES) && call_has(call, OPTION_TREES))
        return call_refuse(call,
                           "--trees is for this game's creatures, so it does not go with --nodes");
    if (check_tree_folders(call) != EXIT_FINE)
        return EXIT_BAD_INPUT;
    Worldless host;
    const ExitStatus status =
        open_vocabulary(&host, call) ? check_with(call, &host) : EXIT_BAD_INPUT;
    worldless_close(&host);
    return status;
}

const CliCommand command_check = {
    .name = "check",
    .usage = "[--strict] [--nodes FILE] PATH...",
    .summary = "Finds mistakes in trees, maps, or folders of them.",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .options = WITH(OPTION_TREES) | WITH(OPTION_STRICT) | WITH(OPTION_NODES),
    .run = check,
};
