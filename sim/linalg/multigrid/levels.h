// Additive multigrid of the kind that is called BPX. To Jacobi's correction it adds one for each node of
// ever coarser lattices: the residual under the node's hat function, over that hat's stiffness.
// That reaches the smooth errors, and costs no further product.
//
// The finest nodes stand on the corners of blocks of cells, and a slab is one layer of a block. Under its
// hat, a node sums the residual (x), the matrix's rows (y) and their couplings (z).
#ifndef SPUME_LINALG_MULTIGRID_LEVELS_H
#define SPUME_LINALG_MULTIGRID_LEVELS_H

#include "sim/particles/neighbours/grid.h"

BEGIN_PORTABLE

const int block_width = 4;

struct Level {
    int3 nodes;  // along each axis
    uint first;  // the levels stand end to end
    int width;   // in cells, from one node to the next
};

FN int3 slabs_in(Grid grid) {
    int3 width = int3(block_width, block_width, 1);
    return (int3(grid.cells) + width - 1) / width;
}

FN uint count_of(int3 counts) {
    return uint(counts.x * counts.y * counts.z);
}

FN Level finest_level(Grid grid) {
    Level level;
    level.nodes = (int3(grid.cells) + block_width - 1) / block_width + 1;
    if (grid.cells.z == R(1.0)) level.nodes.z = 1;
    level.first = 0U;
    level.width = block_width;
    return level;
}

FN Level coarser(Level level) {
    level.first += count_of(level.nodes);
    level.nodes = level.nodes / 2 + 1;
    level.width *= 2;
    return level;
}

FN bool is_coarsest(Level level) {
    return max(level.nodes.x, max(level.nodes.y, level.nodes.z)) <= 3;
}

FN bool is_among(int3 counts, int3 place) {
    return uint(place.x) < uint(counts.x) && uint(place.y) < uint(counts.y) && uint(place.z) < uint(counts.z);
}

// How far across its block the middle of a cell lies, from 0 to 1.
FN real3 way_across(int3 cell) {
    return (real3(cell % block_width) + R(0.5)) / real(block_width);
}

// The hat of one of the eight nodes round a point.
FN real hat_of(int3 side, real3 way) {
    real3 shares = real3(1 - side) + real3(2 * side - 1) * way;
    return shares.x * shares.y * shares.z;
}

FN real between(real low, real high, real way) {
    return low + way * (high - low);
}

FN real within_layer(RealArray corrections, uint first, uint along_x, uint along_y, real3 way) {
    return between(between(corrections.at[first], corrections.at[first + along_x], way.x),
                   between(corrections.at[first + along_y], corrections.at[first + along_y + along_x], way.x),
                   way.y);
}

FN real interpolated(RealArray corrections, Level level, int3 below, real3 way) {
    uint first = level.first + index_in(level.nodes, below);
    uint along_x = uint(below.x + 1 < level.nodes.x);
    uint along_y = below.y + 1 < level.nodes.y ? uint(level.nodes.x) : 0U;
    real above = R(0.0);
    if (below.z + 1 < level.nodes.z)
        above = within_layer(corrections, first + uint(level.nodes.x * level.nodes.y), along_x, along_y, way);
    return between(within_layer(corrections, first, along_x, along_y, way), above, way.z);
}

// The levels overlap in what they correct, so each gives only a share. The factors were found by trial.
FN real correction_of(real4 sum, Level level, real dimensions) {
    real width = real(level.width);
    real stiffness = R(4.0) * sum.y + R(1.3) * dimensions * sum.z / (width * width);
    return stiffness > R(0.0) ? sum.x / stiffness : R(0.0);
}

END_PORTABLE

#endif
