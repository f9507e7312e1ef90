// Keeps where the bodies stood when the lists were built, so that a checkpoint needs no lists.

PASS(record_bodies)
ITEMS(sizes.bodies)

FN void run(uint body) {
    if (is_rebuilding()) bodies.listed_states.at[body] = bodies.states.at[body];
}
