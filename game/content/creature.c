#include "game/content/species_reader.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "game/content/effect_reader.h"
#include "game/files/paths.h"
#include "game/sim/world/world.h"

#include <string.h>

Depths read_depths(const BtJson *json, BtDiagnostics *diagnostics)
{
    static const BtParam level = {
        .name = "depth", .kind = BT_PARAM_INTEGER, .min = 1, .max = MAX_LEVELS};
    const bool is_range = json && json->type == BT_JSON_ARRAY && json->count == 2;
    Depths depths = {0};
    bt_field_read(&level, is_range ? json->first : json, &depths.first, diagnostics);
    bt_field_read(&level, is_range ? json->first->next : json, &depths.last, diagnostics);
    if (json && depths.first > depths.last)
        bt_error(diagnostics, json->at,
                 "\"depth\" is [first, last], with the shallower level first");
    return depths;
}

Words read_words(const BtJson *list, const char *what, BtArena *arena, BtDiagnostics *diagnostics)
{
    Words words = {.items =
                       bt_arena_allocate(arena, list ? list->count + 1 : 0, sizeof(const char *))};
    EACH_OF (name, list) {
        if (bt_json_expect(name, BT_JSON_STRING, what, diagnostics))
            words.items[words.count++] = name->text;
    }
    return words;
}

Words read_item_list(const BtJson *list, BtArena *arena, BtDiagnostics *diagnostics)
{
    const Words names = read_words(list, "an item in \"carries\"", arena, diagnostics);
    if (names.count <= MAX_STACK)
        return names;
    sort_texts(names.items, names.count);
    for (int i = MAX_STACK; i < names.count; i++) {
        if (strcmp(names.items[i], names.items[i - MAX_STACK]) == 0) {
            bt_error(diagnostics, list->at, "a creature can carry at most %d of one item",
                     MAX_STACK);
            break;
        }
    }
    return names;
}

static void check_glyph(const BtJson *json, BtDiagnostics *diagnostics)
{
    const BtJson *glyph = bt_json_field(json, "glyph");
    if (glyph && glyph->text &&
        (!*glyph->text || glyph->text[bt_glyph_length(glyph->text)] || *glyph->text == ' '))
        bt_error(diagnostics, glyph->at, "\"glyph\" must be one visible character");
}

/* Compiles the expression in field `name`. The parameter `it` gives the kinds of value that the
 * word "it" may stand for in that expression. */
static void compile_with_it(const SpeciesReader *reader, const BtParam *params, const char *name,
                            BtKinds it, Formula *formula)
{
    const BtGiven given[BT_MAX_GIVEN] = {[GIVEN_IT] = {"it", it}};
    *formula = read_formula(reader, bt_find_param(params, name), formula->json, given);
}

static void read_movement(const SpeciesReader *reader, Stats *stats, const BtJson *json)
{
    const BtJson *walks_on = bt_json_field(json, "walks_on");
    if (walks_on && walks_on->type == BT_JSON_ARRAY && walks_on->count == 0)
        bt_error(reader->diagnostics, walks_on->at,
                 "\"walks_on\" needs a terrain; for a creature that never moves, use \"fixed\"");
    compile_with_it(reader, creature_params, "step_cost", BT_KINDS(BT_PLACE), &stats->step_cost);
    if (stats->step_cost.expression &&
        bt_expression_calls(reader->tree, stats->step_cost.expression, "steps"))
        bt_error(reader->diagnostics, stats->step_cost.json->at,
                 "\"step_cost\" may not call steps, which would search for a path from every cell; "
                 "use distance");
}

static void finish_stats(const SpeciesReader *reader, Stats *stats, const BtJson *json)
{
    BtDiagnostics *diagnostics = reader->diagnostics;
    read_movement(reader, stats, json);
    if (stats->hostile.json && stats->hostile.json->type == BT_JSON_ARRAY)
        bt_error(diagnostics, stats->hostile.json->at,
                 "\"hostile\" is an expression; a list of factions goes in \"enemies\"");
    else
        compile_with_it(reader, creature_params, "hostile", BT_KINDS(BT_ENTITY), &stats->hostile);
    stats->cone_cosine = cone_cosine(stats->senses.cone);
    if (!bt_json_field(json, "ranged"))
        stats->ranged.range = 0;
    const BtJson *awareness = bt_json_field(bt_json_field(json, "senses"), "awareness");
    const AwarenessRules *rules = &stats->senses.awareness;
    if (awareness && !(rules->calm < rules->suspicious && rules->suspicious <= rules->alert &&
                       rules->relax < rules->alert))
        bt_error(diagnostics, awareness->at,
                 "the thresholds must rise: \"calm\" (%d) below \"suspicious\" (%d), and both that "
                 "and \"relax\" (%d) below \"alert\" (%d)",
                 rules->calm, rules->suspicious, rules->relax, rules->alert);
}

