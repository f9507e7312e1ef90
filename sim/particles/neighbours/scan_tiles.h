// The way down the scan: where each cell's particles start. It leaves the cells' counts at zero.

PASS(scan_tiles)
ITEMS(sorted_cells(sizes) / scan_width + 1U)

// Of the counts from `begin`, a multiple of four, up to `end`.
FN uint sum_of(UintArray counts, uint begin, uint end) {
    uint sum = 0U;
    for (uint index = begin; index < end; index += 4U) {
        uint4 quad = as_quads(counts).at[index / 4U];
        uint left = end - index;
        sum += quad.x + (left > 1U ? quad.y : 0U) + (left > 2U ? quad.z : 0U) + (left > 3U ? quad.w : 0U);
    }
    return sum;
}

FN void run(uint tile) {
    if (!is_rebuilding()) return;
    uint block = tile / scan_width;
    uint region = block / scan_width;
    uint start = sum_of(search.region_count, 0U, region) +
                 sum_of(search.block_count, region * scan_width, block) +
                 sum_of(search.tile_count, block * scan_width, tile);

    bool occupied = search.tile_count.at[tile] != 0U;
    uint first_quad = tile * (scan_width / 4U);
    uint4 counts[scan_width / 4U];
    UNROLL
    for (uint quad = 0U; quad < scan_width / 4U; ++quad) {
        counts[quad] = occupied ? as_quads(search.cell_count).at[first_quad + quad] : uint4(0U);
    }
    UNROLL
    for (uint quad = 0U; quad < scan_width / 4U; ++quad) {
        uint4 count = counts[quad];
        uint4 before = uint4(0U, count.x, count.x + count.y, count.x + count.y + count.z);
        as_quads(search.fluid_start).at[first_quad + quad] = start + before;
        start += before.w + count.w;
        if (occupied) as_quads(search.cell_count).at[first_quad + quad] = uint4(0U);
    }
}
