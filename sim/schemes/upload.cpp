#include "sim/schemes/upload.hpp"

#include "sim/bodies/tables.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/schemes/planning.hpp"
#include "sim/sph/openings/outlets.hpp"
#include "sim/sph/openings/tables.hpp"
#include "sim/sph/sealed/part_words.h"

namespace spume {
namespace {

void upload_openings(const Scene& scene, const Geometry& geometry, Arguments& arguments,
                     DeviceMemory& memory) {
    Sizes& sizes = arguments.sizes;
    Openings& openings = arguments.openings;
    const std::vector<Aperture> apertures = Outlets(scene).apertures_at(geometry.time);
    memory.assign(openings.apertures, apertures);
    sizes.pumps = static_cast<uint>(std::ranges::count_if(scene.inlets, &Inlet::draws));
    sizes.first_pump = static_cast<uint>(apertures.size()) - sizes.pumps;
    sizes.outlets = static_cast<uint>(scene.outlets.size());
    sizes.pistons = static_cast<uint>(geometry.emitters.size());
    sizes.emitters = sizes.pistons + static_cast<uint>(geometry.reservoirs.size());
    if (sizes.emitters == 0) return;

    sizes.first_emitter_id = geometry.ranks.max_of(
        geometry.ids.empty() ? static_cast<uint>(geometry.fluid.size()) : std::ranges::max(geometry.ids) + 1);
    memory.assign(openings.emitters, emitters_of(scene, geometry));
    if (sizes.pistons > 0) memory.allocate(openings.emitter_velocities, 2 * geometry.emitters.size());
}

void upload_shapes(const Barriers& barriers, const Sizes& sizes, Shapes& shapes, DeviceMemory& memory) {
    memory.assign(shapes.barriers, barriers.pieces);
    memory.assign(shapes.vertices, barriers.vertices);
    memory.assign(shapes.mesh_nodes, barriers.mesh_nodes);
    memory.assign(shapes.mesh_corners, barriers.mesh_corners);
    if (sizes.index_words == 0) return;
    memory.allocate(shapes.bounds, std::size_t{2} * (sizes.barriers + sizes.bodies));
    memory.allocate(shapes.index_bits, std::size_t{sizes.index_cells} * sizes.index_words);
}

// All that depends on the number and the order of the walls, but their fields.
void upload_wall_tables(const BodyTables& tables, const Geometry& geometry, Arguments& arguments,
                        DeviceMemory& memory) {
    Sizes& sizes = arguments.sizes;
    memory.assign(arguments.search.wall_start, tables.walls.starts);
    memory.assign(arguments.search.wall_groups, tables.walls.groups);
    if (sizes.pistons > 0) {
        const std::vector<uint> walls = emitter_walls_of(geometry);
        sizes.emitter_walls = static_cast<uint>(walls.size()) / sizes.pistons;
        memory.assign(arguments.openings.emitter_walls, walls);
    }
    if (sizes.bodies == 0) return;
    BodyArrays& bodies = arguments.bodies;
    memory.assign(bodies.plans, tables.plans);
    memory.assign(bodies.ranges, tables.ranges);
    memory.assign(bodies.walls, tables.body_walls);
    memory.allocate(bodies.wall_loads, tables.body_walls.size());
    memory.allocate(bodies.wall_stresses, tables.body_walls.size());
    memory.allocate(bodies.wettings, tables.body_walls.size());
    memory.assign(bodies.share_starts, tables.share_starts);
    memory.assign(bodies.fold_starts, tables.fold_starts);
    memory.allocate(bodies.load_shares, std::size_t{load_sums} * sizes.load_shares);
    memory.allocate(bodies.load_folds, std::size_t{load_sums} * sizes.load_folds);
}

void upload_bodies(const BodyTables& tables, const Sizes& sizes, BodyArrays& bodies, DeviceMemory& memory) {
    if (sizes.bodies == 0) return;
    memory.assign(bodies.states, tables.bodies);
    memory.allocate(bodies.impulses, std::size_t{impulse_words} * sizes.bodies);
    const std::size_t floating = floating_bodies(sizes);
    memory.allocate(bodies.touches, sizes.walls - sizes.first_floating_wall);
    memory.allocate(bodies.contacts, contact_slots * floating);
    memory.allocate(bodies.contact_keys, contact_stride * floating);
    memory.allocate(bodies.touched_by, floating_words(sizes) * floating);
    memory.allocate(bodies.listed_states, sizes.bodies);
}

}  // namespace

DeviceState upload_scene(const Scene& scene, Geometry geometry, Backend& backend, std::size_t page_bytes) {
    Capacity capacity =
        capacity_for(scene,
                     {.fluid = static_cast<double>(geometry.particles()),
                      .wall = static_cast<double>(geometry.walls.size()),
                      .emitters = static_cast<double>(geometry.emitters.size() + geometry.reservoirs.size())},
                     backend.info().backend, geometry.ranks.count());
    capacity.fluid = std::max(capacity.fluid, static_cast<double>(geometry.fluid.size()) + capacity.emitters);
    capacity.features |= features_of_geometry(scene, geometry);
    Constants constants = constants_for(scene, geometry.origin);
    constants.grid.cells.w = capacity.hash_bits;
    constants.squeezed_low = {geometry.squeezed.min - geometry.origin, 0};
    constants.squeezed_high = {geometry.squeezed.max - geometry.origin, 0};
    keep_up_with_emitters(scene, geometry, constants);

    Sizes sizes{.places = static_cast<uint>(capacity.fluid), .features = capacity.features};
    const BodyTables bodies = lay_out_bodies(scene, constants.grid, geometry, sizes);
    lay_out_barriers(scene, geometry.barriers, sizes);
    lay_out_solid_index(scene, constants, sizes);
    sizes.parts = geometry.parts + (sizes.has(feature_parts) ? spare_parts : 0);
    sizes.absorbers = static_cast<uint>(scene.absorbers.size());
    sizes.materials = static_cast<uint>(scene.used_materials().size());
    sizes.first_material = static_cast<uint>(scene.used_materials().front());
    capacity.body_walls = static_cast<double>(bodies.body_walls.size());
    capacity.body_cells = static_cast<double>(bodies.walls.starts.size()) - capacity.cells - 1;

    DeviceState state(backend, capacity, constants, sizes, page_bytes, geometry.ranks);
    state.rebind([&, &memory = state.memory()](Arguments& arguments) {
        memory.assign(arguments.tables.material_laws, material_laws_of(scene));
        memory.assign(arguments.tables.absorbers, absorbing_zones(scene));
        memory.allocate(arguments.tables.rod, 1);
        memory.allocate(arguments.solver.part_sums, std::size_t{part_words} * sizes.parts + 1);
        memory.allocate(arguments.solver.part_means, sizes.parts);
        upload_shapes(geometry.barriers, sizes, arguments.shapes, memory);
        upload_bodies(bodies, sizes, arguments.bodies, memory);
        upload_openings(scene, geometry, arguments, memory);
        upload_wall_tables(bodies, geometry, arguments, memory);
    });
    upload_walls(scene, geometry.walls, state);
    upload_initial_state(scene, geometry, state);
    return state;
}

void replace_walls(const Scene& scene, Geometry geometry, DeviceState& state) {
    state.resize_walls(geometry.walls.size());
    state.rebind([&](Arguments& arguments) {
        BodyTables bodies = lay_out_bodies(scene, arguments.constants.grid, geometry, arguments.sizes);
        // A body may have been given a drive since.
        for (std::size_t body = 0;
             const RigidPlan& plan : state.memory().download(arguments.bodies.plans, bodies.plans.size()))
            bodies.plans[body++].drive = plan.drive;
        upload_wall_tables(bodies, geometry, arguments, state.memory());
    });
    upload_walls(scene, geometry.walls, state);
}

}  // namespace spume
