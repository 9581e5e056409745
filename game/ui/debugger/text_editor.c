/* Opens a file in the user's own editor. */
#include "game/files/paths.h"
#include "game/ui/debugger/ui_state.h"

#include <stdlib.h>
#include <string.h>

static const char *editor_command(void)
{
    static const char *const variables[] = {"VISUAL", "EDITOR"};
    for (int i = 0; i < BT_COUNT(variables); i++) {
        const char *command = getenv(variables[i]);
        if (command && *command)
            return command;
    }
    return "nano"; // it shows its keys, so nobody gets stuck in it
}

/* Whether any word of a shell command names that program. */
static bool runs_program(const char *command, const char *program)
{
    const size_t length = strlen(program);
    for (const char *at = command; (at = strstr(at, program)); at++) {
        if ((at == command || strchr(" /'\"", at[-1])) && strchr(" '\"", at[length]))
            return true;
    }
    return false;
}

/* Adds the file and line. Most editors take +LINE; those below take FILE:LINE, some with a flag. */
static void add_place(Paths *arguments, BtPosition where)
{
    static const char *const exceptions[][2] = {
        {"code", "-g"},
        {"code-insiders", "-g"},
        {"code-oss", "-g"},
        {"codium", "-g"},
        {"codium-insiders", "-g"},
        {"vscodium", "-g"},
        {"cursor", "-g"},
        {"windsurf", "-g"},
        {"subl", NULL},
        {"sublime_text", NULL},
        {"hx", NULL},
        {"helix", NULL},
        {"zed", NULL},
        {"zeditor", NULL},
    };
    const char *guard =
        where.path[0] == '/' ? "" : "./"; // so that the path cannot be taken for an option
    for (int i = 0; i < BT_COUNT(exceptions); i++) {
        if (!runs_program(editor_command(), exceptions[i][0]))
            continue;
        if (exceptions[i][1])
            paths_add(arguments, exceptions[i][1]);
        *BT_PUSH(*arguments) = bt_format("%s%s:%d", guard, where.path, where.line);
        return;
    }
    *BT_PUSH(*arguments) = bt_format("+%d", where.line > 0 ? where.line : 1);
    *BT_PUSH(*arguments) = bt_format("%s%s", guard, where.path);
}

void open_text_editor(Ui *ui, BtPosition where)
{
    enum {
        SHELL_CANNOT_RUN = 126,
        SHELL_CANNOT_FIND = 127,
    };
    // $EDITOR is a shell command. The path is a separate argument, so the shell never parses it.
    Paths arguments = {0};
    paths_add(&arguments, "sh");
    paths_add(&arguments, "-c");
    *BT_PUSH(arguments) = bt_format("%s \"$@\"", editor_command());
    paths_add(&arguments, "sh");
    add_place(&arguments, where);
    *BT_PUSH(arguments) = NULL;
    const int status = terminal_run(arguments.items);
    char *shown = path_shorten(where.path);
    if (status < 0 || status == SHELL_CANNOT_RUN || status == SHELL_CANNOT_FIND)
        ui_notify(ui, INK_ORANGE,
                  "Cannot start \"%s\". Press D to edit the tree here, set $EDITOR, or edit %s in "
                  "another window.",
                  editor_command(), shown);
    free(shown);
    paths_release(&arguments);
}
