// Prolongation: adds the corrections of all coarser levels to each of the finest nodes.
#include "sim/linalg/multigrid/levels.h"

PASS(prolong_nodes)

FN void run(uint node) {
    if (!is_preconditioning(solve_stage())) return;
    real4 sum = load_whole(solver.node_sums, node);
    if (sum.y == R(0.0)) return;
    Level level = finest_level(constants.grid, constants.period);
    int3 cell = block_width * place_in(level.nodes, node);
    real correction = solver.node_corrections.at[node];
    while (!is_coarsest(level)) {
        level = coarser(level);
        Span span = span_of(level, cell);
        correction += interpolated(solver.node_corrections, level, span.below, span.way);
    }
    solver.node_corrections.at[node] = correction;
}
