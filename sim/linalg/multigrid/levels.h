// Additive multigrid of the kind that is called BPX. To Jacobi's correction it adds one for each node of
// ever coarser lattices: the residual under the node's hat function, over that hat's stiffness.
// That reaches the smooth errors, and costs no further product.
//
// The finest nodes stand on the corners of blocks of cells, and a slab is one layer of a block. Under its
// hat, a node sums the residual (x), the matrix's rows (y) and their couplings (z).
//
// Along a periodic axis, the first and the last node of a coarser level stand on its two faces, and their
// hats are the halves of one. The last span takes up the remainder of the period.
#ifndef SPUME_LINALG_MULTIGRID_LEVELS_H
#define SPUME_LINALG_MULTIGRID_LEVELS_H

#include "sim/particles/neighbours/grid.h"

BEGIN_PORTABLE

const int block_width = 4;

struct Level {
    int3 nodes;  // along each axis
    uint first;  // the levels stand end to end
    int width;   // in cells, from one node to the next
    int3 end;    // the cell behind the far face of each periodic axis, and 0 for the others
};

FN int3 slabs_in(Grid grid) {
    int3 width = int3(block_width, block_width, 1);
    return (int3(grid.cells) + width - 1) / width;
}

FN uint count_of(int3 counts) {
    return uint(counts.x * counts.y * counts.z);
}

FN Level finest_level(Grid grid, real4 period) {
    Level level;
    level.nodes = (int3(grid.cells) + block_width - 1) / block_width + 1;
    if (grid.cells.z == R(1.0)) level.nodes.z = 1;
    level.first = 0U;
    level.width = block_width;
    level.end = int3(sign(real3(period))) * (int3(grid.cells) - margin_cells);
    return level;
}

FN Level coarser(Level level) {
    level.first += count_of(level.nodes);
    level.width *= 2;
    int3 wraps = sign(level.end);
    level.nodes = 1 + wraps * max(level.end / level.width, 1) + (1 - wraps) * (level.nodes / 2);
    return level;
}

FN bool is_coarsest(Level level) {
    return max(level.nodes.x, max(level.nodes.y, level.nodes.z)) <= 3;
}

// Where a node stands, in cells.
FN int3 cell_at(Level level, int3 node) {
    int3 wraps = sign(level.end) * int(level.width > block_width);
    int3 cell = level.width * node;
    int3 is_last = int3(equal(node, level.nodes - 1));
    return cell + wraps * (max(margin_cells - cell, 0) + is_last * (level.end - cell));
}

// The span that a cell lies in, and how far across that. Beyond a periodic face, it is extrapolated.
struct Span {
    int3 below;
    real3 way;
};

FN Span span_of(Level level, int3 cell) {
    Span span;
    span.below = min(cell / level.width, level.nodes - 1 - sign(level.end));
    int3 low = cell_at(level, span.below);
    span.way = real3(cell - low) / real3(cell_at(level, span.below + 1) - low);
    return span;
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
