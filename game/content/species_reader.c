#include "game/content/species_reader.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"

#include <string.h>

void *grow_in_arena(BtArena *arena, void *items, int count, size_t size)
{
    const bool is_full = (count & (count - 1)) == 0; // the capacity doubles at each power of two
    if (!is_full)
        return items;
    void *grown = bt_arena_allocate(arena, bt_max(2 * count, 1), size);
    return count > 0 ? memcpy(grown, items, (size_t)count * size) : grown;
}

void add_mention(const SpeciesReader *reader, Species *species, Kind kind, const BtJson *name)
{
    if (name && name->text)
        *PUSH_IN_ARENA(reader->arena, species->mentions) = (Mention){kind, .name = name};
}

void check_writable_key(const BtTree *tree, const char *name, bool has_index, BtPosition where,
                        BtDiagnostics *diagnostics)
{
    const BtKey key = bt_tree_find_key(tree, name);
    const BtHostKey *host = bt_key_info(tree, key)->host;
    const BtSuggestion suggestion = bt_key_suggestion(tree, name);
    if (key == BT_NO_KEY)
        bt_report_unknown(diagnostics, where,
                          has_index ? "table named" : "key in its blackboard named", &suggestion);
    else if (has_index != (bt_key_info(tree, key)->table != NULL))
        bt_error(diagnostics, where,
                 has_index ? "\"%s\" is not a table, so it takes no index"
                           : "\"%s\" is a table, so only an entry of it can be set",
                 name);
    else if (host && !host->forget)
        bt_error(diagnostics, where, "\"%s\" comes from its body or its senses, and cannot be set",
                 name);
}

void check_words(const BtJson *list, const char *what, BtDiagnostics *diagnostics)
{
    EACH_OF (word, list)
        bt_json_expect(word, BT_JSON_STRING, what, diagnostics);
}
