#include "game/cli/commands.h"
#include "game/leaves/leaves.h"
#include "game/shell/output.h"
#include "game/shell/vocabulary.h"

#include <stdlib.h>
#include <string.h>

/* Breaks at spaces. The first line starts where the cursor is, at `indent`. */
static void print_wrapped(const char *text, int length, int indent)
{
    enum {
        WIDTH = 79
    };
    while (length > WIDTH - indent) {
        int cut = WIDTH - indent;
        while (cut > 1 && text[cut] != ' ')
            cut--;
        printf("%.*s\n%*s", cut, text, indent, "");
        text += cut + 1;
        length -= cut + 1;
    }
    printf("%.*s\n", length, text);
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
                              printf("  %-19s", type->name));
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
        print_wrapped(text, (int)strlen(text), printf("  %-16s", param->name));
        free(text);
        free(takes);
    }
}

static void explain_type(const BtNodeType *type)
{
    printf("%s (%s)\n\n", type->name, role_headings[type->role]);
    print_wrapped(type->doc, (int)strlen(type->doc), 0);
    if (type->params)
        putchar('\n');
    print_params(type, type->params);
    if (bt_child_fields(type))
        puts("\nOn each child:");
    print_params(NULL, bt_child_fields(type));

    char *example = node_example(type);
    printf("\nExample:\n%s\n\nAny node may also have name, note, if, while, weight, services, off "
           "and allow.\n",
           example);
    free(example);
}

static ExitStatus nodes(const Call *call)
{
    BtRegistry *registry = game_registry_create();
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
    bt_registry_destroy(registry);
    return type || call->operand_count == 0 ? EXIT_FINE : EXIT_BAD_INPUT;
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
    .usage = "[TYPE]",
    .summary = "Lists the node types, or explains one with an example.",
    .most_operands = 1,
    .run = nodes,
    .print_operands = print_type_names,
};