static void check_shows(const SpeciesReader *reader, const BtJson *list)
{
    EACH_OF (name, list) {
        if (!reader->tree || !name->text || bt_tree_find_key(reader->tree, name->text) != BT_NO_KEY)
            continue;
        const BtSuggestion suggestion = bt_key_suggestion(reader->tree, name->text);
        bt_report_unknown(reader->diagnostics, name->at, "key to show called", &suggestion);
    }
}

/* Reads a status. Returns its `creature` section. */
static const BtJson *read_status(const SpeciesReader *reader, SpeciesFields *fields)
{
    Species *status = &fields->species;
    const BtJson *own_triggers = fields->on;
    const BtJson *own_tags = fields->tags;
    bt_fields_read(fields->creature, overlay_params, "a status's \"creature\"", fields,
                   reader->diagnostics);
    if (own_triggers != fields->on)
        read_triggers(reader, status, own_triggers);
    if (own_tags && own_tags != fields->tags)
        bt_error(reader->diagnostics, own_tags->name_at, "its \"creature\" has \"tags\" already");
    finish_stats(reader, &status->status.stats, fields->creature);
    status->status.changes = fields->creature;
    status->status.start_text = fields->start_text;
    status->status.end_text = fields->end_text;
    status->status.params = replaced_stat_params;
    return fields->creature;
}

static void read_looks(const SpeciesReader *reader, SpeciesFields *fields, const BtJson *json)
{
    const Looks looks = fields->looks_like;
    StatusTraits *status = &fields->species.status;
    if (json && !looks.creature == !looks.item)
        bt_error(reader->diagnostics, json->at,
                 "\"looks_like\" needs either a \"creature\" or an \"item\"");
    status->looks_like = looks.item ? looks.item : looks.creature;
    status->looks_like_kind = looks.item ? KIND_ITEM : KIND_CREATURE;
    add_mention(reader, &fields->species, status->looks_like_kind,
                bt_json_field(json, kind_names[status->looks_like_kind]));
}

static void finish_object(const SpeciesReader *reader, SpeciesFields *fields)
{
    BodyTraits *body = &fields->species.body;
    ObjectTraits *object = &body->object;
    body->role = ROLE_NPC;
    body->fixed = true;
    body->solid &= !object->hidden;
    object->is_unbreakable = body->hp == 0;
    body->hp = bt_max(body->hp, 1);
    compile_with_it(reader, object_params, "danger", BT_KINDS(BT_ENTITY), &object->danger);
    object->light =
        read_formula(reader, bt_find_param(object_params, "light"), object->light.json, NULL);
}

static void finish_item(const SpeciesReader *reader, SpeciesFields *fields, const BtJson *json)
{
    Species *species = &fields->species;
    ItemTraits *item = &species->item;
    char *words = bt_arena_text(reader->arena, species->name);
    for (char *gap = words; (gap = strchr(gap, '_'));)
        *gap = ' ';
    const char *article = *words && strchr("aeiou", *words) ? "an" : "a";
    item->one =
        item->one ? item->one : bt_arena_adopt(reader->arena, bt_format("%s %s", article, words));
    item->many = item->many ? item->many : bt_arena_adopt(reader->arena, bt_format("%ss", words));
    if (!bt_json_field(json, "ranged"))
        item->ranged.range = 0;
    item->use = read_item_ability(reader, species, fields->use);
    item->thrown = read_item_ability(reader, species, fields->thrown);
    add_mention(reader, species, KIND_STATUS, bt_json_field(json, "held"));
    if (species->glyph && (*species->glyph <= ' ' || *species->glyph > '~'))
        bt_error(reader->diagnostics, bt_json_field(json, "glyph")->at,
                 "an item's \"glyph\" must be one ASCII character");
    species->glyph = species->glyph ? species->glyph : "*";
}

