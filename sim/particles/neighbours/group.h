// Particles are visited in groups: up to four that follow each other in one row of cells. A group shares one
// neighbour list, so a neighbour is stored and loaded once for all of its members.
#ifndef SPUME_PARTICLES_NEIGHBOURS_GROUP_H
#define SPUME_PARTICLES_NEIGHBOURS_GROUP_H

#include "sim/core/periodic.h"
#include "sim/particles/fields.h"

BEGIN_PORTABLE

const uint group_size = 4U;

// A group is one number; 0 is a slot that holds none.
FN uint make_group(uint first, uint members) {
    return first << 3U | members;
}

FN uint first_of(uint group) {
    return group >> 3U;
}

FN uint members_of(uint group) {
    return group & 7U;
}

// The last member stands in for those that a small group lacks.
FN uint member_of(uint group, uint member) {
    return first_of(group) + min(member, members_of(group) - 1U);
}

// Of particles or elements, whose packs begin with the position.
FN Bounds bounds_of(Real4Array places, uint group) {
    Bounds bounds;
    bounds.low = real3(places.at[first_of(group)]);
    bounds.high = bounds.low;
    UNROLL
    for (uint member = 1U; member < group_size; ++member) {
        real3 position = real3(places.at[member_of(group, member)]);
        bounds.low = min(bounds.low, position);
        bounds.high = max(bounds.high, position);
    }
    return bounds;
}

// A list's entry is a particle's index, below one flag for each member that it is a neighbour of.
// An entry of 0 is no one's neighbour, and pads a list.
const uint entry_index_bits = 28U;
const uint entry_index_mask = (1U << entry_index_bits) - 1U;

// A list has room for a multiple of this many entries, and its last such chunk is kept free, so that a
// backend may read and write whole vectors.
const uint list_chunk = 16U;

FN uint whole_chunks(uint entries) {
    return (entries + list_chunk - 1U) / list_chunk * list_chunk;
}

// Slots come in multiples of this, so that a GPU can interleave the lists of one warp.
const uint slot_bundle = 32U;

// All lists together outgrow the largest buffer of some devices, so they are spread over pages.
struct ListPage {
    UintArray entries;
};

DECLARE_ARRAY(ListPageArray, ListPage, 8);

// Where a group's list is.
struct List {
    UintArray page;
    uint slot;  // in that page
    uint capacity;
};

END_PORTABLE

#endif
