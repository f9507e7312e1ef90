// Adds the levels' correction to Jacobi's.
#include "sim/linalg/multigrid/levels.h"
#include "sim/particles/arguments.h"

BEGIN_PASS(correct_rows)

FN void run(uint row) {
    if (!is_preconditioning(stage_of(fields.tally)) || row >= fields.tally.at[0].particles) return;
    // The cell that it was sorted into, as on the way up, or the preconditioner would not be symmetric.
    int3 cell = cell_of(constants.grid,
                        real3(fields.search_x.at[row], fields.search_y.at[row], fields.search_z.at[row]));
    fields.operand.at[row] +=
        interpolated(fields.node_rises, finest_level(constants.grid), cell / block_width, way_across(cell));
}

END_PASS
