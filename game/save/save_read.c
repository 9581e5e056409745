/* Reads a save of any version. */
#include "game/save/save.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/stored.h"
#include "game/content/meter.h"

#include <string.h>

enum {
    MOST_NESTING = 16,
};

typedef struct {
    const BtJson *json; // NULL if the save omits this object or list
    const BtJson *next_item;
    LongList list;
    int lines_left; // how many streamed items remain; they come before those in `json`
} Container;

typedef struct {
    Archive archive;
    BtReader reader;
    SaveFile *file;
    const BtJson *top;
    Container open[MOST_NESTING];
    int depth;
} Loader;

static const BtReader *reader_of(Archive *archive)
{
    return &((Loader *)archive)->reader;
}

static const BtJson *take(Archive *archive, const char *name)
{
    Loader *loader = (Loader *)archive;
    Container *container = &loader->open[loader->depth];
    if (!name && container->lines_left > 0) {
        container->lines_left--;
        const BtJson *line =
            save_file_next(loader->file, container->list, loader->reader.diagnostics);
        archive->is_stopped = meter_is_stopped();
        return line;
    }
    const BtJson *json = name ? bt_json_field(container->json, name) : container->next_item;
    if (!name && json)
        container->next_item = json->next;
    return json;
}

static void read_number(Archive *archive, const char *name, int32_t *value, int32_t min,
                        int32_t max)
{
    const Loader *loader = (Loader *)archive;
    const BtJson *container = loader->open[loader->depth].json;
    *value = bt_load_number(&loader->reader, take(archive, name),
                            container ? container : loader->top, min, max);
}

static void read_choice(Archive *archive, const char *name, int *value, const char *const *names)
{
    const BtJson *json = take(archive, name);
    const int choice =
        json ? bt_json_to_choice(json, names, name, reader_of(archive)->diagnostics) : 0;
    *value = choice < 0 ? 0 : choice;
}

static void read_bits(Archive *archive, const char *name, uint64_t *value)
{
    *value = bt_load_bits(reader_of(archive), take(archive, name));
}

static void read_symbol(Archive *archive, const char *name, BtSymbol *value)
{
    const BtJson *json = take(archive, name);
    const bool is_text =
        json && bt_json_expect(json, BT_JSON_STRING, name, reader_of(archive)->diagnostics);
    *value = is_text ? bt_registry_text(reader_of(archive)->registry, json->text).symbol : 0;
}

static void read_belief(Archive *archive, const char *name, BtBelief *value)
{
    *value = bt_belief_from_json(reader_of(archive), take(archive, name));
}

static void read_mind(Archive *archive, const char *name, const BtAgent *agent)
{
    bt_mind_from_json(reader_of(archive), agent, take(archive, name));
}

static int meaning_of(Archive *archive, Code code, long number)
{
    const Codes *codes = reader_of(archive)->context;
    return number >= 0 && number < MOST_CODES ? codes->meanings[code][number] : UNKNOWN_CODE;
}

static void read_code(Archive *archive, const char *name, uint8_t *value, Code code)
{
    int32_t number = 0;
    read_number(archive, name, &number, 0, MOST_CODES - 1);
    const int meaning = meaning_of(archive, code, number);
    if (meaning == UNKNOWN_CODE)
        bt_error(reader_of(archive)->diagnostics, ((Loader *)archive)->top->at,
                 "the save is damaged: its \"names\" lack one that it uses");
    *value = (uint8_t)bt_max(meaning, 0);
}

/* Translates a stored number. Returns a negative value if it is out of range. */
static int cell_value(Archive *archive, CellLayer layer, long number)
{
    if (layer.code == NOT_A_CODE)
        return number >= 0 && number < layer.limit ? (int)number : -1;
    if (layer.code == CODE_ITEM && number == 0 && meaning_of(archive, CODE_ITEM, 0) == UNKNOWN_CODE)
        return 0; // an empty cell, in a game with no items
    if (!layer.starts_at_one)
        return meaning_of(archive, layer.code, number);
    const int meaning = number > 0 ? meaning_of(archive, layer.code, number - 1) : UNKNOWN_CODE;
    return number == 0 ? 0 : meaning == UNKNOWN_CODE ? -1 : meaning + 1;
}

static void read_layer(Archive *archive, const char *name, const Level *level, CellLayer layer)
{
    const BtJson *json = take(archive, name);
    const long size = level_size(level);
    long left = size;
    for (char *at = json && json->text ? (char *)json->text : ""; *at;) {
        const int value = cell_value(archive, layer, strtol(at, &at, 10));
        const long length = *at == 'x' ? strtol(at + 1, &at, 10) : 0;
        if (value < 0 || length < 1 || length > left) {
            left = -1;
            break;
        }
        for (long i = 0; i < length; i++, left--)
            layer.first[(size_t)(size - left) * layer.stride] = (uint8_t)value;
    }
    if (json && left != 0)
        bt_error(reader_of(archive)->diagnostics, json->at,
                 "the save is damaged: \"%s\" does not fit its level", name);
}

