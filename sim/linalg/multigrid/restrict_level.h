// Each further restriction, to the next coarser level.
#include "sim/linalg/multigrid/levels.h"

PASS(restrict_level)
PARAMETERS(real finer_level;)

FN void run(uint node) {
    if (!is_preconditioning(solve_stage())) return;
    Level finer = finest_level(constants.grid);
    for (uint left = uint(parameters().finer_level); left > 0U; --left) finer = coarser(finer);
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
                   solver.node_sums.at[finer.first + index_in(finer.nodes, middle + offset)];
        }
    }
    solver.node_sums.at[level.first + node] = sum;
    solver.node_corrections.at[level.first + node] = correction_of(sum, level, constants.dimensions);
}
