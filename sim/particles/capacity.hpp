// How much a scene has room for on a device.
#pragma once

#include "sim/core/compute.hpp"
#include "sim/particles/field_list.hpp"
#include "sim/particles/progress.h"

namespace spume {

inline constexpr double most_particles = 250e6;  // an entry of a list has 28 bits for the index

double round_up(double count, double multiple);

// Counts, as reals: a mistyped spacing can ask for more than an integer holds.
struct Capacity {
    uint features = feature_always;
    double ranks = 1;  // that share the fluid; all else is whole on each

    double fluid = 0;         // with places to spare, if there are inlets
    double likely_fluid = 0;  // once the inlets have run for a while
    double emitters = 0;
    double walls = 0;
    double body_walls = 0;  // among those
    double facets = 0;

    double hash_bits = 0;
    double cells = 0;  // in the table
    double cell_rows = 0;
    double body_cells = 0;  // of the bodies' own grids

    double slabs = 0;  // 0 without multigrid
    double nodes = 0;  // of all its levels

    // These are first guesses, and grow when a rebuild or an assembly needs more.
    double side_slots = 0;
    double wall_slots = 0;
    double list_capacity = 0;
    double long_list_capacity = 0;
    double row_capacity = 0;

    bool has(uint feature) const { return (features & feature) != 0; }
    // 0 for a field that does not exist.
    double length_of(const FieldInfo& field) const;
    double row_slots() const;
    double long_slots() const { return wall_slots + side_slots; }
    // Of the matrix: 0 without a solve.
    double rows() const;
    double sum_folds() const;

    void grow_to_fit(const Tally& needed);
};

struct Footprint {
    double bytes = 0;
    double largest_array = 0;
};

// What that takes of a device's memory.
Footprint footprint_of(const Capacity& capacity, Precision precision);

}  // namespace spume
