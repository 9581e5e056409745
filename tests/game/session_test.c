/* Random sessions of play, edits, reloads, rewinds, reruns and saves. SESSIONS=N plays more. */
#include "ai/base/random.h"
#include "game/archive/archive.h"
#include "game/session/controls.h"
#include "game/session/editor.h"
#include "game/timeline/timeline.h"
#include "tests/support/dump.h"
#include "tests/support/golden.h"
#include "tests/support/scene.h"

#include <inttypes.h>

#define RELEASE "tests/releases/0.1/"

enum {
    FIRST_GAME_TURNS = 40,
    EXPERIMENTS = 14,
    TURNS_AFTER_A_SAVE = 8,
};

typedef struct {
    const char *file, *old, *fresh;
} Edit;

/* Harmless, telling, deadly, restructuring and broken. */
static const Edit edits[] = {
    {"maps/oddity.json", "{", "// A comment.\n{"},
    {"maps/oddity.json", "\"speed\": 130", "\"speed\": 260"},
    {"maps/oddity.json", "{ \"type\": \"check\", \"that\": \"fresh\" },", ""},
    {"trees/wolf.json", "{", "/* A comment. */ {"},
    {"trees/ogre.json", "\"damage\": 8", "\"damage\": 900"},
    {"trees/dog.json", "\"children\": [",
     "\"children\": [{ \"type\": \"wander\", \"if\": \"turn % 3\" },"},
    {"trees/monkey.json", "\"steal\" }", "\"attack\" }"},
    {"trees/lib/fight.json", "\"attack\"", "\"face\""},
    {"trees/sentry.json", "\"root\"", "\"rot\""},
};

typedef struct {
    Game *game;
    BtRandom random;
    Rerun rerun;
} Session;

static int roll(Session *session, int bound)
{
    return bt_random_below(&session->random, bound);
}

static const char *original(const char *file)
{
    return read_file(text_of(RELEASE "%s", file));
}

static void take_in_edits(Game *game)
{
    for (int poll = 0; poll < 2; poll++)
        free(reloader_poll(&game->reloader, game->content));
    game_adopt_trees(game);
}

/* Also ends the values on trial, as an edit of their file does. */
static void undo_edits(Game *game)
{
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < game->content->opened.count; i++) {
            const char *path = game->content->opened.items[i];
            if (strncmp(path, scratch_path(""), strlen(scratch_path(""))) != 0)
                continue; // a shipped item
            write_file(path, text_of("%s%s", original(path + strlen(scratch_path(""))),
                                     pass == 0 ? " " : ""));
        }
        take_in_edits(game);
    }
}

static void play_at_random(Game *game, BtRandom *random, int turns)
{
    static const char *const moves[] = {"h",     "j",  "k",      "l",   "l",     "n",
                                        "u",     ".",  ".",      "g",   "tlllt", "f\n",
                                        "Oa\ta", "Of", "ifthjt", "igu", "G"};
    for (; turns > 0; turns--) {
        Input edit = {.kind = INPUT_SPAWN + bt_random_below(random, 40), .what = 1};
        edit.at.x = (int16_t)(1 + bt_random_below(random, 9));
        edit.at.y = (int16_t)(1 + bt_random_below(random, 5));
        if (edit.kind <= INPUT_NOISE)
            game_apply(game, edit);
        script_play_turn(&(Script){.keys = moves[bt_random_below(random, BT_COUNT(moves))]}, game);
    }
}

static void try_a_value(Session *session)
{
    const ContentStore *content = session->game->content;
    const int species = cast_find(game_world(session->game)->cast, KIND_CREATURE,
                                  roll(session, 2) ? "dog" : "wolf");
    Tunables tunables = find_tunables(content->latest.items[species], BT_NO_NODE);
    const int tunable = roll(session, tunables.count);
    free(tune_number(session->game, &tunables.items[tunable], roll(session, 2) * 2 - 1));
    tunables_release(&tunables);
}

/* None of these acts, so none may cost a recorded move. */
static void experiment(Session *session)
{
    Game *game = session->game;
    const Edit *edit = &edits[roll(session, BT_COUNT(edits))];
    switch (roll(session, 6)) {
    case 0:
    case 1:
        write_file(scratch_path(edit->file),
                   replaced(original(edit->file), edit->old, edit->fresh));
        take_in_edits(game);
        break;
    case 2:
        try_a_value(session);
        break;
    case 3:
        game_rerun(game, rerun_first_turn(game->timeline, &session->rerun), &session->rerun);
        break;
    default:
        timeline_seek(game->timeline, roll(session, timeline_last_turn(game->timeline) + 5));
        game_adopt_trees(game);
    }
}

static Session start_session(int seed)
{
    for (int i = 0; i < BT_COUNT(edits); i++)
        write_file(scratch_path(edits[i].file), original(edits[i].file));
    Session session = {scene_open(scratch_path("maps/oddments.json"), (uint64_t)seed),
                       {bt_mix((uint64_t)seed)}};
    play_at_random(session.game, &session.random, FIRST_GAME_TURNS);
    return session;
}

static int session_count(void)
{
    return getenv("SESSIONS") ? (int)strtol(getenv("SESSIONS"), NULL, 10) : 20;
}

