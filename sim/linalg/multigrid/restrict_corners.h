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
        real way = way_across(int3(z + block_width)).z;
        UNROLL
        for (int corner = 0; corner < 4; ++corner) {
            int3 slab = int3(place.x - corner % 2, place.y - corner / 2, layer);
            // With no branch, the loads are under way together.
            uint index = index_in(slabs, clamp(slab, int3(0), slabs - 1));
            sum += real(is_among(slabs, slab)) * (z < 0 ? way : R(1.0) - way) *
                   load_whole(solver.slab_sums, 4U * index + uint(corner));
        }
    }
    solver.node_sums.at[node] = sum;
}
