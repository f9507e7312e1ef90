// The way up the scan: the particles in each tile of cells, block of tiles and region of blocks.

PASS(sum_tiles)
ITEMS(sorted_cells(sizes) / scan_width + 1U)

FN void run(uint tile) {
    if (!is_rebuilding()) return;
    uint4 sums = uint4(0U);
    UNROLL
    for (uint quad = 0U; quad < scan_width / 4U; ++quad) {
        sums += as_quads(search.cell_count).at[tile * (scan_width / 4U) + quad];
    }
    uint particles = sums.x + sums.y + sums.z + sums.w;
    search.tile_count.at[tile] = particles;
    if (particles != 0U) {
        atomic_add(search.block_count.at[tile / scan_width], particles);
        atomic_add(search.region_count.at[tile / (scan_width * scan_width)], particles);
    }
}
