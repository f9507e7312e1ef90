// Keeps where the moving bodies stood when the lists were built, so that a checkpoint needs no lists.

PASS(record_bodies)
ITEMS(max(sizes.bodies, sizes.walls.end - sizes.first_moving_wall))
READS(state)

FN void run(uint item) {
    if (!is_rebuilding()) return;
    if (item < sizes.bodies) bodies.listed_states.at[item] = bodies.states.at[item];
    uint wall = sizes.first_moving_wall + item;
    if (wall < sizes.walls.end) bodies.listed_walls.at[item] = fields.state.at[wall];
}
