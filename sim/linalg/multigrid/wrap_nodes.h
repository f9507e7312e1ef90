// Gives the nodes on opposite periodic faces one correction, from the sum of their hats.
#include "sim/linalg/multigrid/levels.h"

PASS(wrap_nodes)

FN void run(uint item) {
    if (!is_preconditioning(solve_stage())) return;
    Level level = coarser(finest_level(constants.grid, constants.period));
    uint node = level.first + item;
    while (node >= level.first + count_of(level.nodes)) level = coarser(level);
    int3 place = place_in(level.nodes, node - level.first);
    int3 last = level.nodes - 1;
    int3 has_twin = sign(level.end) * (int3(equal(place, int3(0))) + int3(equal(place, last)));
    uint twins = count_of(1 + has_twin);
    if (twins == 1U) return;
    real4 sum = real4(R(0.0));
    for (uint twin = 0U; twin < twins; ++twin) {
        int3 other = (1 - has_twin) * place + place_in(1 + has_twin, twin) * last;
        sum += solver.node_sums.at[level.first + index_in(level.nodes, other)];
    }
    solver.node_corrections.at[node] = correction_of(sum, level, constants.dimensions);
}
