// Additive multigrid by aggregation. To Jacobi's correction it adds one
// for each of three nested cubes of cells round a row: the cube's residual, over what a rise of the whole
// cube would make it lose. That reaches the smooth errors, and costs no further product.
//
// A slab is one layer of a block, which is 4 cells wide. A ward is 2 blocks wide, and a district 2 wards.
// Each holds the sums of the residual (x), of the matrix's rows (y) and of their couplings (z).
#ifndef SPUME_SPARSE_AGGREGATES_H
#define SPUME_SPARSE_AGGREGATES_H

#include "sim/neighbours/grid.h"

BEGIN_PORTABLE

const int block_width = 4;

// There are whole districts, so that no sum needs to look for the grid's edge. In 2D, all are one cell high.
FN int3 blocks_in(Grid grid) {
    int3 blocks = (int3(grid.cells) + 4 * block_width - 1) / (4 * block_width) * 4;
    return int3(blocks.x, blocks.y, grid.cells.z > R(1.0) ? blocks.z : 1);
}

FN int3 wards_in(Grid grid) {
    return (blocks_in(grid) + 1) / 2;
}

FN int3 slabs_in(Grid grid) {
    return blocks_in(grid) * int3(1, 1, grid.cells.z > R(1.0) ? block_width : 1);
}

// Over the box of that size that holds `place`.
FN real4 sum_round(Real4Array sums, int3 counts, int3 place, int3 size) {
    int3 first = place / size * size;
    real4 sum = real4(R(0.0));
    UNROLL
    for (int part = 0; part < size.x * size.y * size.z; ++part) {
        int3 each = first + place_in(size, uint(part));
        if (each.z < counts.z) sum += sums.at[index_in(counts, each)];
    }
    return sum;
}

// On average a row has about 0.45 / width of its couplings outside the cube, along each axis.
FN real rise_of(real4 sum, int width, real dimensions) {
    return sum.x / (sum.y + sum.z * dimensions * R(0.45) / real(width));
}

END_PORTABLE

#endif
