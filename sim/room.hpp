// How much room a scene takes on a device.
#pragma once

#include "sim/arguments.h"
#include "sim/geometry/geometry.hpp"

namespace spume {

// Counts, as reals: a mistyped spacing can ask for more than an integer holds.
struct Room {
    double fluid = 0;
    double walls = 0;
    double wall_groups = 0;
    double cells = 0;
    double gauges = 0;
    double gauge_threads = 0;
    double row_slots = 0;
    // These three are first guesses, and grow when a rebuild needs more.
    double split_slots = 0;
    double wall_slots = 0;
    double list_capacity = 0;

    double slots() const { return row_slots + split_slots + wall_slots; }
    void grow_to_fit(const Tally& needed);
};

Room room_for(const Scene& scene, const ParticleEstimate& particles);

// Calls visit(array, elements) for each array on the device that keeps its size through a run.
template <class Visit>
void for_each_array(Fields& fields, const Room& room, Visit visit) {
    // The CPU reads whole vectors, past the last particle; the scan reads and writes whole tiles.
    const double particles = room.fluid + room.walls + list_chunk;
    const double cells = room.cells + scan_width;
    for (Real4Array* array : {&fields.position, &fields.midpoint, &fields.kicked}) visit(*array, particles);
    for (RealArray* array : {&fields.search_x, &fields.search_y, &fields.search_z}) visit(*array, particles);
    for (Real4Array* array : {&fields.velocity, &fields.remainder, &fields.sorted_remainder}) {
        visit(*array, room.fluid);
    }
    for (UintArray* array :
         {&fields.id, &fields.sorted_id, &fields.cell, &fields.arrival, &fields.cell_members}) {
        visit(*array, room.fluid);
    }
    visit(fields.diffusion, room.fluid);
    for (UintArray* array : {&fields.cell_count, &fields.fluid_start, &fields.wall_start})
        visit(*array, cells);
    double sums = cells;
    for (UintArray* array : {&fields.tile_count, &fields.block_count, &fields.region_count}) {
        visit(*array, sums = sums / scan_width + scan_width);
    }
    visit(fields.wall_groups, room.wall_groups);
    visit(fields.gauges, room.gauges);
    visit(fields.gauge_parts, room.gauges * room.gauge_threads);
    visit(fields.clock, 1);
    visit(fields.tally, 1);
    visit(fields.rod, 1);
}

}  // namespace spume
