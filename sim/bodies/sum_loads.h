// Adds up the force and the torque on one share of a body's walls. It clears them, since a dry wall gets
// none.

PASS(sum_loads)
ITEMS(sizes.bodies* sizes.load_shares)

FN void run(uint item) {
    if (!is_stepping()) return;
    uint body = item / sizes.load_shares;
    RigidRange range = bodies.ranges.at[body];
    real4 orientation = bodies.states.at[body].orientation;
    // Each with its drag, in the last place.
    real4 force = real4(R(0.0));
    real4 torque = real4(R(0.0));
    for (uint wall = range.first_wall + item % sizes.load_shares; wall < range.end_wall;
         wall += sizes.load_shares) {
        uint place = wall - sizes.first_body_wall;
        WallLoad load = bodies.wall_loads.at[place];
        real3 arm = turned(orientation, bodies.walls.at[place].arm);
        force += real4(load.force, load.drag);
        torque += real4(cross(arm, load.force), dot(arm, arm) * load.drag);
        bodies.wall_loads.at[place] = WallLoad(real3(R(0.0)), R(0.0));
    }
    bodies.load_shares.at[2U * item] = WallLoad(real3(force), force[3]);
    bodies.load_shares.at[2U * item + 1U] = WallLoad(real3(torque), torque[3]);
}
