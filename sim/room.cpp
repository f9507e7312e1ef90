#include "sim/room.hpp"

#include <algorithm>

#include "sim/bodies/tables.hpp"
#include "sim/diagnostics/gauge.h"
#include "sim/diagnostics/gauges.hpp"
#include "sim/mesh/model.hpp"
#include "sim/neighbours/search.hpp"
#include "sim/physics/projection.h"
#include "sim/sparse/aggregates.h"

namespace spume {

namespace {

double round_up(double count, double multiple) {
    return std::ceil(count / multiple) * multiple;
}

// In a smaller scene its further passes cost a GPU more than the iterations that it saves.
bool needs_multigrid(const Scene& scene, const ParticleEstimate& particles) {
    if (scene.solver.preconditioner != Preconditioner::automatic)
        return scene.solver.preconditioner == Preconditioner::multigrid;
    return particles.fluid > (scene.dimensions == 3 ? 300e3 : 10e3);
}

}  // namespace

double Room::sum_folds() const {
    return round_up(std::clamp(std::sqrt(rows / 16), 1.0, 256.0), fold_quantum);
}

void Room::grow_to_fit(const Tally& needed) {
    const auto grow = [](double& room, double need, double margin, double multiple) {
        if (need > room) room = round_up(need * margin, multiple);
    };
    grow(split_slots, needed.split_groups, 2, slot_bundle);
    grow(wall_slots, needed.wet_groups, 1.3, slot_bundle);
    grow(list_capacity, needed.longest_list + list_chunk, 1, list_chunk);
    grow(row_capacity, needed.row_capacity, 1.1, 1);
}

Room room_for(const Scene& scene, const ParticleEstimate& particles) {
    const real4 cells = grid_for(scene, Vec3(0)).cells;
    const double dimensions = scene.dimensions;
    const double face = std::pow(particles.fluid, (dimensions - 1) / dimensions);
    const double wetted = std::min(particles.wall, 3 * dimensions * face * scene.wall_layers());

    Room room;
    room.fluid = particles.fluid;
    room.walls = particles.wall;
    room.wall_groups = particles.wall / group_size;
    room.cells = cells.x * cells.y * cells.z;
    room.walls_move = scene.has_moving_solids();
    room.body_walls = particles.wall_of_bodies;
    for (const std::size_t solid : Roster(scene).solids) {
        const Box box = bounds(scene.solids[solid].shape, scene.dimensions);
        const real4 own =
            glm::min(grid_over(box, scene).cells, scene.solids[solid].moves() ? real4(1e9) : cells);
        room.body_cells += own.x * own.y * own.z;
    }
    for (const Solid& solid : scene.solids) {
        if (const auto* mesh = std::get_if<Mesh>(&solid.shape))
            room.facets += static_cast<double>(mesh->model->surface.triangles.size());
    }
    room.gauges = static_cast<double>(gauge_count(scene));
    // An odd multiple, so that a thread's particles do not all fall on one set of the CPU's cache.
    const double threads = std::clamp(particles.fluid / 16, 1.0, 250e3 / room.gauges);
    room.gauge_threads = round_up(std::min(threads, 16e3), 2 * gauge_fold) + gauge_fold;
    room.row_slots = round_up(particles.fluid / group_size + cells.y * cells.z + 1, slot_bundle);
    room.split_slots = round_up(face + 1, slot_bundle);
    room.wall_slots = round_up(wetted / group_size, slot_bundle);
    room.list_capacity = round_up(2.2 * scene.particles_in_support(), list_chunk) + list_chunk;
    if (!scene.is_implicit()) return room;
    room.rows = round_up(particles.fluid, largest_slice);
    const double coupled = std::pow(1 - least_coupled_closeness, dimensions) * scene.particles_in_support();
    room.row_capacity = std::ceil(1.1 * coupled) + row_quantum;
    if (!needs_multigrid(scene, particles)) return room;
    const Vec3 districts = glm::ceil(Vec3(cells) / (4.0 * block_width));
    room.blocks = districts.x * districts.y * districts.z * std::pow(4, dimensions);
    room.slabs = room.blocks * (dimensions == 3 ? block_width : 1);
    return room;
}

}  // namespace spume
