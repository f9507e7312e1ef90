// The way down: what a block, its ward and its district add to each of its rows.
#include "sim/arguments.h"
#include "sim/sparse/aggregates.h"

BEGIN_PASS(correct_blocks)

FN void run(uint index) {
    if (!is_preconditioning(stage_of(fields.tally))) return;
    int3 place = place_in(blocks_in(constants.grid), index);
    int3 slabs = int3(1, 1, block_width);
    real4 block = sum_round(fields.slab_sums, slabs_in(constants.grid), place * slabs, slabs);
    if (block.y == R(0.0)) return;
    int3 wards = wards_in(constants.grid);
    real4 ward = fields.ward_sums.at[index_in(wards, place / 2)];
    real4 district = sum_round(fields.ward_sums, wards, place / 2, int3(2));

    // The levels overlap in what they correct, so each gives only a share. The shares were found by trial.
    fields.block_correction.at[index] = R(0.12) * rise_of(block, block_width, constants.dimensions) +
                                        R(0.25) * rise_of(ward, 2 * block_width, constants.dimensions) +
                                        R(0.55) * rise_of(district, 4 * block_width, constants.dimensions);
}

END_PASS
