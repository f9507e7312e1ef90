// Forgets which elements were wet, before hide_pairs finds out again.

PASS(dry_walls)
ITEMS(sizes.walls)
WRITES(wall_is_wet)

FN void run(uint element) {
    if (is_rebuilding()) fields.wall_is_wet.at[element] = R(0.0);
}
