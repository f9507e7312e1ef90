// Gives the elements of the moving bodies the place and the motion that those have now.

PASS(place_walls)
ITEMS(sizes.walls - sizes.first_moving_wall)
WRITES(wall_place wall_face wall_slide wall_yield)

#include "sim/bodies/body_walls.h"

FN void run(uint item) {
    uint wall = sizes.first_moving_wall + item;
    PlacedWall placed = place_wall(wall);
    fields.wall_place.at[wall].position = placed.frame.centre + placed.arm;
    fields.wall_face.at[wall].normal = placed.normal;
    fields.wall_slide.at[wall].velocity = placed.velocity;
    real3 acceleration = cross(placed.frame.spin, cross(placed.frame.spin, placed.arm));
    // Driven bodies only: a floating one's acceleration would feed back a step late (the added-mass
    // instability).
    if (placed.body < sizes.first_floating_body) {
        acceleration += real3(bodies.states.at[placed.body].acceleration) +
                        cross(real3(bodies.states.at[placed.body].spin_rate), placed.arm);
    }
    fields.wall_yield.at[wall] = Yield(acceleration, bodies.plans.at[placed.body].mobility);
}
