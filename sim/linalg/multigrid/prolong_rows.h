// Adds the levels' correction to Jacobi's.
#include "sim/linalg/multigrid/levels.h"

PASS(prolong_rows)
ITEMS(sizes.places)
READS(listed_x listed_y listed_z)
WRITES(operand)

FN void run(uint row) {
    if (!is_preconditioning(solve_stage()) || !is_live(row)) return;
    // The cell that it was sorted into, as in the restriction, or the preconditioner would not be symmetric.
    int3 cell = cell_of(constants.grid,
                        real3(fields.listed_x.at[row], fields.listed_y.at[row], fields.listed_z.at[row]));
    fields.operand.at[row] +=
        interpolated(solver.node_corrections, finest_level(constants.grid, constants.period),
                     cell / block_width, way_across(cell));
}
