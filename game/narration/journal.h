/* The game's message log, and the milestones from which its recap is made. */
#ifndef GAME_NARRATION_JOURNAL_H
#define GAME_NARRATION_JOURNAL_H

#include "game/narration/narrate.h"
#include "game/sim/world/world.h"

typedef enum {
    MILESTONE_NONE,       // an ordinary log message
    MILESTONE_ARRIVED,    // `who` is the level's index, and the text is its name
    MILESTONE_MET,        // an enemy came into view for the first time; the text is its name
    MILESTONE_NOTICED,    // a creature first perceived the player or a pet
    MILESTONE_TURNED,     // a creature first hurt another that is not on the player's side
    MILESTONE_CLOSE_CALL, // the player's health fell low
    MILESTONE_PRIZE,      // the player picked up the quest item
} Milestone;

/* The names used in saves; ends with NULL. */
extern const char *const milestone_names[];

typedef struct {
    int position; // the index of the input that produced this message
    int32_t turn;
    Tone tone;
    char *text;
    Milestone milestone;
    int32_t who; // the number of the actor that a milestone is about
} Message;

typedef BT_LIST(Message) Messages;

/* Zero-initialize it. */
typedef struct {
    Messages log;
    Messages milestones;
    int position; // the index of the input that is being played
} Journal;

/* Adds `line` to the log as a sentence, and takes ownership of it. */
void journal_say(Journal *journal, const World *world, Tone tone, BtText *line);
/* Takes ownership of `text`. */
void journal_mark(Journal *journal, const World *world, Milestone milestone, int32_t who,
                  char *text);
bool journal_has(const Journal *journal, Milestone milestone, int32_t who);
/* Adds any log message and any milestone that the event produces. */
void journal_note(Journal *journal, const World *world, const Event *event);

/* How many messages came before that input position. */
int messages_before(const Messages *messages, int position);
/* Drops all messages and milestones from that input position on. */
void journal_cut(Journal *journal, int position);
void journal_release(Journal *journal);

/* --- Log messages that come from comparing the state before and after a turn, not from events. */

/* The player's level and cell, and the creatures in view, before a turn. */
typedef struct {
    int32_t level;
    Cell at;
    BT_LIST(ActorId) in_view;
} Lookout;

Lookout lookout_before(const World *world);
/* Logs a new level, a pet left behind, newly visible creatures and items underfoot. Releases
 * `before`. */
void lookout_after(Lookout *before, const World *world, Journal *journal);

/* The level's title, or a default such as "Level 3". Caller frees. */
char *level_name(const World *world, int level);

/* Summarizes the game in up to three lines: the player's route, the enemies that never noticed the
 * player, and the creatures that fought each other. Caller frees. */
char *recap_text(const World *world, const Journal *journal, int position);
/* Fills `moments` with the most notable milestones after `first_turn`, oldest first. Returns how
 * many it stored. */
int recap_moments(const Journal *journal, int position, int32_t first_turn, const Message **moments,
                  int room);

#endif
