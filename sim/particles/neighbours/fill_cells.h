// Lists the particles of each cell, and clears the scan's sums for the next rebuild.
#include "sim/particles/arguments.h"

BEGIN_PASS(fill_cells)

FN void run(uint item) {
    if (!is_rebuilding(fields.tally)) return;
    uint cell = item < sizes.first_wall ? fields.cell.at[item] : no_cell;
    if (cell != no_cell) fields.cell_members.at[fields.fluid_start.at[cell] + fields.arrival.at[item]] = item;

    if (item <= sizes.cells / (scan_width * scan_width)) {
        fields.block_count.at[item] = 0U;
        fields.region_count.at[item / scan_width] = 0U;
    }
    if (item == 0U) fields.tally.at[0].particles = fields.fluid_start.at[sizes.cells];
}

END_PASS
