#include "ai/load/file.h"
#include "game/cli/cli.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    int written, kept, failed;
} Tally;

static void place_file(const char *path, const char *text, Tally *tally)
{
    struct stat status;
    if (lstat(path, &status) == 0) {
        tally->kept++;
        return;
    }
    char *problem = create_file(path, text);
    if (problem && tally->failed++ == 0)
        print_line(stderr, "bestiary: %s", problem);
    tally->written += !problem;
    free(problem);
}

static void copy_shipped(const char *folder, const char *part, const char *schema, Tally *tally)
{
    char *source = shipped_path(part);
    Paths files = {0};
    list_json_files(&files, source, true);
    *BT_PUSH(files) = path_join(source, schema);
    for (int i = 0; i < files.count; i++) {
        const BtFileContent content = bt_file_read(files.items[i], MAX_MAP_MEBIBYTES);
        char *target = bt_format("%s/%s%s", folder, part, files.items[i] + strlen(source));
        if (content.bytes)
            place_file(target, content.bytes, tally);
        else if (tally->failed++ == 0)
            print_line(stderr, "bestiary: cannot read %s: %s", files.items[i], content.problem);
        free(target);
        free(content.bytes);
    }
    paths_release(&files);
    free(source);
}

static ExitStatus init(const Call *call)
{
    const char *folder = call->operands[0];
    if (!*folder)
        return call_refuse(call, "the folder's name is empty");
    Tally tally = {0};
    copy_shipped(folder, "trees", "tree.schema.json", &tally);
    copy_shipped(folder, "maps", "map.schema.json", &tally);
    char *settings = path_join(folder, ".vscode/settings.json"); // or it would flag the comments
    place_file(settings, "{ \"files.associations\": { \"*.json\": \"jsonc\" } }\n", &tally);
    free(settings);
    if (tally.failed > 0)
        return EXIT_BAD_INPUT;
    print_line(stdout,
               "Wrote %d files, and left %d that were already there. In %s, try: bestiary play %s",
               tally.written, tally.kept, folder, FIRST_LESSON);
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
