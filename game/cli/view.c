/* The commands that open the debugger's screens without a game: `view` and `edit`. */
#include "game/cli/commands.h"
#include "game/cli/opening.h"
#include "game/cli/recorded.h"
#include "game/content/meter.h"
#include "game/debugger/lone_source.h"
#include "game/ui/term/canvas.h"
#include "game/ui/term/pen.h"
#include "game/ui/term/press.h"
#include "game/ui/term/terminal.h"
#include "game/ui/viewer.h"

static Terminal *open_screen(const Call *call)
{
    char *problem = NULL;
    Terminal *terminal = terminal_open(&problem);
    if (terminal) {
        canvas_start(call_has(call, OPTION_ASCII));
        meter_start(NULL);
    } else {
        print_line(stderr, "bestiary: %s", problem);
    }
    free(problem);
    return terminal;
}

/* Waits for a host that has not started yet, or has restarted, to write its recording. Returns NULL
 * if the user gives up. */
static RecordedSource *wait_for_recording(const char *path)
{
    for (;;) {
        BtDiagnostics *diagnostics = bt_diagnostics_create();
        RecordedSource *recorded = recorded_source_open(path, diagnostics);
        char *text = recorded ? NULL
                              : bt_format("Waiting for the game. Q quits.\n\n%s",
                                          bt_diagnostics_get(diagnostics, 0)->text);
        bt_diagnostics_destroy(diagnostics);
        if (recorded)
            return recorded;
        draw_wrapped(box_inset(canvas_begin(), 1), 1, INKED(INK_GRAY), text);
        canvas_show();
        free(text);
        const TerminalEvent event = terminal_wait(200);
        free(event.pasted);
        if (event.kind == TERMINAL_GONE || event.key == 'Q' || event.key == 'q' ||
            event.key == PRESS_ESCAPE)
            return NULL;
    }
}

/* Applies --turn and --who. */
static bool start_where_asked(const Call *call, RecordedSource *recorded)
{
    DebugSource *source = &recorded->files.source;
    if (call_has(call, OPTION_TURN))
        source->seek(source, (int32_t)call_number(call, OPTION_TURN, 0));
    if (call_has(call, OPTION_WHO))
        source->choose(source, find_recorded_agent(recorded, call_text(call, OPTION_WHO)));
    return !call_has(call, OPTION_WHO) || source->chosen(source);
}

static ExitStatus view(const Call *call)
{
    const char *path = call->operands[0];
    const bool follows = call_has(call, OPTION_FOLLOW);
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    RecordedSource *recorded = recorded_source_open(path, diagnostics);
    (follows ? bt_diagnostics_destroy : print_diagnostics)(diagnostics);
    Terminal *terminal =
        (recorded ? start_where_asked(call, recorded) : follows) ? open_screen(call) : NULL;
    if (terminal && !recorded)
        recorded = wait_for_recording(path);
    while (terminal && recorded &&
           view_recording(recorded, bt_path_name(path), follows) == VIEWER_REPLACED) {
        recorded_source_close(recorded);
        recorded = wait_for_recording(path);
    }
    if (terminal)
        terminal_close(terminal);
    return close_recording(call, recorded, terminal ? EXIT_FINE : EXIT_BAD_INPUT);
}

const CliCommand command_view = {
    .name = "view",
    .usage = "RECORDING [--follow] [--turn N] [--who NAME]",
    .summary = "Opens the debugger on a recording of another game.",
    .least_operands = 1,
    .most_operands = 1,
    .options = WITH(OPTION_FOLLOW) | WITH(OPTION_TURN) | WITH(OPTION_WHO) | WITH(OPTION_ASCII),
    .run = view,
};

static ExitStatus edit_with(const Call *call, const Worldless *host)
{
    const char *path = call->operands[0];
    LoneSource lone = {0};
    file_source_open(&lone.files, host->registry,
                     host->path ? (Mounts){0} : mounts_for_tree(NULL, path), host->file_fields);
    ContentStore *content =
        host->path ? NULL : content_create(mounts_duplicate(&lone.files.mounts));
    lone.files.content = content;
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    const bool is_loaded = lone_source_open(&lone, path, diagnostics);
    print_diagnostics(diagnostics);
    Terminal *terminal = is_loaded ? open_screen(call) : NULL;
    if (terminal) {
        view_lone_tree(&lone.files, bt_path_name(path));
        terminal_close(terminal);
    }
    lone_source_close(&lone);
    content_destroy(content);
    return terminal ? EXIT_FINE : EXIT_BAD_INPUT;
}

static ExitStatus edit(const Call *call)
{
    Worldless host;
    const ExitStatus status =
        open_vocabulary(&host, call) ? edit_with(call, &host) : EXIT_BAD_INPUT;
    worldless_close(&host);
    return status;
}

const CliCommand command_edit = {
    .name = "edit",
    .usage = "TREE [--nodes FILE]",
    .summary = "Opens a tree alone in the diagram editor.",
    .least_operands = 1,
    .most_operands = 1,
    .options = WITH(OPTION_NODES) | WITH(OPTION_ASCII),
    .run = edit,
};
