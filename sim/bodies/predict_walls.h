// Gives the moving walls the velocity and the acceleration that their pressure depends on.

PASS(predict_walls)
ITEMS(sizes.walls.end - sizes.first_moving_wall)
WRITES(velocity wall_motion)

#include "sim/bodies/body_walls.h"

FN void run(uint item) {
    if (!is_predicting()) return;
    uint wall = sizes.first_moving_wall + item;
    PlacedWall placed = place_wall(wall);
    fields.velocity.at[wall] = real4(placed.velocity, R(0.0));

    // Driven bodies only: a floating one's acceleration would feed back a step late (the added-mass
    // instability).
    real3 acceleration = real3(R(0.0));
    if (placed.body < sizes.first_floating_body) {
        acceleration = real3(bodies.states.at[placed.body].acceleration) +
                       cross(real3(bodies.states.at[placed.body].spin_rate), placed.arm) +
                       cross(placed.frame.spin, cross(placed.frame.spin, placed.arm));
    }
    fields.wall_motion.at[wall] = WallMotion(acceleration, bodies.plans.at[placed.body].mobility);
}
