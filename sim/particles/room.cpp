#include "sim/particles/room.hpp"

#include <algorithm>

#include "sim/analysis/probes/gauge.h"
#include "sim/analysis/probes/gauges.hpp"
#include "sim/bodies/tables.hpp"
#include "sim/linalg/multigrid/levels.h"
#include "sim/particles/neighbours/search.hpp"
#include "sim/schemes/step_limits.hpp"
#include "sim/shapes/mesh/model.hpp"
#include "sim/sph/terms/projection.h"

namespace spume {

namespace {

double round_up(double count, double multiple) {
    return std::ceil(count / multiple) * multiple;
}

bool needs_multigrid(const Scene& scene, double fluid, const Room& room) {
    if (scene.solver.preconditioner != Preconditioner::automatic)
        return scene.solver.preconditioner == Preconditioner::multigrid;
    // Within the tolerance, it can leave a thick fluid a drift, which only a no-slip wall would stop.
    if (room.solves_viscosity && std::ranges::count(scene.solids, WallKind::no_slip, &Solid::wall) == 0)
        return false;
    // Its cost goes by the launches on a GPU and by the cells on the CPU, and its gain by the fluid's width.
    const double width = std::pow(fluid, 1.0 / scene.dimensions);
    return fluid > (scene.dimensions == 3 ? 100e3 : 2e3) && room.cells < fluid * width / 4;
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

void Room::hold(double particles) {
    fluid = particles;
    row_slots = round_up(fluid / group_size + cell_rows + 1, slot_bundle);
    if (row_capacity > 0) rows = round_up(fluid, largest_slice);
}

Room room_for(const Scene& scene, const ParticleEstimate& particles) {
    const real4 cells = grid_for(scene, Vec3(0)).cells;
    const double dimensions = scene.dimensions;
    // A stream is likely to grow many times as long as it is wide.
    const double likely_fluid =
        particles.fluid + 10 * std::pow(particles.emitters, dimensions / (dimensions - 1));
    const double face = std::pow(particles.fluid, (dimensions - 1) / dimensions);
    const double wetted = std::min(particles.wall, 3 * dimensions * face * scene.wall_layers());

    Room room;
    room.emitters = particles.emitters;
    room.walls = particles.wall;
    room.wall_groups = particles.wall / group_size;
    room.cells = cells.x * cells.y * cells.z;
    room.walls_move = scene.has_moving_solids();
    room.is_rich = is_rich(scene);
    room.is_thermal = scene.is_thermal();
    room.has_tension = scene.has_tension();
    room.solves_viscosity = solves_viscosity(scene);
    room.cell_rows = cells.y * cells.z;
    room.body_walls = particles.wall_of_bodies;
    for (const std::size_t solid : BodyOrder(scene).solids) {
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
    const double threads = std::clamp(likely_fluid / 16, 1.0, 250e3 / room.gauges);
    room.gauge_threads = round_up(std::min(threads, 16e3), 2 * gauge_fold) + gauge_fold;

    room.split_slots = round_up(face + 1, slot_bundle);
    room.wall_slots = round_up(wetted / group_size, slot_bundle);
    room.list_capacity = round_up(2.2 * scene.particles_in_support(), list_chunk) + list_chunk;
    const bool has_solve = scene.is_implicit() || room.solves_viscosity;
    const double coupled = std::pow(1 - least_coupled_closeness, dimensions) * scene.particles_in_support();
    if (has_solve) room.row_capacity = std::ceil(1.1 * coupled) + row_quantum;
    room.hold(particles.fluid + 8 * particles.emitters);
    if (!has_solve || !needs_multigrid(scene, likely_fluid, room)) return room;
    // As in levels.h, but in numbers that cannot overflow.
    Vec3 spans = glm::ceil(Vec3(cells) / (1.0 * block_width));
    room.slabs = spans.x * spans.y * cells.z;
    if (dimensions == 2) spans.z = 0;
    for (bool has_coarser = true; has_coarser; spans = glm::ceil(spans / 2.0)) {
        room.nodes += (spans.x + 1) * (spans.y + 1) * (spans.z + 1);
        has_coarser = std::max({spans.x, spans.y, spans.z}) > 2;
    }
    return room;
}

}  // namespace spume
