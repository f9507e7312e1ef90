#include "sim/schemes/planning.hpp"

#include "sim/geometry/boundary_integral.h"
#include "sim/geometry/ground_tiles.hpp"
#include "sim/linalg/multigrid/levels.h"
#include "sim/particles/neighbours/search.hpp"
#include "sim/scene/body_order.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/scene/survey.hpp"
#include "sim/schemes/step_limits.hpp"
#include "sim/shapes/boxes.hpp"
#include "sim/shapes/mesh/model.hpp"
#include "sim/sph/implicit/poisson.h"

namespace spume {
namespace {

uint those_that_hold(std::initializer_list<std::pair<uint, bool>> features) {
    uint held = 0;
    for (const auto& [feature, holds] : features) held |= holds ? feature : 0;
    return held;
}

// A solid whose path is prescribed may shut fluid off.
bool has_gate(const Scene& scene) {
    return std::ranges::any_of(scene.solids, [](const Solid& solid) {
        return solid.moves() && !solid.container && !solid.floating;
    });
}

uint features_of_scene(const Scene& scene) {
    const BodyOrder bodies(scene);
    const bool is_viscous_solve = solves_viscosity(scene);
    const auto any_material = [&](auto holds) {
        return std::ranges::any_of(scene.used_materials(),
                                   [&](std::size_t used) { return holds(scene.materials[used]); });
    };
    const bool has_gas = any_material([&](const Material& each) { return softness_of(each, scene) > 1; });
    const bool depends_on_shear = scene.solver.smagorinsky > 0 || any_material([](const Material& each) {
                                      return each.rheology.has_value();
                                  });
    const auto [frames_have_shear_rate, frames_have_viscosity] = scene.output.fields;
    return those_that_hold({
        {feature_always, true},
        {feature_periodic, glm::any(scene.periodic)},
        {feature_heterogeneous, is_heterogeneous(scene)},
        {feature_mixture, is_mixture(scene)},
        {feature_bodies, !bodies.solids.empty()},
        {feature_shifting, scene.solver.shifting != Shifting::off},
        {feature_shear_dependence, depends_on_shear},
        {feature_thermal, scene.is_thermal()},
        {feature_expansion,
         any_material([](const Material& each) { return each.thermal_expansion.value_or(0) != 0; })},
        {feature_gas, has_gas},
        {feature_surface_tension, scene.has_tension()},
        {feature_implicit_pressure, scene.is_implicit()},
        {feature_implicit_viscosity, is_viscous_solve},
        {feature_belts,
         std::ranges::any_of(scene.solids,
                             [](const Solid& solid) { return solid.surface_velocity.has_value(); })},
        {feature_rough_walls, std::ranges::any_of(scene.solids, &Solid::makes_eddies)},
        {feature_moving_walls, scene.has_moving_solids()},
        {feature_overlaps, bodies.first_driven < bodies.first_floating && scene.solids.size() > 1},
        {feature_parts, scene.is_implicit() && has_gate(scene)},
        {feature_compliant_walls, scene.is_implicit() && bodies.first_floating < bodies.solids.size()},
        {feature_general_search, glm::any(scene.periodic) || !bodies.solids.empty()},
        {feature_shear_rate, depends_on_shear || frames_have_shear_rate || frames_have_viscosity},
        {feature_shear_rate_output, frames_have_shear_rate},
        {feature_viscosity_output, frames_have_viscosity},
    });
}

bool needs_multigrid(const Scene& scene, double fluid, const Capacity& capacity) {
    if (scene.solver.preconditioner != Preconditioner::automatic)
        return scene.solver.preconditioner == Preconditioner::multigrid;
    // Within the tolerance, it can leave a thick fluid a drift, which only a no-slip wall would stop.
    if (capacity.has(feature_implicit_viscosity) &&
        std::ranges::count(scene.solids, WallKind::no_slip, &Solid::wall) == 0)
        return false;
    // Its cost goes by the launches on a GPU and by the cells on the CPU, and its gain by the fluid's width.
    const double width = std::pow(fluid, 1.0 / scene.dimensions);
    return fluid > (scene.dimensions == 3 ? 100e3 : 2e3) && capacity.cells < fluid * width / 4;
}

// As in levels.h, but in numbers that cannot overflow. Its lattices need every cell of the grid.
void add_multigrid(const real4& cells, int dimensions, Capacity& capacity) {
    capacity.features |= feature_multigrid;
    Vec3 spans = glm::ceil(Vec3(cells) / (1.0 * block_width));
    capacity.slabs = spans.x * spans.y * cells.z;
    if (dimensions == 2) spans.z = 0;
    for (bool has_coarser = true; has_coarser; spans = glm::ceil(spans / 2.0)) {
        capacity.nodes += (spans.x + 1) * (spans.y + 1) * (spans.z + 1);
        has_coarser = std::max({spans.x, spans.y, spans.z}) > 2;
    }
}

}  // namespace

Capacity capacity_for(const Scene& scene, const ParticleEstimate& particles, BackendKind backend,
                      double ranks) {
    Grid grid = grid_for(scene, Vec3(0));
    const real4 cells = grid.cells;
    const double dimensions = scene.dimensions;
    // A stream is likely to grow many times as long as it is wide.
    const double likely_fluid =
        particles.fluid + 10 * std::pow(particles.emitters, dimensions / (dimensions - 1));
    const double share = particles.fluid / ranks;
    const double face = std::pow(share, (dimensions - 1) / dimensions);
    const double halo = std::min(ranks - 1, 2 * dimensions) * face * halo_width(scene) / scene.spacing;
    const double held = ranks == 1 ? share : std::ceil(1.06 * share + halo) + largest_slice;
    const double wetted =
        std::min(particles.wall_of_bodies, 3 * dimensions * face / std::pow(element_size, dimensions - 1));

    Capacity capacity{.features = features_of_scene(scene) | (ranks > 1 ? feature_ranks : 0),
                      .ranks = ranks,
                      .likely_fluid = likely_fluid / ranks};
    capacity.emitters = particles.emitters;
    capacity.walls = particles.wall;
    capacity.cells = cells.x * cells.y * cells.z;
    capacity.cell_rows = cells.y * cells.z;
    capacity.body_walls = particles.wall_of_bodies;
    for (const std::size_t solid : BodyOrder(scene).solids) {
        const Box box = bounds(scene.solids[solid].shape, scene.dimensions);
        const real4 own =
            glm::min(grid_over(box, scene).cells, scene.solids[solid].moves() ? real4(1e9) : cells);
        capacity.body_cells += own.x * own.y * own.z;
    }
    for (const Solid& solid : scene.solids) {
        if (const auto* mesh = std::get_if<Mesh>(&solid.shape))
            capacity.facets += static_cast<double>(mesh->model->surface.triangles.size());
    }

    // Three layers, on all sides but one.
    capacity.side_slots =
        round_up(std::min(share, 3 * (2 * dimensions - 1) * face + halo) / group_size + 1, slot_bundle);
    capacity.wall_slots = round_up(wetted / group_size, slot_bundle);
    capacity.list_capacity = round_up(1.9 * scene.listed_particles(), list_chunk) + list_chunk;
    capacity.long_list_capacity = round_up(1.6 * capacity.list_capacity, list_chunk);
    const bool has_solve = capacity.has(feature_solve);
    const double coupled = std::pow(1 - least_coupled_closeness, dimensions) * scene.particles_in_support();
    // The CPU loads an entry faster than it could work one out.
    if (has_solve &&
        (backend == BackendKind::cpu || scene.compute.sparse_product != ProductKind::matrix_free))
        capacity.features |= feature_stored_matrix;
    if (capacity.has(feature_stored_matrix)) capacity.row_capacity = std::ceil(1.1 * coupled) + row_quantum;
    // Growing takes as long as thousands of steps.
    capacity.fluid = held + (particles.emitters == 0 ? 0 : std::floor(share / 32) + 8 * particles.emitters);
    if (has_solve && needs_multigrid(scene, likely_fluid, capacity)) {
        add_multigrid(cells, scene.dimensions, capacity);
        return capacity;
    }
    double poured = 0;
    for (const Inlet& inlet : scene.inlets) poured += inlet.volume / scene.particle_volume();
    // Four elements crowd a cell as one particle does.
    double points = held + poured / ranks + particles.wall / 4;
    if (geometry::has_tiled_ground(scene)) points *= 4;  // for the ground that is still to be laid
    capacity.hash_bits = grid.cells.w = hash_bits_for(grid, points);
    capacity.cell_rows = table_rows(grid);
    capacity.cells = capacity.cell_rows * cells.x;
    return capacity;
}

uint features_of_geometry(const Scene& scene, const Geometry& geometry) {
    // A piston in a wall has nothing behind it.
    const auto hides = [](const WallElement& wall) { return wall.is_thin && wall.emitter == no_emitter; };
    return those_that_hold({{feature_thin_walls, std::ranges::any_of(geometry.walls, hides) ||
                                                     std::ranges::count(geometry.barriers.pieces, 1.0,
                                                                        &Barrier::has_thin_part) > 0},
                            {feature_free_surface, geometry.has_free_surface},
                            {feature_parts, geometry.parts > 1},
                            {feature_held_compression,
                             !scene.is_implicit() && (geometry.parts > 1 || !(geometry.has_free_surface ||
                                                                              scene.has_openings()))}});
}

}  // namespace spume