static void read_open(Archive *archive, const char *name, int *count, int most)
{
    Loader *loader = (Loader *)archive;
    const BtJson *json = take(archive, name);
    const LongList list = json && count ? long_list_named(name) : LONG_LIST_COUNT;
    int lines = list == LONG_LIST_COUNT ? 0 : loader->file->lists[list].total;
    if (json && (json->type != (count ? BT_JSON_ARRAY : BT_JSON_OBJECT) ||
                 (count && lines + json->count > most))) {
        bt_error(loader->reader.diagnostics, json->at,
                 "the save is damaged: this has the wrong shape or size");
        json = NULL;
        lines = 0;
    }
    if (count)
        *count = json ? lines + json->count : 0;
    loader->open[++loader->depth] = (Container){json, json ? json->first : NULL, list, lines};
}

static void read_close(Archive *archive)
{
    ((Loader *)archive)->depth--;
}

static Loader loader_of(SaveFile *file, BtReader reader)
{
    return (Loader){
        .archive = {true, read_number, read_choice, read_bits, read_symbol, read_belief, read_mind,
                    read_code, read_layer, read_open, read_close},
        .reader = reader,
        .file = file,
        .top = file->frame->root,
        .open = {{.json = file->frame->root}},
    };
}

static bool check_header(const SaveFile *file, const BtReader *reader)
{
    const BtJson *top = file->frame->root;
    const BtJson *version = bt_json_field(top, "version");
    const BtPosition whole = {.path = file->frame->path};
    if (strcmp(bt_json_text(top, "format"), SAVE_FORMAT) != 0 || !version || version->number < 1)
        bt_error(reader->diagnostics, whole, "this is not a Bestiary save");
    else if (version->number > SAVE_VERSION)
        bt_error(reader->diagnostics, whole,
                 "this save is from a newer Bestiary: its format is version %.10g, and this one "
                 "reads up to %d",
                 version->number, SAVE_VERSION);

    else
        return true;
    return false;
}

static void check_checksum(const SaveFile *file, const BtReader *reader)
{
    const BtJson *checksum = bt_json_field(file->frame->root, "checksum");
    if (checksum && !save_file_has_checksum(file, bt_load_bits(reader, checksum)))
        bt_error(reader->diagnostics, (BtPosition){.path = file->frame->path},
                 "the save is damaged: its checksum does not match (if you edited it on purpose, "
                 "delete \"checksum\")");
}

static bool has_sound_player(const World *world)
{
    const Actor *player = world_player(world);
    if (!player)
        return !world->player && !world->is_ghost;
    return player->level == world->level &&
           (player->body == BODY_DEAD) == (world->outcome == OUTCOME_DIED);
}

static bool has_sound_kinds(const World *world, const Actor *actor)
{
    for (int i = 0; i < actor->status_count; i++) {
        if (world->cast->species[actor->statuses[i].species]->kind != KIND_STATUS)
            return false;
    }
    return (actor->species == PLAYER_SPECIES) == is_player(world, actor) &&
           has_body(species_of(world, actor));
}

/* Checks that every pile's item exists. An omitted layer reads as item 0, which may not exist. */
static bool has_sound_piles(const World *world, const Level *level)
{
    for (int i = 0; i < level_size(level); i++) {
        const Pile pile = level->tiles[i].pile;
        if (pile.count > 0 && pile.item >= world->cast->item_count)
            return false;
    }
    return true;
}

/* Checks that the fields agree with each other, which range checks alone cannot ensure. */
static bool is_sound(const World *world)
{
    if (world->levels.count == 0 || !has_sound_player(world))
        return false;
    bool is_well = true;
    for (int depth = 0; depth < world->levels.count; depth++) {
        const Level *level = &world->levels.items[depth];
        is_well = is_well && has_sound_piles(world, level);
        bool *is_taken = bt_allocate(level_size(level), sizeof *is_taken);
        for (int slot = 0; slot < world->actors.count; slot++) {
            const Actor *actor = &world->actors.items[slot];
            is_well = is_well && has_sound_kinds(world, actor);
            if (actor->level != depth || !traits_of(world, actor)->solid ||
                actor->body == BODY_DEAD || (world->is_ghost && is_player(world, actor)))
                continue;
            is_well = is_well && !is_taken[level_index(level, actor->at)] && actor->hp > 0;
            is_taken[level_index(level, actor->at)] = true;
        }
        free(is_taken);
    }
    return is_well;
}

