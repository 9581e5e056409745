#include "game/cli/call.h"
#include "game/cli/commands.h"
#include "game/files/folders.h"

#include <stdlib.h>

static ExitStatus init(const Call *call)
{
    const char *folder = call->operands[0];
    if (!*folder)
        return call_refuse(call, "the folder's name is empty");
    const Copying copying = make_working_folder(folder);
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
