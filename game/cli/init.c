#include "game/cli/commands.h"
#include "game/content/folders.h"
#include "game/content/search_paths.h"
#include "game/content/shipped.h"
#include "game/content/writing.h"
#include "game/shell/output.h"

#include <stdlib.h>

/* Without this, VS Code would flag the comments. */
static void add_editor_settings(const char *folder, Copying *copying)
{
    char *path = path_join(folder, ".vscode/settings.json");
    if (file_exists(path)) {
        copying->kept++;
    } else {
        copying->problem =
            create_file(path, "{ \"files.associations\": { \"*.json\": \"jsonc\" } }\n");
        copying->written++;
    }
    free(path);
}

static ExitStatus init(const Call *call)
{
    const char *folder = call->operands[0];
    if (!*folder)
        return call_refuse(call, "the folder's name is empty");
    Copying copying = copy_shipped(folder, true);
    if (!copying.problem)
        add_editor_settings(folder, &copying);
    if (copying.problem) {
        print_line(stderr, "bestiary: %s", copying.problem);
        free(copying.problem);
        return EXIT_BAD_INPUT;
    }
    print_line(stdout,
               "Wrote %d files, and left %d that were already there. In %s, try: bestiary play %s",
               copying.written, copying.kept, folder, FIRST_LESSON);
    return EXIT_FINE;
}

const CliCommand command_init = {
    .name = "init",
    .usage = "DIR",
    .summary = "Makes a working folder with trees, maps and schemas. It overwrites nothing.",
    .least_operands = 1,
    .most_operands = 1,
    .run = init,
};
