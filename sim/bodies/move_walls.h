// Moves a body's wall particles through the step, ahead of the body itself, so that the drift sees them
// halfway.
#include "sim/particles/arguments.h"

BEGIN_PASS(move_walls)

#include "sim/bodies/stances.h"

FN void run(uint item) {
    if (!is_stepping(fields.tally)) return;
    uint wall = sizes.first_moving_wall + item;
    Seat seat = seat_of(wall);
    real3 start = seat.stance.centre + seat.arm;
    real3 way = fields.clock.at[0].step * velocity_at(seat.stance, seat.arm);
    fields.kicked.at[wall] = real4(seat.velocity, w_of(fields.kicked.at[wall]));
    fields.midpoint.at[wall] = real4(start + R(0.5) * way, w_of(fields.midpoint.at[wall]));
    fields.position.at[wall] = real4(start + way, w_of(fields.position.at[wall]));
}

END_PASS
