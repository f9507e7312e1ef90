// Include after PASS, since these use its arguments.

// A step's length is known before its solves, if it has any, and else as it is taken.
FN bool is_predicting() {
    return has(feature_solve) ? solve_stage() == solve_assembling : is_stepping();
}

// A wall particle of a body, as it stands now.
struct PlacedWall {
    uint body;
    BodyFrame frame;
    real3 arm;
    real3 velocity;  // with the surface's sliding
};

FN PlacedWall place_wall(uint wall) {
    BodyWall drawn = bodies.walls.at[wall - sizes.first_body_wall];
    PlacedWall placed;
    placed.body = uint(drawn.body);
    placed.frame = frame_of(bodies.states, bodies.plans, placed.body, constants.period);
    placed.arm = turned(placed.frame.orientation, drawn.arm);
    placed.velocity = velocity_at(placed.frame, placed.arm) + turned(placed.frame.orientation, drawn.slide);
    return placed;
}
