// The way down: adds the rises of all coarser levels to each of the finest nodes.
#include "sim/linalg/multigrid/levels.h"
#include "sim/particles/arguments.h"

BEGIN_PASS(correct_nodes)

FN void run(uint node) {
    if (!is_preconditioning(stage_of(fields.tally))) return;
    real4 sum = load_whole(fields.node_sums, node);
    if (sum.y == R(0.0)) return;
    Level level = finest_level(constants.grid);
    int3 cell = block_width * place_in(level.nodes, node);
    real rise = fields.node_rises.at[node];
    while (!is_coarsest(level)) {
        level = coarser(level);
        int3 below = cell / level.width;
        rise += interpolated(fields.node_rises, level, below,
                             real3(cell - below * level.width) / real(level.width));
    }
    fields.node_rises.at[node] = rise;
}

END_PASS
