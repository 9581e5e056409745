#include "game/shell/cli.h"

#include <locale.h>

int main(int argc, char **argv)
{
    // Not LC_ALL, under which 0.25 could be read as 0.
    setlocale(LC_CTYPE, "");
    return (int)cli_main(argc, argv);
}
