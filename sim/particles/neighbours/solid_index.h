// Finds the few solids near a point among many. Its entries are the pieces, and then the bodies. Each has a
// box, and a bit in every cell of a coarse grid that comes within a support radius of that.
#ifndef SPUME_PARTICLES_NEIGHBOURS_SOLID_INDEX_H
#define SPUME_PARTICLES_NEIGHBOURS_SOLID_INDEX_H

#include "sim/particles/rigid.h"

BEGIN_PORTABLE

// With no more pieces than this, it is quicker to try them all.
const uint most_pieces_unindexed = 16U;

struct SolidIndex {
    Grid grid;
    real4 period;
    Real4Array bounds;  // the middle of each, and half of its sides
    UintArray bits;
    uint words;  // in a cell; 0 if there is no index
};

// The largest along any axis, between the nearest images.
FN real gap_to(SolidIndex index, uint entry, real3 point, real3 half_sides) {
    real3 offset = point - real3(index.bounds.at[2U * entry]);
    if (index.period != real4(R(0.0))) offset -= whole_periods(offset, index.period);
    real3 gap = abs(offset) - half_sides - real3(index.bounds.at[2U * entry + 1U]);
    return max(gap.x, max(gap.y, gap.z));
}

// The first entry from `entry` on that may lie within the reach of the point; else `end` or more.
FN uint next_near(SolidIndex index, real3 point, real reach, uint entry, uint end) {
    if (index.words == 0U || reach > index.grid.cutoff) return entry;
    uint first_word =
        cell_index(index.grid, cell_of(index.grid, point - whole_periods(point, index.period))) * index.words;
    NO_UNROLL
    while (entry < end) {
        uint bits = index.bits.at[first_word + entry / 32U] >> (entry % 32U);
        if (bits == 0U) {
            entry = (entry | 31U) + 1U;
            continue;
        }
        entry += uint(lowest_bit(bits));
        if (gap_to(index, entry, point, real3(R(0.0))) <= reach) break;
        entry += 1U;
    }
    return entry;
}

END_PORTABLE

#endif
