#include "ai/base/suggest.h"
#include "ai/core/registry.h"
#include "game/leaves/leaves.h"
#include "game/shell/cli.h"

#include <string.h>

const char *const role_headings[] = {
    [BT_COMPOSITE] = "Composites", [BT_DECORATOR] = "Decorators", [BT_CONDITION] = "Conditions",
    [BT_EFFECT] = "Effects",       [BT_ACTION] = "Actions",
};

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

static void list_types(const BtRegistry *registry)
{
    for (int role = BT_COMPOSITE; role >= BT_ACTION; role--) {
        printf("%s\n", role_headings[role]);
        for (int i = 0; i < registry->types.count; i++) {
            const BtNodeType *type = registry->types.items[i];
            const char *stop = strstr(type->doc, ". ");
            if ((int)type->role == role)
                print_wrapped(type->doc,
                              stop ? (int)(stop - type->doc) + 1 : (int)strlen(type->doc),
                              printf("  %-19s", type->name));
        }
    }
    puts("\n\"bestiary nodes TYPE\" explains one, with an example.");
}

static void explain_type(const BtNodeType *type)
{
    printf("%s (%s)\n\n", type->name, role_headings[type->role]);
    print_wrapped(type->doc, (int)strlen(type->doc), 0);
    if (type->params)
        putchar('\n');
    BT_EACH_PARAM (param, type->params) {
        char *takes = describe_param(param);
        char *text = bt_format("%s (%s%s%s)", param->doc, takes,
                               param->required   ? "; required"
                               : param->fallback ? "; by default "
                                                 : "",
                               param->fallback ? param->fallback : "");
        print_wrapped(text, (int)strlen(text), printf("  %-16s", param->name));
        free(text);
        free(takes);
    }
    char *example = node_example(type);
    printf("\nExample:\n%s\n\nAny node may also have name, note, if, while, weight and allow.\n",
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
        list_types(registry);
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
    for (int i = 0; i < registry->types.count; i++)
        printf("%s ", registry->types.items[i]->name);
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
