// Adds its block's correction to Jacobi's.
#include "sim/arguments.h"
#include "sim/sparse/aggregates.h"

BEGIN_PASS(correct_rows)

FN void run(uint row) {
    if (!is_preconditioning(stage_of(fields.tally)) || row >= fields.tally.at[0].particles) return;
    int3 place = cell_of(constants.grid, real3(fields.position.at[row])) / block_width;
    fields.operand.at[row] += fields.block_correction.at[index_in(blocks_in(constants.grid), place)];
}

END_PASS
