// Starts the means on the bodies' elements afresh.

PASS(clear_stresses)
ITEMS(sizes.walls - sizes.first_body_wall)

FN void run(uint wall) {
    bodies.wall_stresses.at[wall] = real4(R(0.0));
}
