// Finds the few solids near a point among many. Its entries are the pieces, and then the bodies. Each has a
// box, and a bit in every cell of a coarse grid that comes within a support radius of that.
#ifndef SPUME_PARTICLES_NEIGHBOURS_SOLID_INDEX_H
#define SPUME_PARTICLES_NEIGHBOURS_SOLID_INDEX_H

#include "sim/particles/neighbours/grid.h"

BEGIN_PORTABLE

// With no more pieces than this, it is quicker to try them all.
const uint most_pieces_unindexed = 16U;

struct SolidIndex {
    Grid grid;
    Real4Array bounds;  // two corners each
    UintArray bits;
    uint words;  // in a cell; 0 if there is no index
};

// The first entry from `entry` on that may lie within the reach of the point; else `end` or more.
FN uint next_near(SolidIndex index, real3 point, real reach, uint entry, uint end) {
    if (index.words == 0U || reach > index.grid.cutoff) return entry;
    uint first_word = cell_index(index.grid, cell_of(index.grid, point)) * index.words;
    NO_UNROLL
    while (entry < end) {
        uint bits = index.bits.at[first_word + entry / 32U] >> (entry % 32U);
        if (bits == 0U) {
            entry = (entry | 31U) + 1U;
            continue;
        }
        entry += uint(lowest_bit(bits));
        real3 gap =
            max(real3(index.bounds.at[2U * entry]) - point, point - real3(index.bounds.at[2U * entry + 1U]));
        if (max(gap.x, max(gap.y, gap.z)) <= reach) break;
        entry += 1U;
    }
    return entry;
}

END_PORTABLE

#endif
