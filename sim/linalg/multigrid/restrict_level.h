// Each further restriction, to the next coarser level.
#include "sim/linalg/multigrid/levels.h"

PASS(restrict_level)
PARAMETERS(real finer_level;)
VARIANTS(periodic)

// A hat is the product of one for each axis. These are a node's, at a finer node; 0 past the last of those.
FN real3 hats_at(Level level, int3 node, Level finer, int3 other) {
    int3 within = clamp(other, int3(0), finer.nodes - 1);
    Span span = span_of(level, cell_at(finer, within));
    return real3(equal(within, other)) * (real3(equal(node, span.below)) * (R(1.0) - span.way) +
                                          real3(equal(node, span.below + 1)) * span.way);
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
    real3 hats[8];
    for (int offset = has(feature_periodic) ? -2 : -1; offset <= (has(feature_periodic) ? 5 : 1); ++offset)
        hats[offset + 2] = hats_at(level, place, finer, 2 * place + offset);
    real4 sum = real4(R(0.0));
    for (int z = from.z; z <= reach.z; ++z) {
        if (hats[z + 2].z == R(0.0)) continue;
        // With no branch, a layer's loads are under way together.
        for (int y = from.y; y <= reach.y; ++y) {
            for (int x = from.x; x <= reach.x; ++x) {
                int3 other = clamp(2 * place + int3(x, y, z), int3(0), finer.nodes - 1);
                sum += hats[x + 2].x * hats[y + 2].y * hats[z + 2].z *
                       load_whole(solver.node_sums, finer.first + index_in(finer.nodes, other));
            }
        }
    }
    solver.node_sums.at[level.first + node] = sum;
    solver.node_corrections.at[level.first + node] = correction_of(sum, level, constants.dimensions);
}
