// Sets one word of one cell of the solids' index. The outermost cells reach out without end.

PASS(index_solids)
ITEMS((sizes.index_cells * sizes.index_words))

FN void run(uint item) {
    if (!is_rebuilding()) return;
    Grid grid = constants.solid_grid;
    real3 cell = real3(place_in(int3(real3(grid.cells)), item / sizes.index_words));
    real3 low = real3(grid.low) + cell * grid.cell_size - grid.cutoff - R(1.0e20) * (R(1.0) - sign(cell));
    real3 high = real3(grid.low) + (cell + R(1.0)) * grid.cell_size + grid.cutoff +
                 R(1.0e20) * (R(1.0) - sign(real3(grid.cells) - R(1.0) - cell));
    uint first = item % sizes.index_words * 32U;
    uint bits = 0U;
    NO_UNROLL
    for (uint entry = first; entry < min(first + 32U, sizes.barriers + sizes.bodies); ++entry) {
        real3 gap =
            max(real3(shapes.bounds.at[2U * entry]) - high, low - real3(shapes.bounds.at[2U * entry + 1U]));
        bits |= uint(max(gap.x, max(gap.y, gap.z)) <= R(0.0)) << (entry - first);
    }
    shapes.index_bits.at[item] = bits;
}
