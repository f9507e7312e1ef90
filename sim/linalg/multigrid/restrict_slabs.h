// The first restriction: what a slab gives to each of its four corners.
#include "sim/linalg/multigrid/levels.h"

PASS(restrict_slabs)
READS(listed_x residual row_sum inverse_diagonal)
VARIANTS(heterogeneous)

FN real4 terms_of(uint row) {
    real row_sum = fields.row_sum.at[row];
    real couplings = has(feature_heterogeneous) ? R(1.0) / fields.inverse_diagonal.at[row] - row_sum : R(1.0);
    return real4(fields.residual.at[row], row_sum, couplings, R(0.0));
}

FN void run(uint slab) {
    if (!is_preconditioning(solve_stage())) return;
    int3 cells = int3(constants.grid.cells);
    int3 first = place_in(slabs_in(constants.grid), slab) * int3(block_width, block_width, 1);

    Stretch rows[block_width];
    uint longest = 0U;
    real4 corners[4];
    UNROLL
    for (int y = 0; y < block_width; ++y) {
        Stretch along;
        along.begin = cell_index(constants.grid, int3(first.x, min(first.y + y, cells.y - 1), first.z));
        along.end = along.begin + uint(first.y + y < cells.y ? min(block_width, cells.x - first.x) : 0);
        rows[y] = particles_in(search.fluid_start, 0U, along);
        longest = max(longest, rows[y].end - rows[y].begin);
    }
    UNROLL
    for (uint corner = 0U; corner < 4U; ++corner) corners[corner] = real4(R(0.0));
    for (uint done = 0U; done < longest; ++done) {
        UNROLL
        for (int y = 0; y < block_width; ++y) {
            // With no branch, the loads are under way together.
            bool is_left = rows[y].begin + done < rows[y].end;
            uint row = is_left ? rows[y].begin + done : 0U;
            real3 way = way_across(int3(cell_of(constants.grid, real3(fields.listed_x.at[row])).x, y, 0));
            way.z = R(0.0);
            real4 terms = real(is_left) * terms_of(row);
            UNROLL
            for (uint corner = 0U; corner < 4U; ++corner)
                corners[corner] += hat_of(place_in(int3(2), corner), way) * terms;
        }
    }
    UNROLL
    for (uint corner = 0U; corner < 4U; ++corner) solver.slab_sums.at[4U * slab + corner] = corners[corner];
}
