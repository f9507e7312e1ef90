// Each further restriction, to the next coarser level.
#include "sim/linalg/multigrid/levels.h"

PASS(restrict_level)
PARAMETERS(real finer_level;)
VARIANTS(periodic)

FN real hat_at(Level level, int3 node, int3 cell) {
    Span span = span_of(level, cell);
    return is_among(int3(2), node - span.below) ? hat_of(node - span.below, span.way) : R(0.0);
}

FN void run(uint node) {
    if (!is_preconditioning(solve_stage())) return;
    Level finer = finest_level(constants.grid, has(feature_periodic) ? constants.period : real4(R(0.0)));
    for (uint left = uint(parameters().finer_level); left > 0U; --left) finer = coarser(finer);
    Level level = coarser(finer);
    int3 place = place_in(level.nodes, node);
    // The outer two hats of a periodic axis reach to its ends.
    int3 from = -1 - sign(level.end);
    int3 reach = max(
        int3(1), sign(level.end) * int3(greaterThan(place, level.nodes - 3)) * (finer.nodes - 1 - 2 * place));
    real4 sum = real4(R(0.0));
    for (int z = from.z; z <= reach.z; ++z) {
        for (int y = from.y; y <= reach.y; ++y) {
            for (int x = from.x; x <= reach.x; ++x) {
                int3 other = 2 * place + int3(x, y, z);
                if (!is_among(finer.nodes, other)) continue;
                sum += hat_at(level, place, cell_at(finer, other)) *
                       solver.node_sums.at[finer.first + index_in(finer.nodes, other)];
            }
        }
    }
    solver.node_sums.at[level.first + node] = sum;
    solver.node_corrections.at[level.first + node] = correction_of(sum, level, constants.dimensions);
}
