/* Stands in for libtcod where it is not installed. */
#include "tests/bench/grid.h"

const Contender peer = {0};
