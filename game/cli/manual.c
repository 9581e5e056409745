/* The man page and bash's completion, from the tables of commands and options. */
#include "game/cli/commands.h"

static void print_roff(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    for (; *text; text++) {
        if (*text == '-')
            fputs("\\-", stdout);
        else if (*text == '\'')
            fputs("\\(aq", stdout);
        else
            putchar(*text);
    }
    fputs(after, stdout);
}

static void print_man_command(const CliCommand *command)
{
    print_roff(".TP\n\\fB", command->name, "\\fR ");
    print_roff("", command->usage, "\n");
    print_roff("", command->summary, "\n");
    if (!command->options)
        return;
    puts(".br\nOptions:");
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if (command->options & WITH(option))
            print_roff("\\%\\-\\-", option_info[option].name, "\n");
    }
}

static const char man_head[] =
    ".TH BESTIARY 1 " BESTIARY_RELEASE_DATE " \"Bestiary " BESTIARY_VERSION "\"\n"
    ".ad l\n"
    ".SH NAME\n"
    "bestiary \\- a roguelike sandbox for seeing, understanding and changing game AI\n"
    ".SH SYNOPSIS\n"
    "\\fBbestiary\\fR [\\fICOMMAND\\fR [\\fIOPTION\\fR]... [\\fIFILE\\fR]...]\n"
    ".SH DESCRIPTION\n"
    "Monsters, pets and townsfolk act by behavior trees written in JSON.\n"
    "Point at any creature, get the true reason for what it did, change its tree, and replay the "
    "same moment.\n"
    ".PP\n"
    "With no command, it goes on with the course of lessons.\n"
    "In the game, \\fBm\\fR opens the menu and \\fB?\\fR lists the keys.\n"
    ".SH COMMANDS";

static const char man_foot[] =
    ".SH EXIT STATUS\n"
    "0; 1 for bad input or a failed test; 2 for a wrong call.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.BR VISUAL \", \" EDITOR\nThe editor that \\fBe\\fR opens.\n"
    ".TP\n.B NO_COLOR\nIf it is not empty, the game uses no colour.\n"
    ".SH FILES\n"
    ".TP\n.I $XDG_DATA_HOME/bestiary/edited\n"
    "Your copies of the installed creatures, made when you first edit one; by default in "
    "~/.local/share.\n"
    "The installed maps use them in place of the installed ones, until you delete the folder.\n"
    ".TP\n.I $XDG_DATA_HOME/bestiary/lessons\nThe copies that each lesson edits.\n"
    ".TP\n.I $XDG_STATE_HOME/bestiary\nSaved games; by default in ~/.local/state.\n"
    ".SH SEE ALSO\n"
    "The manual is in share/doc/bestiary, under the prefix where this was installed; start with "
    "tutorial.md.";

void print_man_page(const CliCommand *const *commands)
{
    puts(man_head);
    for (const CliCommand *const *command = commands; *command; command++)
        print_man_command(*command);
    puts(".SH OPTIONS");
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const OptionInfo *info = &option_info[option];
        print_roff(".TP\n\\fB\\-\\-", info->name, "\\fR");
        print_roff(info->value ? " " : "", info->value ? info->value : "", "\n");
        print_roff("", info->help, "\n");
    }
    puts(man_foot);
}

/* Prints the bash code that completes option values. With no match, bash offers file names. */
static void print_option_values(void)
{
    // Bash splits --format=dot into three words.
    puts("    local option=${COMP_WORDS[COMP_CWORD-1]}\n"
         "    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD-2]}\n"
         "    [[ $typed == = ]] && typed=\n"
         "    case $option in");
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const OptionInfo *info = &option_info[option];
        if (!info->value)
            continue;
        printf("    --%s) ", info->name);
        if (info->choices)
            printf("COMPREPLY=($(compgen -W '%s' -- \"$typed\")); ", info->choices);
        puts("return ;;");
    }
    puts("    esac");
}

static void print_command_words(const CliCommand *command)
{
    printf("    %s) options='--help", command->name);
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if (command->options & WITH(option))
            printf(" --%s", option_info[option].name);
    }
    fputs("' words='", stdout);
    if (command->print_operands)
        command->print_operands();
    puts("' ;;");
}

void print_bash_completion(const CliCommand *const *commands)
{
    puts("_bestiary() {\n    local typed=${COMP_WORDS[COMP_CWORD]} options= words=\n    "
         "COMPREPLY=()");
    print_option_values();
    puts("    case ${COMP_WORDS[1]} in");
    for (const CliCommand *const *command = commands; *command; command++)
        print_command_words(*command);
    fputs("    esac\n    if ((COMP_CWORD == 1)); then\n        options='--help --version' words='",
          stdout);
    for (const CliCommand *const *command = commands; *command; command++)
        printf("%s ", (*command)->name);
    puts("'\n    fi\n"
         "    [[ $typed == -* ]] && words=$options\n"
         "    COMPREPLY=($(compgen -W \"$words\" -- \"$typed\"))\n"
         "}\n"
         "complete -o default -F _bestiary bestiary");
}
