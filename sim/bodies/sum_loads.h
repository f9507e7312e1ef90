// Adds up the force and the torque on a few of a body's elements. It clears them, since a dry one gets none.

PASS(sum_loads)
ITEMS(sizes.load_shares)

FN void run(uint share) {
    if (!is_stepping()) return;
    uint begin = bodies.share_starts.at[share];
    uint end = bodies.share_starts.at[share + 1U];
    real4 orientation = bodies.states.at[uint(bodies.walls.at[begin].body)].orientation;
    // Each with its drag, in the last place.
    real4 force = real4(R(0.0));
    real4 torque = real4(R(0.0));
    for (uint wall = begin; wall < end; ++wall) {
        WallLoad load = bodies.wall_loads.at[wall];
        real3 arm = turned(orientation, bodies.walls.at[wall].arm);
        force += real4(load.force, load.drag);
        torque += real4(cross(arm, load.force), dot(arm, arm) * load.drag);
    }
    for (uint wall = begin; wall < end; ++wall) bodies.wall_loads.at[wall] = WallLoad(real3(R(0.0)), R(0.0));
    bodies.load_shares.at[2U * share] = force;
    bodies.load_shares.at[2U * share + 1U] = torque;
}
