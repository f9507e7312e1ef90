// How CUDA and Vulkan store and walk neighbour lists. A thread takes one group, and one neighbour at a time.
// The lists of a warp are interleaved in fours, so that it reads 512 contiguous bytes at once.
#ifndef SPUME_BACKENDS_ONE_LANE_LISTS_H
#define SPUME_BACKENDS_ONE_LANE_LISTS_H

#include "sim/dialect/one_lane.h"
#include "sim/neighbours/group.h"

BEGIN_PORTABLE

#ifdef __CUDACC__
// A list is read once a pass, and should not push particles out of the cache.
FN uint4 load_once(Uint4Array array, uint index) {
    const ::uint4 quad = __ldcs(reinterpret_cast<const ::uint4*>(&array.at[index]));
    return {quad.x, quad.y, quad.z, quad.w};
}
#else
FN uint4 load_once(Uint4Array array, uint index) {
    return array.at[index];
}
#endif

struct Entries {
    uint entry;
};

FN Entries entries_for(uint particle) {
    Entries entries;
    entries.entry = particle << entry_flag_bits;
    return entries;
}

FN lane4 gather(Real4Array array, Entries entries) {
    return array.at[entries.entry >> entry_flag_bits];
}

FN bool is_listed(Entries entries, uint member) {
    return (entries.entry & (1U << member)) != 0U;
}

FN bool index_below(Entries entries, uint limit) {
    return entries.entry < limit << entry_flag_bits;
}

FN lane4 load_run(Real4Array array, uint first, uint offset) {
    return array.at[first + offset];
}

const uint entries_per_read = 4U;
const uint candidates_per_read = 4U;

struct ListCursor {
    Uint4Array page;
    uint next;
    uint count;
    uint4 quad;
};

FN ListCursor open_list(Uint4Array page, uint slot_in_page, uint capacity) {
    ListCursor list;
    list.page = page;
    list.next = slot_in_page / slot_bundle * (capacity / 4U * slot_bundle) + slot_in_page % slot_bundle;
    list.count = 0U;
    list.quad = uint4(0U);
    return list;
}

FN void read_ahead(INOUT(ListCursor) list) {
    list.quad = load_once(list.page, list.next);
    list.next += slot_bundle;
}

FN Entries entries_read(ListCursor list, uint offset) {
    Entries entries;
    entries.entry = list.quad[int(offset)];
    return entries;
}

FN void push(INOUT(ListCursor) list, uint capacity, uint entry) {
    list.quad = uint4(list.quad.y, list.quad.z, list.quad.w, entry);
    list.count += 1U;
    if (list.count % 4U == 0U && list.count <= capacity) {
        list.page.at[list.next] = list.quad;
        list.next += slot_bundle;
    }
}

// Lists those of the particles from `first`, one a lane and all before `end`, that have a flag.
// Past the capacity it only counts.
FN void append(INOUT(ListCursor) list, uint capacity, uint first, uint end, lane_uint flags) {
    if (flags != 0U && first < end) push(list, capacity, first << entry_flag_bits | flags);
}

FN void close_list(INOUT(ListCursor) list, uint capacity) {
    while (list.count % 4U != 0U) push(list, capacity, 0U);
}

END_PORTABLE

#endif
