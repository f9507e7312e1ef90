// Moves a body's wall particles through the step, ahead of the body itself, so that the drift sees them
// halfway.

PASS(move_walls)
ITEMS(sizes.walls.end - sizes.first_moving_wall)
WRITES(state kicked midpoint)

#include "sim/bodies/body_walls.h"

FN void run(uint item) {
    if (!is_stepping()) return;
    uint wall = sizes.first_moving_wall + item;
    PlacedWall placed = place_wall(wall);
    real3 start = placed.frame.centre + placed.arm;
    real3 way = time_step() * velocity_at(placed.frame, placed.arm);
    fields.kicked.at[wall].velocity = placed.velocity;
    fields.midpoint.at[wall].position = start + R(0.5) * way;
    fields.state.at[wall].position = start + way;
}
