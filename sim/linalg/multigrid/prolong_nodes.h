// Prolongation: gives each of the finest nodes its correction, and those of all coarser levels.
#include "sim/linalg/multigrid/levels.h"

PASS(prolong_nodes)

FN void run(uint node) {
    if (!is_preconditioning(solve_stage())) return;
    real4 sum = load_whole(solver.node_sums, node);
    Level level = finest_level(constants.grid, constants.period);
    int3 cell = block_width * place_in(level.nodes, node);
    real correction = correction_of(sum, level, constants.dimensions);
    while (sum.y != R(0.0) && !is_coarsest(level)) {
        level = coarser(level);
        Span span = span_of(level, cell);
        correction += interpolated(solver.node_corrections, level, span.below, span.way);
    }
    solver.node_corrections.at[node] = correction;
}
