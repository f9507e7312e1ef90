// Ends the scan that places the slices. A start may wrap round, since only its distance from the start of its
// page is used.

PASS(place_slices)
ITEMS((sizes.rows >> sizes.slice_shift) / sizes.chunk_slices + 1U)

FN void run(uint chunk) {
    if (solve_stage() != solve_assembling) return;
    uint width = 0U;
    for (uint before = 0U; before < chunk; ++before) width += solver.chunk_width.at[before];
    uint end = min((chunk + 1U) * sizes.chunk_slices, (sizes.rows >> sizes.slice_shift) + 1U);
    for (uint slice = chunk * sizes.chunk_slices; slice < end; ++slice) {
        solver.slice_start.at[slice] = width << sizes.slice_shift;
        width += solver.slice_width.at[slice];
        solver.slice_width.at[slice] = 0U;
    }
}
