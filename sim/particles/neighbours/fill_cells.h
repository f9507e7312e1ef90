// Lists the particles of each cell, and clears the scan's sums for the next rebuild.

PASS(fill_cells)
ITEMS(max(sizes.places, (sorted_cells(sizes) / scan_width + 1U) / scan_width + 1U))
READS(cell arrival)
WRITES(cell_members)

FN void run(uint item) {
    if (!is_rebuilding()) return;
    uint cell = item < sizes.places ? fields.cell.at[item] : no_cell;
    if (cell != no_cell) fields.cell_members.at[search.fluid_start.at[cell] + fields.arrival.at[item]] = item;

    if (item <= sorted_cells(sizes) / (scan_width * scan_width)) {
        search.block_count.at[item] = 0U;
        search.region_count.at[item / scan_width] = 0U;
    }
    if (item != 0U) return;
    control.tally.at[0].particles = search.fluid_start.at[sizes.cells];
    control.tally.at[0].halo =
        search.fluid_start.at[sorted_cells(sizes)] - search.fluid_start.at[sizes.cells];
}