static ActorHistories read_histories(const World *world, SaveFile *file, BtReader reader)
{
    ActorHistories histories = {0};
    Loader loader = loader_of(file, reader);
    Archive *archive = &loader.archive;
    int count = 0;
    read_open(archive, "dossiers", &count, world->actors.count);
    for (int i = 0; i < count && !archive->is_stopped; i++) {
        int32_t slot = 0;
        read_open(archive, NULL, NULL, 0);
        read_number(archive, "slot", &slot, 0, world->actors.count - 1);
        const Actor *actor = &world->actors.items[slot];
        if (actor_history_find(&histories, actor)) {
            bt_error(reader.diagnostics, loader.top->at,
                     "the save is damaged: a creature has two histories");
            break;
        }
        ActorHistory *history = actor_history_open(&histories, world, actor);
        archive_history(archive, world->cast, history);
        if (history->trace)
            bt_trace_from_json(&reader, history->trace, take(archive, "trace"));
        read_close(archive);
    }
    return histories;
}

static Tone read_tone(const BtJson *entry, const BtReader *reader)
{
    static const Tone numbered_in_version_1[] = {TONE_PLAIN, TONE_SPEECH, TONE_GOOD, TONE_DANGER};
    const BtJson *tone = bt_json_field(entry, "tone");
    if (tone && tone->text)
        return (Tone)bt_max(bt_json_to_choice(tone, tone_names, "tone", reader->diagnostics), 0);
    return numbered_in_version_1[bt_load_field(reader, entry, "tone",
                                               BT_COUNT(numbered_in_version_1) - 1)];
}

static void read_messages(Messages *messages, const BtJson *list, const BtReader *reader)
{
    BT_EACH_JSON (entry, list) {
        const BtJson *milestone = bt_json_field(entry, "milestone");
        Message *message = BT_PUSH(*messages);
        message->position = BEFORE_ALL_INPUTS;
        message->turn = bt_load_field(reader, entry, "turn", BT_LARGEST);
        message->tone = read_tone(entry, reader);
        message->text = bt_duplicate_text(bt_json_text(entry, "text"));
        message->who = bt_load_field(reader, entry, "who", BT_LARGEST);
        if (milestone)
            message->milestone = (Milestone)bt_max(
                bt_json_to_choice(milestone, milestone_names, "milestone", reader->diagnostics), 0);
    }
}

/* Returns NULL if the save is damaged, sometimes without reporting an error. */
static World *read_world(ContentStore *content, SaveFile *file, BtReader reader)
{
    const int errors = bt_diagnostics_errors(reader.diagnostics);
    World *world = world_create(content_cast(content), 0);
    Loader loader = loader_of(file, reader);
    read_open(&loader.archive, "world", NULL, 0);
    archive_world(&loader.archive, world);
    if (bt_diagnostics_errors(reader.diagnostics) == errors && is_sound(world)) {
        world_index(world);
        return world;
    }
    world_destroy(world);
    return NULL;
}

bool save_read(SavedGame *game, SaveFile *file, Tracing tracing, size_t history_budget,
               BtDiagnostics *diagnostics)
{
    assert(game->content->latest.count == PLAYER_SPECIES + 1);
    const int errors = bt_diagnostics_errors(diagnostics);
    const BtJson *top = file->frame->root;
    Codes codes = {0};
    BtReader reader = {game->content->registry, diagnostics, .entity = codes_entity,
                       .context = &codes};
    World *world = NULL;
    if (check_header(file, &reader) && save_read_trees(game->content, file->frame, &reader) &&
        codes_read(&codes, top, game->content, diagnostics)) {
        reader.version = bt_max(bt_load_field(&reader, top, "minds_version", BT_STORE_VERSION), 1);
        world = read_world(game->content, file, reader);
    }
    if (!world) {
        if (bt_diagnostics_errors(diagnostics) == errors)
            save_report_damage(file->frame->path, diagnostics);
        return false;
    }

    game->title = bt_duplicate_text(bt_json_text(top, "title"));
    game->lesson_step = bt_load_field(&reader, top, "lesson_step", BT_LARGEST);
    game->reason = bt_json_field(top, "automatic") ? SAVED_ON_LEAVING : SAVED_BY_HAND;
    game->timeline =
        timeline_create(world, read_histories(world, file, reader), tracing, history_budget);
    read_messages(&game->timeline->journal.log, bt_json_field(top, "log"), &reader);
    read_messages(&game->timeline->journal.milestones, bt_json_field(top, "milestones"), &reader);
    check_checksum(file, &reader);
    return bt_diagnostics_errors(diagnostics) == errors;
}
