// The way down. A start may wrap round, since only its distance from the start of its page is used.
#include "sim/particles/arguments.h"

BEGIN_PASS(place_slices)

FN void run(uint chunk) {
    if (stage_of(fields.tally) != solve_assembling) return;
    uint width = 0U;
    for (uint before = 0U; before < chunk; ++before) width += fields.chunk_width.at[before];
    uint end = min((chunk + 1U) * sizes.chunk_slices, (sizes.rows >> sizes.slice_shift) + 1U);
    for (uint slice = chunk * sizes.chunk_slices; slice < end; ++slice) {
        fields.slice_start.at[slice] = width << sizes.slice_shift;
        width += fields.slice_width.at[slice];
        fields.slice_width.at[slice] = 0U;
    }
}

END_PASS
