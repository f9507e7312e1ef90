// Sets one word of one cell of the solids' index, until the next rebuild.

PASS(index_solids)
ITEMS((sizes.index_cells * sizes.index_words))

FN void run(uint item) {
    if (!is_rebuilding()) return;
    Grid grid = constants.solid_grid;
    real3 cell = real3(place_in(int3(real3(grid.cells)), item / sizes.index_words));
    real3 centre = real3(grid.low) + (cell + R(0.5)) * grid.cell_size;
    real3 half_sides = real3(R(0.5) * grid.cell_size + grid.cutoff + constants.body_travel);
    // The outermost cells also hold all that lies beyond them.
    real3 is_last = R(1.0) - sign(real3(grid.cells) - R(1.0) - cell);
    real3 is_first = R(1.0) - sign(cell);
    real3 is_open = R(1.0) - sign(real3(constants.period));
    uint first = item % sizes.index_words * 32U;
    uint bits = 0U;
    NO_UNROLL
    for (uint entry = first; entry < min(first + 32U, sizes.barriers + sizes.bodies); ++entry) {
        real3 way = real3(shapes.bounds.at[2U * entry]) - centre;
        real3 beyond = is_open * (is_last * max(way, real3(R(0.0))) + is_first * min(way, real3(R(0.0))));
        bits |= uint(gap_to(solid_index(), entry, centre + beyond, half_sides) <= R(0.0)) << (entry - first);
    }
    shapes.index_bits.at[item] = bits;
}
