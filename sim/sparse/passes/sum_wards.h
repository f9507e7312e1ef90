// The second step up the aggregates.
#include "sim/arguments.h"
#include "sim/sparse/aggregates.h"

BEGIN_PASS(sum_wards)

FN void run(uint ward) {
    if (!is_preconditioning(stage_of(fields.tally))) return;
    int3 size = int3(2, 2, 2 * block_width);
    int3 first = place_in(wards_in(constants.grid), ward) * size;
    fields.ward_sums.at[ward] = sum_round(fields.slab_sums, slabs_in(constants.grid), first, size);
}

END_PASS
