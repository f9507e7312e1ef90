#include "sim/particles/capacity.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/device_memory.hpp"
#include "sim/particles/loans.hpp"
#include "sim/particles/neighbours/grid.h"
#include "sim/particles/sizes.h"

namespace spume {

double round_up(double count, double multiple) {
    return std::ceil(count / multiple) * multiple;
}

double Capacity::length_of(const FieldInfo& field) const {
    // The CPU reads whole vectors, and a sparse product whole slices, past the last particle.
    constexpr double padding = list_chunk + largest_slice;
    return has(field.exists) ? (field.set == FieldInfo::walls ? walls : fluid) + padding : 0;
}

double Capacity::row_slots() const {
    return round_up(fluid / group_size + cell_rows + 1, slot_bundle);
}

double Capacity::rows() const {
    return has(feature_solve) ? round_up(fluid, largest_slice) : 0;
}

double Capacity::sum_folds() const {
    return round_up(std::clamp(std::sqrt(rows() / 16), 1.0, 256.0), fold_quantum);
}

void Capacity::grow_to_fit(const Tally& needed) {
    const auto grow = [](double& room, double need, double margin, double multiple) {
        if (need > room) room = round_up(need * margin, multiple);
    };
    grow(side_slots, needed.side_groups, 1.3, slot_bundle);
    grow(wall_slots, needed.wet_groups, 1.3, slot_bundle);
    grow(list_capacity, needed.longest_list + list_chunk, 1, list_chunk);
    grow(long_list_capacity, needed.longest_long_list + list_chunk, 1.1, list_chunk);
    grow(row_capacity, needed.row_capacity, 1.1, 1);
}

Footprint footprint_of(const Capacity& capacity, Precision precision) {
    Footprint footprint;
    const auto add_array = [&](double bytes) {
        footprint.bytes += bytes;
        footprint.largest_array = std::max(footprint.largest_array, bytes);
    };
    Fields fields{};
    Fields sorted{};
    for_each_owner(
        [&]<class T>(const FieldInfo& field, Array<T>) {
            add_array(static_cast<double>(device_size<T>(precision)) * capacity.length_of(field));
        },
        fields, sorted);

    constexpr double index = sizeof(uint);
    const auto scalar = static_cast<double>(real_bytes(precision));
    add_array(index * (capacity.cells + capacity.body_cells));
    footprint.bytes +=
        index * (std::min(capacity.ranks, 2.0) * (2 * capacity.cells + capacity.cells / scan_width) +
                 capacity.body_walls / group_size);
    footprint.bytes += index * (capacity.row_slots() * (capacity.list_capacity + 3) +
                                capacity.long_slots() * (capacity.long_list_capacity + 3));
    if (capacity.has(feature_surface_tension)) add_array(index * drop_words * capacity.fluid);
    if (capacity.has(feature_stored_matrix))
        footprint.bytes += capacity.rows() * (capacity.row_capacity * (index + scalar) + 2 * index);
    // In vectors: the sums of a solve, a body's wall with its load and its contact, and a facet with its
    // node.
    footprint.bytes += 4 * scalar *
                       (std::pow(capacity.sum_folds(), 2) + 4 * capacity.slabs + 1.25 * capacity.nodes +
                        9 * capacity.body_walls + 5 * capacity.facets);
    return footprint;
}

}  // namespace spume
