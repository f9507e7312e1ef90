// The second restriction: from the corners of the slabs to the finest nodes.
#include "sim/linalg/multigrid/levels.h"

PASS(restrict_corners)

FN void run(uint node) {
    if (!is_preconditioning(solve_stage())) return;
    Level level = finest_level(constants.grid, constants.period);
    int3 slabs = slabs_in(constants.grid);
    int3 place = place_in(level.nodes, node);
    real4 sum = real4(R(0.0));
    UNROLL
    for (int z = -block_width; z < block_width; ++z) {
        int layer = block_width * place.z + z;
        if (uint(layer) >= uint(slabs.z)) continue;
        real way = way_across(int3(z + block_width)).z;
        UNROLL
        for (int corner = 0; corner < 4; ++corner) {
            int3 slab = int3(place.x - corner % 2, place.y - corner / 2, layer);
            if (!is_among(slabs, slab)) continue;
            sum +=
                (z < 0 ? way : R(1.0) - way) * solver.slab_sums.at[4U * index_in(slabs, slab) + uint(corner)];
        }
    }
    solver.node_sums.at[node] = sum;
    solver.node_corrections.at[node] = correction_of(sum, level, constants.dimensions);
}
