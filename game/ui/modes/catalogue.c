#include "game/ui/modes/modes.h"

#include "game/content/file_kinds.h"
#include "game/files/paths.h"
#include "game/narration/explain.h"
#include "game/ui/debugger/node_look.h"
#include "game/ui/modes/state.h"

/* Adds the node and its descendants as an indented outline. A subtree is collapsed to one row. */
static void add_outline(BtText *page, const BtTree *tree, BtNodeId node, int depth)
{
    char *title = node_title(tree, node);
    char *condition = node_condition(tree, node);
    bt_text_format(page, "%*s%s   %s\n", 2 * depth, "", title, condition);
    free(condition);
    free(title);
    if (is_shut_subtree(tree, node, BT_NO_NODE))
        return;
    for (BtNodeId child = node + 1; child < bt_node_end(tree, node);
         child = bt_node_end(tree, child))
        add_outline(page, tree, child, depth + 1);
}

static void describe_species(BtText *page, const Species *species)
{
    const Senses *senses = &species->body.stats.senses;
    bt_text_format(page, "%s  %s\n\n%s\n\nHealth %d, speed %d, damage %d", species->glyph,
                   species->name, species->about, species->body.hp, species->body.stats.speed,
                   species->body.stats.attack.damage);
    if (species->body.stats.ranged.range > 0)
        bt_text_format(page, "; shoots %d steps for %d", species->body.stats.ranged.range,
                       species->body.stats.ranged.damage);
    if (species->depths.first > 0)
        bt_text_format(page, ". Lives on levels %d to %d", species->depths.first,
                       species->depths.last);
    bt_text_format(page, ".\nSight %d over %d degrees, hearing %d, smell %d, memory %d%s.\n\n",
                   senses->sight, senses->cone, senses->hearing, senses->smell, senses->memory,
                   senses->awareness.rise > 0 ? "; slow to notice" : "");
    BtText powers = {0};
    add_powers(&powers, species, species->body.stats.armor);
    if (powers.length > 0)
        bt_text_format(page, "%s\n\n", powers.chars + 1);
    bt_text_release(&powers);
    if (bt_tree_node_count(species->tree) > 0)
        add_outline(page, species->tree, 0, 0);
    bt_text_add(page, "\n");
    bt_text_add_owned(page, path_shorten(bt_tree_file_path(species->tree, 0)));
}

/* Opens a separate content store, so that browsing adds no species to the game. */
static ContentStore *open_content(const Ui *ui)
{
    return content_create(mounts_duplicate(&ui_game(ui)->content->mounts));
}

/* Returns NULL if the creature's files have errors. */
static const Species *look_up(ContentStore *content, const char *name)
{
    BtDiagnostics *ignored = bt_diagnostics_create();
    const int species =
        content_need(content, KIND_CREATURE, name, (BtPosition){.path = ""}, ignored);
    bt_diagnostics_destroy(ignored);
    return species == NO_SPECIES ? NULL : content->latest.items[species];
}

static void show_creature(Ui *ui, const MenuItem *item)
{
    ContentStore *content = open_content(ui);
    const Species *species = look_up(content, item->label);
    if (species)
        describe_species(open_text_page(ui), species);
    content_destroy(content);
}

void catalogue_open(Ui *ui)
{
    ContentStore *content = open_content(ui);
    Paths names = names_of_kind(&content->mounts, KIND_CREATURE);
    ask_choice(ui, "The bestiary", show_creature);
    for (int i = 0; i < names.count; i++) {
        const Species *species = look_up(content, names.items[i]);
        if (species)
            menu_add(ui, i, species->name, species->about);
    }
    paths_release(&names);
    content_destroy(content);
}
