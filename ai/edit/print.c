#include "ai/edit/splice.h"

#include "ai/base/json_writer.h"

#include <bestiary/tools.h>

static void print_items(BtPrinter *printer, const BtJson *json, int depth)
{
    const bool is_object = json->type == BT_JSON_OBJECT;
    const bool has_lines =
        printer->breaks_lines && !is_object && json->first && json->first->type == BT_JSON_OBJECT;
    BtText *out = &printer->out;
    bt_text_add(out, is_object ? "{" : "[");
    BT_EACH_JSON (item, json) {
        if (has_lines)
            bt_text_format(out, "\n%*s", 2 * (depth + 1), "");
        else if (is_object || item != json->first)
            bt_text_add(out, " ");
        if (is_object) {
            bt_text_add_owned(out, bt_json_quote(item->name));
            bt_text_add(out, ": ");
        }
        bt_print_value(printer, item, depth + has_lines);
        bt_text_add(out, item->next ? "," : "");
    }
    if (has_lines)
        bt_text_format(out, "\n%*s", 2 * depth, "");
    bt_text_add(out, !is_object ? "]" : json->first ? " }" : "}");
}

void bt_print_value(BtPrinter *printer, const BtJson *json, int depth)
{
    if (printer->sought && json == printer->sought)
        printer->offset = printer->out.length;
    if (json->type == BT_JSON_OBJECT || json->type == BT_JSON_ARRAY)
        print_items(printer, json, depth);
    else if (json->source)
        bt_text_add_part(&printer->out, json->source, json->source_length);
    else
        bt_text_add_owned(&printer->out, bt_json_quote(json->text ? json->text : ""));
}

char *bt_json_print(const BtJson *json)
{
    BtPrinter printer = {0};
    bt_print_value(&printer, json, 0);
    return bt_text_take(&printer.out);
}
