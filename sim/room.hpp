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
    double body_walls = 0;
    double body_cells = 0;
    double facets = 0;
    bool walls_move = false;
    double gauges = 0;
    double gauge_threads = 0;
    double row_slots = 0;
    double rows = 0;   // 0 for the explicit scheme
    double slabs = 0;  // 0 without multigrid
    double blocks = 0;
    // These four are first guesses, and grow when a rebuild needs more.
    double split_slots = 0;
    double wall_slots = 0;
    double list_capacity = 0;
    double row_capacity = 0;

    double slots() const { return row_slots + split_slots + wall_slots; }
    double sum_folds() const;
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
    visit(fields.velocity, room.rows > 0 || room.walls_move ? particles : room.fluid);
    if (room.walls_move) visit(fields.acceleration, particles);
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
    visit(fields.slab_sums, room.slabs);
    visit(fields.ward_sums, room.blocks / 4);
    visit(fields.block_correction, room.blocks);
}

}  // namespace spume
