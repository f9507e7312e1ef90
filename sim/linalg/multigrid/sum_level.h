// Each further step up the levels. The job is the number of the level that it starts from.
#include "sim/linalg/multigrid/levels.h"
#include "sim/particles/arguments.h"

BEGIN_PASS(sum_level)

FN void run(uint node) {
    if (!is_preconditioning(stage_of(fields.tally))) return;
    Level finer = finest_level(constants.grid);
    for (uint left = job_from(UintArray); left > 0U; --left) finer = coarser(finer);
    Level level = coarser(finer);
    int3 middle = 2 * place_in(level.nodes, node);
    real4 sum = real4(R(0.0));
    UNROLL
    for (int z = -1; z <= 1; ++z) {
        if (uint(middle.z + z) >= uint(finer.nodes.z)) continue;
        UNROLL
        for (int part = 0; part < 9; ++part) {
            int3 offset = int3(part % 3 - 1, part / 3 - 1, z);
            if (!is_among(finer.nodes, middle + offset)) continue;
            sum += hat_of(int3(0), R(0.5) * real3(offset * offset)) *
                   fields.node_sums.at[finer.first + index_in(finer.nodes, middle + offset)];
        }
    }
    fields.node_sums.at[level.first + node] = sum;
    fields.node_rises.at[level.first + node] = rise_of(sum, level, constants.dimensions);
}

END_PASS
