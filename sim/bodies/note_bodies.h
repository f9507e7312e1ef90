// Keeps where the moving bodies stood when the lists were built, so that a checkpoint needs no lists.
#include "sim/particles/arguments.h"

BEGIN_PASS(note_bodies)

FN void run(uint item) {
    if (!is_rebuilding(fields.tally)) return;
    if (item < sizes.bodies) fields.listed_bodies.at[item] = fields.bodies.at[item];
    uint wall = sizes.first_moving_wall + item;
    if (wall < sizes.end_wall) fields.listed_walls.at[item] = fields.position.at[wall];
}

END_PASS
