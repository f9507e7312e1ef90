// The cells that particles are sorted by. A cell is half a support radius wide. Cells are numbered along x
// first, so the particles of any stretch of a row are contiguous. Where the domain is mostly empty, the rows
// are hashed into a shorter table. Distant cells then share places, and the distance tells their particles
// apart.
#ifndef SPUME_PARTICLES_NEIGHBOURS_GRID_H
#define SPUME_PARTICLES_NEIGHBOURS_GRID_H

#include "sim/particles/neighbours/group.h"

BEGIN_PORTABLE

struct Grid {
    real4 low;
    real4 cells;  // along each axis; then the bits of a row's hash, or 0
    real cell_size;
    real inverse_cell_size;
    real cutoff;  // particles nearer than this are neighbours
    real cutoff_squared;
};

// The grid reaches a support radius beyond the domain.
const int margin_cells = 2;

// The scan sums tiles of cells, blocks of tiles and regions of blocks, each of this many.
const uint scan_width = 32U;

const uint no_cell = 0xffffffffU;

// The nearest cell, for a point outside the grid.
FN int3 cell_of(Grid grid, real3 point) {
    real3 scaled = (point - real3(grid.low)) * grid.inverse_cell_size;
    // In this order, the CPU too makes 0 of a NaN.
    return int3(min(max(real3(R(0.0)), scaled), real3(grid.cells) - R(1.0)));
}

// Between a place on any grid and its index.
FN uint index_in(int3 counts, int3 place) {
    return uint((place.z * counts.y + place.y) * counts.x + place.x);
}

FN int3 place_in(int3 counts, uint index) {
    return int3(index, int(index) / counts.x, int(index) / (counts.x * counts.y)) % counts;
}

// With fewer, rows that one search meets could overlap in the table, and a neighbour be listed twice.
const uint least_hash_bits = 16U;

// The hash spreads any block of rows evenly: its factors are the R2 sequence's (Roberts 2018).
FN uint cell_index(Grid grid, int3 cell) {
    uint bits = uint(grid.cells.w);
    uint row_start = bits == 0U ? (uint(cell.z) * uint(grid.cells.y) + uint(cell.y)) * uint(grid.cells.x)
                                : (uint(cell.y) * 3242174889U + uint(cell.z) * 2447445414U) >> (32U - bits);
    return row_start + uint(cell.x);
}

// Cells or particles, from `begin` up to `end`.
struct Stretch {
    uint begin;
    uint end;
};

// In a table of cells that begins at `first_cell`.
FN Stretch particles_in(UintArray starts, uint first_cell, Stretch cells) {
    Stretch particles;
    particles.begin = starts.at[first_cell + cells.begin];
    particles.end = starts.at[first_cell + cells.end];
    return particles;
}

// The cells of row (y, z) that can hold a neighbour of any point within the bounds.
FN Stretch cells_in_reach(Grid grid, Bounds bounds, int y, int z) {
    real2 row_low = real2(grid.low.y, grid.low.z) + real2(y, z) * grid.cell_size;
    real2 below = row_low - real2(bounds.high.y, bounds.high.z);
    real2 above = real2(bounds.low.y, bounds.low.z) - row_low - grid.cell_size;
    real2 gap = max(max(below, above), real2(R(0.0)));
    real reach_squared = grid.cutoff_squared - dot(gap, gap);
    real reach = sqrt(max(reach_squared, R(0.0)));

    Stretch range;
    range.begin = cell_index(grid, int3(cell_of(grid, bounds.low - reach).x, y, z));
    range.end = cell_index(grid, int3(cell_of(grid, bounds.high + reach).x, y, z)) + 1U;
    if (reach_squared <= R(0.0)) range.end = range.begin;
    return range;
}

// Members further apart than this would make their group's list long.
FN bool splits_group(Grid grid, real3 previous, real3 position) {
    real3 gap = abs(position - previous);
    return max(gap.x, max(gap.y, gap.z)) > R(1.5) * grid.cell_size;
}

END_PORTABLE

#endif
