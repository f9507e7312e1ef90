// How the CPU stores and walks neighbour lists: each is contiguous, and is taken a vector at a time.
// one_lane_lists.h says what the names mean.
#pragma once

#ifdef __AVX512F__
#include <immintrin.h>
#endif

#include "backends/cpu/lanes.hpp"
#include "sim/particles/neighbours/group.h"

BEGIN_PORTABLE

static_assert(lane_count <= list_chunk);

// The entries of a list, one a lane; or one particle in every lane.
struct Entries {
    const uint* listed;
    uint particle;

    FN uint index(uint lane_index) const {
        return listed != nullptr ? listed[lane_index] & entry_index_mask : particle;
    }
    FN UintVector vector() const {
        return listed != nullptr ? load_unaligned<UintVector>(listed) : particle + UintVector{};
    }
};

FN Entries entries_for(uint particle) {
    return {nullptr, particle};
}

// Reals First to First + Count of the particles' 4-vectors, laid end to end.
template <uint Count, uint First>
FN Vector<real, Count> join(Real4Array array, Entries entries) {
    if constexpr (Count <= 4) {
        return load_unaligned<Vector<real, Count>>(&array.at[entries.index(First / 4)].x + First % 4);
    } else {
        return pick<Count, 0, 1>(join<Count / 2, First>(array, entries),
                                 join<Count / 2, First + Count / 2>(array, entries));
    }
}

// Loading whole particles and shuffling them is several times as fast as the gather instructions.
FN lane4 gather_four(Real4Array array, Entries entries) {
    if (entries.listed == nullptr) return lane4(array.at[entries.particle]);
    return transpose(join<lane_count, 0>(array, entries), join<lane_count, lane_count>(array, entries),
                     join<lane_count, 2 * lane_count>(array, entries),
                     join<lane_count, 3 * lane_count>(array, entries));
}

FN lane gather_one(RealArray array, Entries entries) {
    RealVector values{};
    UNROLL
    for (uint which = 0; which < lane_count; ++which) values[which] = array.at[entries.index(which)];
    return lane(values);
}

FN MaskVector is_listed(Entries entries, uint member) {
    return __builtin_convertvector(entries.vector() & (1U << (entry_index_bits + member)), MaskVector) != 0;
}

// A pair that is not listed must add nothing. Giving it no reach takes one blend, and its sums would take
// four.
FN lane reach_of(Entries entries, uint member) {
    return select(is_listed(entries, member), R(1.0), R(0.0));
}

FN lane if_listed(Entries /*entries*/, uint /*member*/, lane with_pair, lane /*without*/) {
    return with_pair;
}

FN uint place_in_page(List list, uint read) {
    return list.slot * list.capacity + read;
}

FN Entries entries_from(List list, uint read) {
    return {&list.page.at[place_in_page(list, read)], 0};
}

FN uint first_index(Entries entries) {
    return entries.listed[0] & entry_index_mask;
}

FN uint lane_flags(MaskVector condition) {
#if defined(__AVX512F__) && SPUME_LANES == 16
    return _mm512_movepi32_mask(__m512i(condition));
#else
    uint flags = 0;
    UNROLL
    for (uint which = 0; which < lane_count; ++which)
        flags |= static_cast<uint>(condition[which]) & 1U << which;
    return flags;
#endif
}

constexpr uint team_size = 1;
constexpr uint reads_per_stride = 1;
constexpr bool loads_ahead = false;
constexpr uint entries_per_stride = lane_count;

struct ListReader {
    const uint* end_of_stride;
};

FN ListReader read_list(List list, uint first, uint /*teammate*/) {
    return {&list.page.at[place_in_page(list, first)]};
}

FN void read_stride(ListReader& list, uint /*sharers*/) {
    list.end_of_stride += lane_count;
}

FN Entries entries_read(ListReader list, uint /*read*/) {
    const uint* listed = list.end_of_stride - lane_count;
    if (listed == nullptr) __builtin_unreachable();
    return {listed, 0};
}

FN real sum_of_member(lane first, lane second, lane third, lane fourth, uint member) {
    // Adding each vector's odd lanes to its even ones packs all four into one vector, and then shortens it.
    const auto fold = [](RealVector a, RealVector b) {
        return pick<lane_count, 0, 2>(a, b) + pick<lane_count, 1, 2>(a, b);
    };
    const RealVector low = fold(first.values, second.values);
    const RealVector high = fold(third.values, fourth.values);
    if constexpr (lane_count == 2) return member < 2 ? low[member % 2] : high[member % 2];
    RealVector all = fold(low, high);
    for (uint left = lane_count; left > 4; left /= 2) all = fold(all, all);
    return all[member];
}

using run_real = lane;
constexpr uint run_length = lane_count;
constexpr uint run_alignment = 1;

struct run_uint {
    UintVector values;

    FN explicit run_uint(uint value) : values(value + UintVector{}) {}
    FN explicit run_uint(UintVector vector) : values(vector) {}
};

FN run_real load_run(RealArray array, uint first) {
    return lane(load_unaligned<RealVector>(&array.at[first]));
}

FN run_uint push_sign(run_uint flags, run_real value) {
    return run_uint(2 * flags.values - __builtin_convertvector(value < 0, UintVector));
}

struct ListWriter {
    uint* entries;
    uint last_chunk;
    uint count;

    FN uint* tail() const { return entries + min(count, last_chunk); }
};

FN ListWriter write_list(List list) {
    return {&list.page.at[place_in_page(list, 0)], list.capacity - list_chunk, 0};
}

FN void append(ListWriter& list, uint first, uint /*begin*/, uint end, run_uint flags) {
    UintVector index{};
    for (uint offset = 0; offset < lane_count; ++offset) index[offset] = offset;
    index += first;
    const UintVector kept = index < end ? flags.values : UintVector{};
    const UintVector entries = kept << entry_index_bits | index;
    uint* tail = list.tail();
#if defined(__AVX512F__) && SPUME_LANES == 16
    const __mmask16 mask = _mm512_test_epi32_mask(__m512i(kept), __m512i(kept));
    _mm512_storeu_si512(tail, _mm512_maskz_compress_epi32(mask, __m512i(entries)));
    list.count += __builtin_popcount(mask);
#else
    uint added = 0;
    UNROLL
    for (uint offset = 0; offset < lane_count; ++offset) {
        tail[added] = entries[offset];
        added += kept[offset] != 0 ? 1 : 0;
    }
    list.count += added;
#endif
}

FN void close_section(ListWriter& list) {
    std::memset(list.tail(), 0, list_chunk * sizeof(uint));
    list.count = whole_chunks(list.count);
}

END_PORTABLE
