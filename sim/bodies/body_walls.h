// Include after PASS, since these use its arguments.

// An element of a body, as it stands now.
struct PlacedWall {
    uint body;
    BodyFrame frame;
    real3 arm;
    real3 normal;
    real3 velocity;  // with the surface's sliding
};

FN PlacedWall place_wall(uint wall) {
    BodyWall drawn = bodies.walls.at[wall - sizes.first_body_wall];
    PlacedWall placed;
    placed.body = uint(drawn.body);
    placed.frame = frame_of(bodies.states, bodies.plans, placed.body, constants.period);
    placed.arm = turned(placed.frame.orientation, drawn.arm);
    placed.normal = turned(placed.frame.orientation, drawn.normal);
    placed.velocity = velocity_at(placed.frame, placed.arm) + turned(placed.frame.orientation, drawn.slide);
    return placed;
}
