// Begins the scan that places the slices: the entries in each chunk of them.

PASS(sum_slices)
ITEMS((sizes.rows >> sizes.slice_shift) / sizes.chunk_slices + 1U)

FN void run(uint chunk) {
    if (solve_stage() != solve_assembling) return;
    uint end = min((chunk + 1U) * sizes.chunk_slices, sizes.rows >> sizes.slice_shift);
    uint width = 0U;
    for (uint slice = chunk * sizes.chunk_slices; slice < end; ++slice) width += solver.slice_width.at[slice];
    solver.chunk_width.at[chunk] = width;
}
