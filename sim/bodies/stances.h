// A pass includes this among its functions.

FN Stance stance_now(uint body) {
    return stance_of(fields.bodies, fields.body_plans, body, constants.period);
}

// A step's length is known before its solves, if it has any, and else as it is taken.
FN bool is_aiming() {
    return sizes.rows != 0U ? stage_of(fields.tally) == solve_assembling : is_stepping(fields.tally);
}

// A wall particle of a body.
struct Seat {
    uint body;
    Stance stance;
    real3 arm;
    real3 velocity;  // with the surface's sliding
};

FN Seat seat_of(uint wall) {
    real4 drawn = fields.wall_seats.at[wall - sizes.first_body_wall];
    Seat seat;
    seat.body = uint(drawn.w);
    seat.stance = stance_now(seat.body);
    seat.arm = turned(seat.stance.orientation, real3(drawn));
    seat.velocity =
        velocity_at(seat.stance, seat.arm) +
        turned(seat.stance.orientation, real3(fields.wall_slides.at[wall - sizes.first_body_wall]));
    return seat;
}