void mention_items(const SpeciesReader *reader, Species *species)
{
    for (BtNodeId node = 0; node < bt_tree_node_count(reader->tree); node++)
        add_mention(reader, species, KIND_ITEM, bt_node_field(reader->tree, node, "item"));
    BtJson name = {.type = BT_JSON_STRING};
    for (BtExpr cursor = 0;
         (name.text = bt_next_text_argument(reader->tree, "carries", &cursor, &name.at));)
        add_mention(reader, species, KIND_ITEM,
                    bt_arena_adopt(reader->arena, bt_duplicate(&name, 1, sizeof name)));
}

static void finish_body(const SpeciesReader *reader, SpeciesFields *fields)
{
    Species *species = &fields->species;
    BodyTraits *body = &species->body;
    body->shows =
        read_words(fields->shows, "a key in \"shows\"", reader->arena, reader->diagnostics);
    check_shows(reader, fields->shows);
    body->carries = read_item_list(fields->carries, reader->arena, reader->diagnostics);
    EACH_OF (name, fields->carries)
        add_mention(reader, species, KIND_ITEM, name);
    body->statuses = read_words(fields->statuses, "a status in \"statuses\"", reader->arena,
                                reader->diagnostics);
    EACH_OF (name, fields->statuses)
        add_mention(reader, species, KIND_STATUS, name);
    body->offers = read_abilities(reader, species, ABILITY_OFFER, fields->offers);
    body->abilities = read_abilities(reader, species, ABILITY_PERFORMED, fields->abilities);
}

/* Reads the fields that all kinds share, such as the glyph and the faction, from `json`. */
static void finish_species(const SpeciesReader *reader, SpeciesFields *fields, const BtJson *json)
{
    Species *species = &fields->species;
    BtArena *arena = reader->arena;
    BtDiagnostics *diagnostics = reader->diagnostics;
    species->enemies = read_words(fields->enemies, "a faction in \"enemies\"", arena, diagnostics);
    species->tags = read_words(fields->tags, "a word in \"tags\"", arena, diagnostics);
    species->depths = read_depths(fields->depth, diagnostics);
    read_triggers(reader, species, fields->on);
    species->rules[RULES_INCOMING] = read_effect_rules(reader, species, fields->incoming);
    species->rules[RULES_OUTGOING] = read_effect_rules(reader, species, fields->outgoing);
    check_words(bt_json_field(bt_json_field(json, "attack"), "tags"), "a word in \"tags\"",
                diagnostics);
    check_words(bt_json_field(bt_json_field(json, "ranged"), "tags"), "a word in \"tags\"",
                diagnostics);
    add_mention(reader, species, KIND_CREATURE, bt_json_field(json, "summons"));
    add_mention(reader, species, KIND_ITEM, bt_json_field(bt_json_field(json, "ranged"), "uses"));
    check_glyph(json, diagnostics);

    if (!species->glyph)
        species->glyph =
            bt_arena_adopt(arena, bt_format("%.*s", bt_glyph_length(species->name), species->name));
    species->has_faction = species->faction != NULL;
    if (!species->has_faction)
        species->faction = species->name;
    // Intern these names: a save may use them as a pack or as a blackboard value.
    bt_registry_text(reader->registry, species->name);
    bt_registry_text(reader->registry, species->faction);
}

/* For a field in the wrong section: a phrase that says where it belongs, or NULL if unknown. */
static const char *home_of_field(Kind kind, const char *name)
{
    if (bt_same_word(name, "blackboard") || bt_same_word(name, "tables") ||
        bt_same_word(name, "root"))
        return "at the top level of the file";
    if (kind == KIND_STATUS && bt_find_param(overlay_params, name))
        return "inside the status's \"creature\"";
    static const char *const homes[] = {
        [KIND_CREATURE] = "to a creature",
        [KIND_OBJECT] = "to an object",
        [KIND_STATUS] = "to a status",
        [KIND_ITEM] = "to an item",
    };
    for (Kind other = 0; other < KIND_COUNT; other++) {
        if (bt_find_param(kind_sections[other].fields, name))
            return homes[other];
    }
    return NULL;
}

