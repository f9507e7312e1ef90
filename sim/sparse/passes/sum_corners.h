// The second step up the levels: from the corners of the slabs to the finest nodes.
#include "sim/arguments.h"
#include "sim/sparse/levels.h"

BEGIN_PASS(sum_corners)

FN void run(uint node) {
    if (!is_preconditioning(stage_of(fields.tally))) return;
    Level level = finest_level(constants.grid);
    int3 slabs = slabs_in(constants.grid);
    int3 place = place_in(level.nodes, node);
    real4 sum = real4(R(0.0));
    UNROLL
    for (uint corner = 0U; corner < 8U; ++corner) {
        int3 side = place_in(int3(2), corner);
        UNROLL
        for (int layer = 0; layer < block_width; ++layer) {
            int3 slab = (place - side) * int3(1, 1, block_width) + int3(0, 0, layer);
            real hat = hat_of(int3(0, 0, side.z), real3(R(0.0), R(0.0), way_across(int3(layer)).z));
            if (is_among(slabs, slab))
                sum += hat * fields.slab_sums.at[4U * index_in(slabs, slab) + corner % 4U];
        }
    }
    fields.node_sums.at[node] = sum;
    fields.node_rises.at[node] = rise_of(sum, level, constants.dimensions);
}

END_PASS