static void undoing_the_edits_and_rerunning_gives_back_the_first_game(void **state)
{
    int cut_short = 0;
    for (int seed = 1; seed <= session_count(); seed++) {
        Session session = start_session(seed);
        Game *game = session.game;
        const char *first_game = keep(dump_world(game_world(game)));
        const char *first_log = scene_log(game);
        const int32_t last_turn = game_world(game)->turn;
        for (int i = 0; i < EXPERIMENTS; i++) {
            experiment(&session);
            cut_short += timeline_is_cut_short(game->timeline);
            assert_int_equal(timeline_last_turn(game->timeline), last_turn);
        }
        undo_edits(game);
        game_rerun(game, 0, &session.rerun);
        rerun_release(&session.rerun);
        timeline_seek(game->timeline, BT_LARGEST);
        assert_same_lines(text_of("seed %d", seed), first_game, keep(dump_world(game_world(game))));
        assert_same_lines(text_of("seed %d", seed), first_log, scene_log(game));
    }
    assert_true(cut_short > 0); // or the worst case was never met
}

/* Plays on, with a reload in the middle. */
static const char *future_of(Game *game, uint64_t seed)
{
    BtRandom random = {seed};
    game_apply(game, (Input){INPUT_NOISE, .at = {0, 0}}); // so that the latest trees are in force
    play_at_random(game, &random, TURNS_AFTER_A_SAVE / 2);
    for (int i = 0; i < BT_COUNT(edits); i++)
        reloader_load_again(&game->reloader, game->content, scratch_path(edits[i].file), NULL);
    play_at_random(game, &random, TURNS_AFTER_A_SAVE / 2);
    return keep(dump_world(game_world(game)));
}

static bool has_broken_file(const Game *game)
{
    return game->reloader.problems && bt_diagnostics_errors(game->reloader.problems) > 0;
}

static void a_save_at_any_point_goes_on_as_the_unsaved_game_does(void **state)
{
    for (int seed = 1; seed <= session_count(); seed++) {
        Session session = start_session(seed);
        for (int left = roll(&session, EXPERIMENTS); left > 0; left--) {
            experiment(&session);
            play_at_random(session.game, &session.random, roll(&session, 5) == 0);
        }
        rerun_release(&session.rerun);
        const char *save = scratch_path("save.json");
        assert_null(game_save(session.game, save));
        const char *unsaved = future_of(session.game, (uint64_t)seed);
        const bool was_broken = has_broken_file(session.game);
        Game *loaded = scene_open_with((GameOptions){.save_path = save, .tracing = TRACING_NEARBY});
        assert_same_lines(text_of("seed %d", seed), unsaved, future_of(loaded, (uint64_t)seed));
        assert_int_equal(has_broken_file(loaded), was_broken);
    }
}

/* The hash of the world at each position, which covers sandbox edits and reloads as well as turns.
 */
static const char *whole_past(Game *game)
{
    Timeline *timeline = game->timeline;
    const int in_view = timeline->position;
    BtText past = {0};
    for (int position = timeline->present; position >= 0; position -= 3) {
        timeline_seek_position(timeline, position);
        bt_text_format(&past, "%d %" PRIx64 " %d\n", timeline->position,
                       world_hash(timeline->world), timeline_messages_in_view(timeline));
    }
    timeline_seek_position(timeline, in_view);
    bt_text_format(&past, "in view: %d of %d", in_view, timeline->inputs.count);
    return keep(bt_text_take(&past));
}

static void take_a_random_step(Session *session)
{
    if (roll(session, 3) == 0)
        experiment(session);
    else
        play_at_random(session->game, &session->random, 1 + roll(session, 3));
}

/* Ends the session's game as the key Q does, or else as a kill does. A kill loses what came after
 * the last autosave, may come while a draft is being written, and may cut an update short. Returns
 * the past that must have been kept. */
static const char *quit_or_die(Session *session, const char **path)
{
    Game *game = session->game;
    const bool is_killed = roll(session, 3) > 0;
    assert_null(is_killed ? scene_autosave(game) : save_on_leaving(game));
    const char *past = whole_past(game);
    *path = text_of("%s", game_save_path(game));
    if (!is_killed)
        return past;
    const char *kept = read_file(*path);
    play_at_random(game, &session->random, roll(session, 3));
    assert_null(autosave_poll(game, INT32_MAX));
    const char *now = read_file(*path);
    const int added = (int)(strlen(now) - strlen(kept));
    write_file(*path,
               text_of("%.*s", (int)strlen(kept) + (added > 0 ? roll(session, added) : 0), now));
    return past;
}

static void a_game_that_is_quit_or_killed_and_continued_has_the_same_past(void **state)
{
    enum {
        LIVES = 4
    };
    for (int seed = 1; seed <= session_count(); seed++) {
        setenv("XDG_STATE_HOME", scratch_path(text_of("state-%d", seed)), 1);
        Session session = start_session(seed);
        for (int life = 0; life < LIVES; life++) {
            for (int steps = roll(&session, 6); steps > 0; steps--) {
                take_a_random_step(&session);
                if (roll(&session, 2))
                    assert_null(scene_autosave(session.game));
            }
            game_apply(session.game, (Input){INPUT_NOISE, .at = {0, 0}});
            take_a_random_step(&session);
            const char *path = NULL;
            const char *past = quit_or_die(&session, &path);
            rerun_release(&session.rerun);
            session.game = scene_open_with((GameOptions){.save_path = path,
                                                         .tracing = TRACING_NEARBY,
                                                         .history_budget = 1 << 24,
                                                         .keeps_log = true});
            assert_null(session.game->load_caveat.chars);
            assert_same_lines(text_of("seed %d, life %d", seed, life), past,
                              whole_past(session.game));
        }
    }
}

static int copy_release(void **state)
{
    return RUN_OTHER("cp", "-R", RELEASE "trees", RELEASE "maps", scratch_path("")).status;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undoing_the_edits_and_rerunning_gives_back_the_first_game),
        cmocka_unit_test(a_save_at_any_point_goes_on_as_the_unsaved_game_does),
        cmocka_unit_test(a_game_that_is_quit_or_killed_and_continued_has_the_same_past),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, copy_release, clean_up);
}
