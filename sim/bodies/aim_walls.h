// Gives the moving walls the velocity and the acceleration that their pressure depends on.
#include "sim/particles/arguments.h"

BEGIN_PASS(aim_walls)

#include "sim/bodies/stances.h"

FN void run(uint item) {
    if (!is_aiming()) return;
    uint wall = sizes.first_moving_wall + item;
    Seat seat = seat_of(wall);
    fields.velocity.at[wall] = real4(seat.velocity, R(0.0));

    // A light body would feed its own acceleration back to itself, a step late and larger.
    real3 acceleration = real3(R(0.0));
    if (seat.body < sizes.first_floating_body) {
        acceleration = real3(fields.bodies.at[seat.body].acceleration) +
                       cross(real3(fields.bodies.at[seat.body].spin_rate), seat.arm) +
                       cross(seat.stance.spin, cross(seat.stance.spin, seat.arm));
    }
    fields.acceleration.at[wall] = real4(acceleration, w_of(fields.body_plans.at[seat.body].free_turns));
}

END_PASS
