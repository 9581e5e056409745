#include "ai/base/numbers.h"
#include "game/cli/call.h"
#include "game/cli/commands.h"
#include "game/cli/opening.h"
#include "game/content/vocabulary.h"
#include "game/leaves/leaves.h"

#include <stdlib.h>
#include <string.h>

enum {
    LINE_WIDTH = 79,
};

/* Prints text, wrapped at spaces. The cursor must already be at column `indent`. */
static void print_wrapped(const char *raw, int length, int indent)
{
    char *part = bt_format("%.*s", length, raw);
    BtText safe = {0};
    bt_text_add_safely(&safe, part);
    const int width = bt_max(LINE_WIDTH - indent, LINE_WIDTH / 2);
    const char *text = bt_text_view(&safe);
    while ((int)strlen(text) > width) {
        const char *cut = text + width;
        while (cut > text && *cut != ' ')
            cut--;
        cut = cut > text ? cut : strchr(text + width, ' ');
        if (!cut)
            break;
        printf("%.*s\n%*s", (int)(cut - text), text, indent, "");
        text = cut + 1;
    }
    puts(text);
    bt_text_release(&safe);
    free(part);
}

/* Returns the column at which the name ends. */
static int print_name(const char *name, int width)
{
    BtText safe = {0};
    bt_text_add_safely(&safe, name);
    const int column = printf("  %-*s ", width - 1, bt_text_view(&safe));
    bt_text_release(&safe);
    return column;
}

static void list_types(BtVocabulary vocabulary)
{
    for (int role = BT_COMPOSITE; role >= BT_ACTION; role--) {
        printf("%s\n", role_headings[role]);
        for (int i = 0; i < vocabulary.node_count; i++) {
            const BtNodeType *type = vocabulary.nodes[i];
            const char *stop = strstr(type->doc, ". ");
            if ((int)type->role == role)
                print_wrapped(type->doc,
                              stop ? (int)(stop - type->doc) + 1 : (int)strlen(type->doc),
                              print_name(type->name, 19));
        }
    }
    puts("\n\"bestiary nodes TYPE\" explains one, with an example.");
}

static void print_params(const BtNodeType *type, const BtParam *params)
{
    BT_EACH_PARAM (param, params) {
        char *takes = describe_param(type, param);
        char *text = bt_format("%s (%s%s%s)", param->doc, takes,
                               param->required   ? "; required"
                               : param->fallback ? "; by default "
                                                 : "",
                               param->fallback ? param->fallback : "");
        print_wrapped(text, (int)strlen(text), print_name(param->name, 16));
        free(text);
        free(takes);
    }
}

/* Prints an example of the node type. A type from a --nodes file may have none: then this prints a
 * node with only a "type" field, or nothing if other fields are required. */
static void print_example(const BtNodeType *type)
{
    BT_EACH_PARAM (param, type->params) {
        if (param->required && !*type->example)
            return;
    }
    char *example = node_example(type);
    puts("\nExample:");
    print_line(stdout, "%s", example);
    free(example);
}

static void explain_type(const BtNodeType *type)
{
    print_line(stdout, "%s (%s)", type->name, role_headings[type->role]);
    if (*type->doc) {
        putchar('\n');
        print_wrapped(type->doc, (int)strlen(type->doc), 0);
    }
    if (type->params)
        putchar('\n');
    print_params(type, type->params);
    if (bt_child_fields(type))
        puts("\nOn each child:");
    print_params(NULL, bt_child_fields(type));

    print_example(type);
    puts("\nAny node may also have name, note, if, while, weight, services, finally, off and "
         "allow.");
}

static ExitStatus tell_of_nodes(const Call *call, const BtRegistry *registry)
{
    const BtNodeType *type =
        call->operand_count > 0 ? bt_registry_find_node(registry, call->operands[0]) : NULL;
    if (type) {
        explain_type(type);
    } else if (call->operand_count == 0) {
        list_types(bt_registry_vocabulary(registry));
    } else {
        const BtSuggestion suggestion = bt_type_suggestion(registry, call->operands[0]);
        print_unknown("nodes", "node type", &suggestion);
    }
    return type || call->operand_count == 0 ? EXIT_FINE : EXIT_BAD_INPUT;
}

static ExitStatus nodes(const Call *call)
{
    Worldless host;
    const ExitStatus status =
        open_vocabulary(&host, call) ? tell_of_nodes(call, host.registry) : EXIT_BAD_INPUT;
    worldless_close(&host);
    return status;
}

static void print_type_names(void)
{
    BtRegistry *registry = game_registry_create();
    const BtVocabulary vocabulary = bt_registry_vocabulary(registry);
    for (int i = 0; i < vocabulary.node_count; i++)
        printf("%s ", vocabulary.nodes[i]->name);
    bt_registry_destroy(registry);
}

const CliCommand command_nodes = {
    .name = "nodes",
    .usage = "[TYPE] [--nodes FILE]",
    .summary = "Lists the node types, or explains one with an example.",
    .most_operands = 1,
    .options = WITH(OPTION_NODES),
    .run = nodes,
    .print_operands = print_type_names,
};
