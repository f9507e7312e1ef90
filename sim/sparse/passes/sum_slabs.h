// The first step up the aggregates.
#include "sim/arguments.h"
#include "sim/sparse/aggregates.h"

BEGIN_PASS(sum_slabs)

FN void run(uint slab) {
    if (!is_preconditioning(stage_of(fields.tally))) return;
    int3 cells = int3(constants.grid.cells);
    int3 first = place_in(slabs_in(constants.grid), slab) * int3(block_width, block_width, 1);
    if (first.x >= cells.x || first.z >= cells.z) return;

    Stretch rows[block_width];
    uint longest = 0U;
    UNROLL
    for (int y = 0; y < block_width; ++y) {
        Stretch along;
        along.begin = cell_index(constants.grid, int3(first.x, min(first.y + y, cells.y - 1), first.z));
        along.end = along.begin + uint(first.y + y < cells.y ? min(block_width, cells.x - first.x) : 0);
        rows[y] = particles_in(fields.fluid_start, along);
        longest = max(longest, rows[y].end - rows[y].begin);
    }
    real4 sum = real4(R(0.0));
    for (uint done = 0U; done < longest; ++done) {
        UNROLL
        for (int y = 0; y < block_width; ++y) {
            uint row = rows[y].begin + done;
            if (row >= rows[y].end) continue;
            real row_sum = fields.row_sum.at[row];
            real couplings = sizes.rich != 0U ? R(1.0) / fields.inverse_diagonal.at[row] - row_sum : R(1.0);
            sum += real4(fields.residual.at[row], row_sum, couplings, R(0.0));
        }
    }
    fields.slab_sums.at[slab] = sum;
}

END_PASS
