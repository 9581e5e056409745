#include "game/web/exports.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/json.h"
#include "ai/base/numbers.h"
#include "game/cli/commands.h"
#include "game/files/folders.h"
#include "game/save/save.h"

#include <getopt.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char shipped_folder[] = "/bestiary";
const bool is_installed = true;

int web_run(const char *arguments)
{
    static const CliCommand *const commands[] = {&command_play, &command_run, NULL};
    setlocale(LC_CTYPE, "C.UTF-8");
    umask(022); // Emscripten's own default would make new files unreadable
    optind = 0; // so that getopt starts again

    BtDocument *list = bt_document_parse_quietly(arguments);
    Paths words = {0};
    paths_add(&words, "bestiary");
    BT_EACH_JSON (word, list->root)
        paths_add(&words, word->text);
    *BT_PUSH(words) = NULL;
    const ExitStatus status = dispatch_command_line(commands, words.count - 1, words.items);
    paths_release(&words);
    bt_document_destroy(list);
    return (int)status;
}

char *web_kind_of(const char *path)
{
    // Search the text instead of parsing it. A damaged save must still count as a save, so that the
    // user is told what is wrong with it.
    char *text = bt_file_read(path, MAX_SAVE_MEBIBYTES).bytes;
    const bool is_save = text && strstr(text, "\"" SAVE_FORMAT "\"");
    free(text);
    return bt_duplicate_text(is_save ? "save" : is_map_file(path) ? "map" : "tree");
}

char *web_syntax_error(const char *path)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtDocument *document = bt_document_load(path, MAX_MAP_MEBIBYTES, diagnostics);
    const BtDiagnostic *error = document ? NULL : bt_diagnostics_gravest(diagnostics);
    char *text = error ? bt_format("line %d: %s", bt_max(error->where.line, 1), error->message)
                       : bt_duplicate_text("");
    bt_document_destroy(document);
    bt_diagnostics_destroy(diagnostics);
    return text;
}
