// The way up the scan that places the slices: the entries in each chunk of them.
#include "sim/particles/arguments.h"

BEGIN_PASS(sum_slices)

FN void run(uint chunk) {
    if (stage_of(fields.tally) != solve_assembling) return;
    uint end = min((chunk + 1U) * sizes.chunk_slices, sizes.rows >> sizes.slice_shift);
    uint width = 0U;
    for (uint slice = chunk * sizes.chunk_slices; slice < end; ++slice) width += fields.slice_width.at[slice];
    fields.chunk_width.at[chunk] = width;
}

END_PASS
