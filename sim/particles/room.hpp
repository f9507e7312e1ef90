// How much room a scene takes on a device.
#pragma once

#include "sim/geometry/geometry.hpp"
#include "sim/particles/arguments.h"

namespace spume {

inline constexpr double most_particles = 250e6;  // an entry of a list has 28 bits for the index

// Counts, as reals: a mistyped spacing can ask for more than an integer holds.
struct Room {
    double fluid = 0;  // with places to spare, if there are inlets
    double emitters = 0;
    double walls = 0;
    double wall_groups = 0;
    double cells = 0;
    double body_walls = 0;
    double body_cells = 0;
    double facets = 0;
    bool walls_move = false;
    bool is_rich = false;
    bool is_thermal = false;
    bool has_tension = false;
    bool solves_viscosity = false;
    double cell_rows = 0;
    double gauges = 0;
    double gauge_threads = 0;
    double row_slots = 0;
    double rows = 0;   // 0 without a solve
    double slabs = 0;  // 0 without multigrid
    double nodes = 0;  // of all its levels
    // These four are first guesses, and grow when a rebuild needs more.
    double split_slots = 0;
    double wall_slots = 0;
    double list_capacity = 0;
    double row_capacity = 0;

    bool walls_have_velocity() const { return rows > 0 || walls_move || is_rich; }
    double slots() const { return row_slots + split_slots + wall_slots; }
    double sum_folds() const;
    void grow_to_fit(const Tally& needed);
    // Sets `fluid`, and the counts that follow from it.
    void hold(double particles);
};

Room room_for(const Scene& scene, const ParticleEstimate& particles);

// These call visit(array, elements). The first is for the arrays that have the fluid, and then the walls.
template <class Visit>
void for_each_array_with_walls(Fields& fields, const Room& room, Visit visit) {
    const auto visit_if = [&](bool is_needed, auto&... arrays) {
        // The CPU reads whole vectors, past the last particle.
        if (is_needed) (visit(arrays, room.fluid + room.walls + list_chunk), ...);
    };
    visit_if(true, fields.position, fields.midpoint, fields.kicked, fields.search_x, fields.search_y,
             fields.search_z);
    visit_if(room.walls_have_velocity(), fields.velocity);
    visit_if(room.walls_move, fields.acceleration);
    visit_if(room.is_rich, fields.matter, fields.surface);
    visit_if(room.is_thermal, fields.heat);
    visit_if(room.has_tension, fields.normals, fields.bends);
    visit_if(room.solves_viscosity, fields.drag, fields.slowed);
}

// The rest of those on the device, but for the lists, the matrix and the tables.
template <class Visit>
void for_each_other_array(Fields& fields, const Room& room, Visit visit) {
    // The scan reads and writes whole tiles.
    const double cells = room.cells + scan_width;
    if (!room.walls_have_velocity()) visit(fields.velocity, room.fluid);
    if (room.is_rich) visit(fields.sorted_matter, room.fluid);
    if (room.is_thermal) visit(fields.sorted_heat, room.fluid);
    if (room.solves_viscosity) visit(fields.drag_defect, room.fluid);
    if (room.walls_move && room.rows > 0) visit(fields.yielding, room.rows);
    visit(fields.wall_loads, room.body_walls);
    for (Real4Array* array : {&fields.remainder, &fields.sorted_remainder}) visit(*array, room.fluid);
    for (UintArray* array :
         {&fields.id, &fields.sorted_id, &fields.cell, &fields.arrival, &fields.cell_members}) {
        visit(*array, room.fluid);
    }
    visit(fields.diffusion, room.fluid);
    for (UintArray* array : {&fields.cell_count, &fields.fluid_start}) visit(*array, cells);
    visit(fields.wall_start, cells + room.body_cells);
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
    if (room.rows == 0) return;
    for (RealArray* array :
         {&fields.source, &fields.defect, &fields.row_sum, &fields.inverse_diagonal, &fields.solution,
          &fields.residual, &fields.operand, &fields.image, &fields.direction, &fields.direction_image}) {
        visit(*array, room.rows + 1);
    }
    for (UintArray* array : {&fields.slice_width, &fields.slice_start}) visit(*array, room.rows + 1);
    visit(fields.chunk_width, std::sqrt(room.rows) + 2);
    visit(fields.product_shares, room.sum_folds() * room.sum_folds());
    visit(fields.product_folds, room.sum_folds());
    visit(fields.solve, 1);
    visit(fields.slab_sums, 4 * room.slabs);
    visit(fields.node_sums, room.nodes);
    visit(fields.node_rises, room.nodes);
}

template <class Visit>
void for_each_array(Fields& fields, const Room& room, Visit visit) {
    for_each_array_with_walls(fields, room, visit);
    for_each_other_array(fields, room, visit);
}

}  // namespace spume
