// How the CPU stores and walks neighbour lists: each is contiguous, and is taken a vector at a time.
#pragma once

#ifdef __AVX512F__
#include <immintrin.h>
#endif

#include "backends/cpu/lanes.hpp"
#include "sim/neighbours/group.h"

BEGIN_PORTABLE

static_assert(lane_count <= list_chunk);

// The entries of a list, one a lane; or one particle in every lane.
struct Entries {
    const uint* listed;
    uint particle;

    FN uint index(uint lane_index) const { return listed != nullptr ? listed[lane_index] >> entry_flag_bits : particle; }
    FN UintVector vector() const {
        return listed != nullptr ? load_unaligned<UintVector>(listed) : (particle << entry_flag_bits) + UintVector{};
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
FN lane4 gather(Real4Array array, Entries entries) {
    if (entries.listed == nullptr) return lane4(array.at[entries.particle]);
    return transpose(join<lane_count, 0>(array, entries), join<lane_count, lane_count>(array, entries),
                     join<lane_count, 2 * lane_count>(array, entries),
                     join<lane_count, 3 * lane_count>(array, entries));
}

FN MaskVector is_listed(Entries entries, uint member) {
    return __builtin_convertvector(entries.vector() & (1U << member), MaskVector) != 0;
}

FN MaskVector index_below(Entries entries, uint limit) {
    return __builtin_convertvector(entries.vector() >> entry_flag_bits, MaskVector) < static_cast<int>(limit);
}

FN lane4 load_run(Real4Array array, uint first, uint offset) {
    const auto* vectors = reinterpret_cast<const std::byte*>(&array.at[first + offset * lane_count]);
    const auto vector = [&](std::size_t n) { return load_unaligned<RealVector>(vectors + n * sizeof(RealVector)); };
    return transpose(vector(0), vector(1), vector(2), vector(3));
}

constexpr uint entries_per_read = lane_count;
constexpr uint candidates_per_read = lane_count;

struct ListCursor {
    uint* entries;
    uint count;
};

FN ListCursor open_list(Uint4Array page, uint slot_in_page, uint capacity) {
    return {&page.at[slot_in_page * (capacity / 4)].x, 0};
}

FN void read_ahead(ListCursor& list) {
    list.count += lane_count;
}

FN Entries entries_read(ListCursor list, uint offset) {
    const uint* listed = list.entries + list.count - lane_count + offset;
    if (listed == nullptr) __builtin_unreachable();
    return {listed, 0};
}

// Lists those of the particles from `first`, one a lane and all before `end`, that have a flag.
// Past the capacity it only counts.
FN void append(ListCursor& list, uint capacity, uint first, uint end, lane_uint flags) {
    UintVector index{};
    for (uint offset = 0; offset < lane_count; ++offset) index[offset] = offset;
    index += first;
    const UintVector kept = index < end ? flags.values : UintVector{};
    const UintVector entries = index << entry_flag_bits | kept;
    uint* tail = list.entries + min(list.count, capacity - list_chunk);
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

FN void close_list(ListCursor& list, uint capacity) {
    std::memset(list.entries + min(list.count, capacity - list_chunk), 0, sizeof(UintVector));
}

END_PORTABLE
