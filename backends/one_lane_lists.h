// How a GPU stores and walks neighbour lists. One thread builds a group's list. Four threads, a team, walk
// it: each takes every fourth entry, for all members, and in the end finishes one member. The lists of a
// warp's teams are interleaved in fours, so that it reads one cache line at a time. The CPU's scalar build
// uses this too, with teams of one.
#ifndef SPUME_BACKENDS_ONE_LANE_LISTS_H
#define SPUME_BACKENDS_ONE_LANE_LISTS_H

#include "sim/core/dialect/one_lane.h"
#include "sim/particles/neighbours/group.h"

#ifdef __cplusplus
BEGIN_PORTABLE
using run_real = real4;
using run_uint = uint4;
END_PORTABLE
#else
#define run_real real4
#define run_uint uint4
#endif

BEGIN_PORTABLE

const uint team_size = SPUME_ON_GPU != 0 ? 4U : 1U;
const bool loads_ahead = SPUME_ON_GPU != 0;  // whether to ask for a neighbour while working on the last
const uint reads_per_stride = 4U;
const uint entries_per_stride = team_size * reads_per_stride;
const uint interleaved_lists = 8U;

FN uint first_quad_of(List list) {
    return list.slot / interleaved_lists * (list.capacity / 4U * interleaved_lists) +
           list.slot % interleaved_lists;
}

struct Entries {
    uint entry;
};

FN Entries entries_for(uint particle) {
    Entries entries;
    entries.entry = particle;
    return entries;
}

FN lane4 gather_four(Real4Array array, Entries entries) {
    return load_whole(array, entries.entry & entry_index_mask);
}

FN lane gather_one(RealArray array, Entries entries) {
    return array.at[entries.entry & entry_index_mask];
}

FN bool is_listed(Entries entries, uint member) {
    // In this form, nvcc takes all four flags in one instruction.
    return int(entries.entry << (31U - entry_index_bits - member)) < 0;
}

// A pass that keeps each pair, and so walks a list without a team, takes it apart with these.
const uint lane_count = 1U;

FN uint place_in_page(List list, uint read) {
    return 4U * (first_quad_of(list) + read / 4U * interleaved_lists) + read % 4U;
}

FN Entries entries_from(List list, uint read) {
    return entries_for(list.page.at[place_in_page(list, read)]);
}

FN uint first_index(Entries entries) {
    return entries.entry & entry_index_mask;
}

// A bit for each lane.
FN uint lane_flags(bool condition) {
    return uint(condition);
}

struct ListReader {
    UintArray page;
    uint next;
    uint entries[reads_per_stride];
};

FN ListReader read_list(List place, uint first, uint teammate) {
    ListReader list;
    list.page = place.page;
    list.next = place_in_page(place, first) + teammate;
    return list;
}

// `sharers` is the team's size, or 1 for a thread that walks the list alone.
FN void read_stride(INOUT(ListReader) list, uint sharers) {
    uint first = list.next;
    list.next += sharers * reads_per_stride * interleaved_lists;
    if (sharers == 1U) {
        uint4 quad = as_quads(list.page).at[first / 4U];
        UNROLL
        for (int read = 0; read < 4; ++read) list.entries[read] = quad[read];
        return;
    }
    UNROLL
    for (uint read = 0U; read < reads_per_stride; ++read)
        list.entries[read] = load_once(list.page, first, read * 4U * interleaved_lists);
}

FN Entries entries_read(ListReader list, uint read) {
    Entries entries;
    entries.entry = list.entries[read];
    return entries;
}

// A pair that is not listed must add nothing. In fp32, a GPU makes the addition conditional at no cost. In
// fp64 that takes eight more instructions, so the pair is given no reach.
const bool adds_conditionally = SPUME_ON_GPU != 0 && SPUME_FP64 == 0;

FN lane reach_of(Entries entries, uint member) {
    if (adds_conditionally) return R(1.0);
    return select(is_listed(entries, member), R(1.0), R(0.0));
}

FN lane if_listed(Entries entries, uint member, lane with_pair, lane without) {
    return !adds_conditionally || is_listed(entries, member) ? with_pair : without;
}

// One member's whole sum, from this thread's part of each member's. In a team, every thread asks at once,
// each for the member of its own number.
FN real sum_of_member(lane first, lane second, lane third, lane fourth, uint member) {
    bool odd = (member & 1U) != 0U;
    real low = odd ? second : first;
    real high = odd ? fourth : third;
#if SPUME_ON_GPU
    low += swap_with_next(odd ? first : second);
    high += swap_with_next(odd ? third : fourth);
    return (member >= 2U ? high : low) + swap_with_next_but_one(member >= 2U ? low : high);
#else
    return member >= 2U ? high : low;
#endif
}

// A run is the particles that the search tests at once. It starts at a multiple of run_alignment.
const uint run_length = 4U;
const uint run_alignment = 4U;

FN run_real load_run(RealArray array, uint first) {
    return load_whole(as_real4s(array), first / 4U);
}

// Shifts the flags up, and sets the new one where `value` is negative.
FN run_uint push_sign(run_uint flags, run_real value) {
    return uint4(shift_in_sign(flags.x, value.x), shift_in_sign(flags.y, value.y),
                 shift_in_sign(flags.z, value.z), shift_in_sign(flags.w, value.w));
}

// Entries gather in `quad`, and are stored four at once. Past its capacity, a writer overwrites the last
// four.
struct ListWriter {
    Uint4Array page;
    uint first_quad;
    uint last_quad;
    uint count;
    uint4 quad;
};

FN ListWriter write_list(List place) {
    ListWriter list;
    list.page = as_quads(place.page);
    list.first_quad = first_quad_of(place);
    list.last_quad = list.first_quad + (place.capacity / 4U - 1U) * interleaved_lists;
    list.count = 0U;
    list.quad = uint4(0U);
    return list;
}

FN uint next_quad(ListWriter list) {
    return min(list.first_quad + list.count / 4U * interleaved_lists, list.last_quad);
}

FN void push_if(bool wanted, INOUT(ListWriter) list, uint entry, uint destination) {
    list.quad = wanted ? uint4(list.quad.y, list.quad.z, list.quad.w, entry) : list.quad;
    if (wanted && list.count % 4U == 3U) list.page.at[destination] = list.quad;
    list.count += uint(wanted);
}

// Lists those particles of the run from `first` that have a flag and lie from `begin` up to `end`.
FN void append(INOUT(ListWriter) list, uint first, uint begin, uint end, run_uint flags) {
    uint destination = next_quad(list);  // a run fills one quad at most
    int skipped = int(begin - first);
    int left = int(end - first);
    UNROLL
    for (int offset = 0; offset < 4; ++offset) {
        bool within = (offset == 3 || offset >= skipped) && (offset == 0 || offset < left);
        push_if(within && flags[offset] != 0U, list,
                (flags[offset] << entry_index_bits) + first + uint(offset), destination);
    }
}

// Pads the list to whole chunks. Another section may follow.
FN void close_section(INOUT(ListWriter) list) {
    while (list.count % list_chunk != 0U) push_if(true, list, 0U, next_quad(list));
}

END_PORTABLE

#endif
