// Adds up the force and the torque on one share of a body's walls. It clears them, since a dry wall gets
// none.

PASS(sum_loads)
ITEMS(sizes.bodies* sizes.load_shares)

FN void run(uint item) {
    if (!is_stepping()) return;
    uint body = item / sizes.load_shares;
    RigidRange range = bodies.ranges.at[body];
    real4 orientation = bodies.states.at[body].orientation;
    real3 force = real3(R(0.0));
    real3 torque = real3(R(0.0));
    for (uint wall = range.first_wall + item % sizes.load_shares; wall < range.end_wall;
         wall += sizes.load_shares) {
        uint place = wall - sizes.first_body_wall;
        real3 part = real3(bodies.wall_loads.at[place]);
        force += part;
        torque += cross(turned(orientation, bodies.walls.at[place].arm), part);
        bodies.wall_loads.at[place] = real4(R(0.0));
    }
    bodies.load_shares.at[2U * item] = real4(force, R(0.0));
    bodies.load_shares.at[2U * item + 1U] = real4(torque, R(0.0));
}