/* Reports the fields that belong elsewhere. Returns whether there are any. */
static bool report_misplaced(Kind kind, const BtJson *section, BtDiagnostics *diagnostics)
{
    bool has_any = false;
    BT_EACH_JSON (field, section) {
        const bool is_stray =
            field->name && !bt_find_param(kind_sections[kind].fields, field->name);
        const char *home = is_stray ? home_of_field(kind, field->name) : NULL;
        if (home)
            bt_error(diagnostics, field->name_at, "\"%s\" has no field \"%s\"; that belongs %s",
                     kind_names[kind], field->name, home);
        has_any |= home != NULL;
    }
    return has_any;
}

static Species *read_section(const SpeciesReader *reader, Kind kind, const char *name,
                             const BtJson *json)
{
    SpeciesFields *fields = bt_arena_allocate(reader->arena, 1, sizeof *fields);
    Species *species = &fields->species;
    *species = (Species){.kind = kind, .name = name, .about = "", .tree = reader->tree};
    // An object gets a creature's default values for the fields that objects do not have.
    if (has_body(species)) {
        species->body.solid = true;
        bt_fields_read(NULL, creature_params, "", fields, reader->diagnostics);
    }
    if (report_misplaced(kind, json, reader->diagnostics))
        json = NULL;
    char *owner = bt_format("\"%s\"", kind_names[kind]);
    bt_fields_read(json, kind_sections[kind].fields, owner, fields, reader->diagnostics);
    free(owner);

    if (kind == KIND_STATUS) {
        read_looks(reader, fields, bt_json_field(json, "looks_like"));
        json = read_status(reader, fields);
    }
    if (kind == KIND_ITEM)
        finish_item(reader, fields, json);
    if (kind == KIND_OBJECT)
        finish_object(reader, fields);
    if (has_body(species)) {
        finish_stats(reader, &species->body.stats, json);
        finish_body(reader, fields);
    }
    finish_species(reader, fields, json);
    return species;
}

/* Returns the kind whose section, such as "item", the file has. A file with no such section
 * describes a creature with default stats. */
static Kind kind_of_file(const BtJson *file, BtDiagnostics *diagnostics)
{
    Kind found = KIND_CREATURE;
    for (Kind kind = KIND_OBJECT; kind < KIND_COUNT; kind++) {
        const BtJson *section = bt_json_field(file, kind_names[kind]);
        if (section && bt_json_field(file, kind_names[found]))
            bt_error(diagnostics, section->name_at,
                     "a file describes one thing, so it cannot have both \"%s\" and \"%s\"",
                     kind_names[found], kind_names[kind]);
        found = section ? kind : found;
    }
    const BtJson *root = bt_json_field(file, "root");
    if (root && found != KIND_CREATURE && found != KIND_OBJECT)
        bt_error(diagnostics, root->name_at, "only a creature or an object has a tree");
    return found;
}

Species *species_read(const SpeciesReader *reader, const BtJson *file)
{
    const Kind kind = kind_of_file(file, reader->diagnostics);
    const BtJson *section = bt_json_field(file, kind_names[kind]);
    const char *name = bt_arena_adopt(reader->arena, path_stem(file->at.path));
    Species *species = read_section(reader, kind, name, section);
    species->about = bt_json_text(file, "about");
    if (has_body(species))
        check_performances(reader, species);
    if (reader->tree)
        mention_items(reader, species);
    // `depth` is not inherited, or every experimental variant would turn up in the dungeon.
    const BtJson *depth = bt_json_field(section, "depth");
    if (depth && depth->at.path != file->at.path)
        species->depths = (Depths){0};
    return species;
}

void creature_wear(Species *species)
{
    species->name = "player";
    species->glyph = "@";
    species->body.role = ROLE_PLAYER;
    species->faction = species->has_faction ? species->faction : species->name;
    species->body.asleep = false;
    species->body.creature.is_worn = true;
}

Species *creature_player(BtRegistry *registry, BtArena *arena)
{
    BtDiagnostics *none = bt_diagnostics_create();
    Species *player = read_section(&(SpeciesReader){registry, arena, .diagnostics = none},
                                   KIND_CREATURE, "player", NULL);
    bt_diagnostics_destroy(none);
    player->about = "That is you.";
    player->glyph = "@";
    player->body.role = ROLE_PLAYER;
    player->body.hp = 20;
    player->body.regen = 10;
    player->body.stats.attack.damage = 3;
    player->body.stats.senses.sight = 20;
    player->body.stats.can = 1U << SKILL_OPEN_DOORS;

    return player;
}
