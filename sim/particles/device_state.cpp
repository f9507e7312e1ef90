#include "sim/particles/device_state.hpp"

#include <algorithm>
#include <bit>

#include "sim/core/error.hpp"
#include "sim/particles/neighbours/search.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/schemes/constants.hpp"
#include "sim/schemes/first_state.hpp"
#include "sim/sph/openings/tables.hpp"

namespace spume {

namespace {

// With no free surface to take up their disorder, particles that follow the flow line up and leave voids. And
// curvature cannot be told from particles in disorder.
bool needs_shifting(const Scene& scene, const Geometry& geometry) {
    if (scene.solver.shifting != Shifting::automatic) return scene.solver.shifting == Shifting::on;
    return glm::any(scene.periodic) || !geometry.has_free_surface || scene.has_tension();
}

}  // namespace

DeviceState::DeviceState(const Scene& scene, Geometry geometry, const Gauges& gauges, Backend& backend,
                         std::size_t page_bytes)
    : backend_(backend),
      memory_(backend),
      room_(room_for(scene, {.fluid = static_cast<double>(geometry.fluid.size()),
                             .wall = static_cast<double>(geometry.walls.size()),
                             .emitters = static_cast<double>(geometry.emitters.size())})),
      page_bytes_(page_bytes) {
    auto& [constants, sizes, fields] = arguments_;
    constants = constants_for(scene, geometry.origin);
    keep_up_with_emitters(scene, geometry, constants);
    set_switches(scene, geometry);
    sizes.first_wall = static_cast<uint>(room_.fluid);
    const BodyTables bodies = lay_out_bodies(scene, geometry, sizes);
    const WallIndex& walls = bodies.walls;
    room_.body_walls = static_cast<double>(bodies.seats.size());
    room_.body_cells = static_cast<double>(walls.starts.size()) - room_.cells - 1;
    room_.wall_groups = static_cast<double>(walls.groups.size());
    sizes.wall_groups = static_cast<uint>(walls.groups.size());
    sizes.cells = static_cast<uint>(room_.cells);
    sizes.gauge_threads = static_cast<uint>(room_.gauge_threads);

    for_each_array(fields, room_, [&](auto& array, double count) {
        memory_.allocate(array, static_cast<std::size_t>(count));
    });
    memory_.allocate(fields.leg_length, 1, Placement::host);
    memory_.allocate(fields.reported_clock, 1, Placement::host);
    memory_.allocate(fields.reported_tally, 1, Placement::host);
    memory_.allocate(fields.readings, gauges.reading_count(sizes), Placement::host);
    memory_.allocate(fields.snapshot, 1, Placement::host);

    upload_solids(scene, geometry.barriers, bodies);
    memory_.upload(fields.wall_start, walls.starts);
    memory_.upload(fields.wall_groups, walls.groups);
    memory_.upload(fields.gauges, gauges.definitions());
    upload_openings(scene, geometry);
    if (room_.is_rich) place(fields.material_laws, material_laws_of(scene));
    upload_first_state(scene, geometry, room_, fields, memory_);
    if (room_.rows > 0) set_up_solve(scene.compute.sparse_product);
    allocate_lists();
    bind();
}

void DeviceState::set_switches(const Scene& scene, const Geometry& geometry) {
    Sizes& sizes = arguments_.sizes;
    const auto flag = [](bool is_on) { return is_on ? 1U : 0U; };
    sizes.implicit = flag(scene.is_implicit());
    sizes.periodic = flag(glm::any(scene.periodic));
    sizes.free_surface = flag(geometry.has_free_surface);
    sizes.shifting = flag(needs_shifting(scene, geometry));
    sizes.pressed = flag(!scene.is_implicit() && (scene.held_gravity() != Vec3(0) || scene.has_tension()));
    sizes.rich = flag(room_.is_rich);
    sizes.viscous_solve = flag(room_.solves_viscosity);
    sizes.shearing = flag(scene.solver.smagorinsky > 0 ||
                          std::ranges::any_of(scene.used_materials(), [&](std::size_t used) {
                              return scene.materials[used].rheology.has_value();
                          }));
    sizes.thermal = flag(room_.is_thermal);
    sizes.tension = flag(room_.has_tension);
    sizes.frames_have_properties = flag(room_.is_rich || std::ranges::count(scene.output.fields, true) > 0);
    sizes.first_material = static_cast<uint>(scene.used_materials().front());
}

void DeviceState::upload_openings(const Scene& scene, const Geometry& geometry) {
    auto& [constants, sizes, fields] = arguments_;
    if (const std::vector<Aperture> apertures = apertures_of(scene); !apertures.empty())
        place(fields.apertures, apertures);
    sizes.outlets = static_cast<uint>(scene.outlets.size());
    sizes.emitters = static_cast<uint>(geometry.emitters.size());
    if (sizes.emitters == 0) return;
    const std::vector<uint> walls = emitter_walls_of(geometry);
    sizes.emitter_walls = static_cast<uint>(walls.size()) / sizes.emitters;
    sizes.first_emitter_id =
        geometry.ids.empty() ? static_cast<uint>(geometry.fluid.size()) : std::ranges::max(geometry.ids) + 1;
    place(fields.emitters, emitters_of(scene, geometry));
    place(fields.emitter_walls, walls);
    memory_.allocate(fields.emitter_velocities, 2 * geometry.emitters.size());
}

void DeviceState::upload_solids(const Scene& scene, const Barriers& barriers, const BodyTables& bodies) {
    auto& [constants, sizes, fields] = arguments_;
    place(fields.barriers, barriers.pieces);
    place(fields.vertices, barriers.vertices);
    place(fields.mesh_nodes, barriers.mesh_nodes);
    place(fields.mesh_corners, barriers.mesh_corners);
    if (!scene.absorbers.empty()) place(fields.absorbers, absorbing_zones(scene));
    sizes.absorbers = static_cast<uint>(scene.absorbers.size());
    if (sizes.bodies == 0) return;

    place(fields.bodies, bodies.bodies);
    place(fields.body_plans, bodies.plans);
    place(fields.body_ranges, bodies.ranges);
    place(fields.wall_seats, bodies.seats);
    place(fields.wall_slides, bodies.slides);
    memory_.allocate(fields.load_shares, std::size_t{2} * sizes.bodies * sizes.load_shares);
    memory_.allocate(fields.blows, std::size_t{blow_words} * sizes.bodies);
    memory_.allocate(fields.contacts, sizes.end_wall - sizes.first_floating_wall);
    memory_.allocate(fields.contact_keys, std::size_t{contact_stride} * sizes.bodies);
    if (sizes.first_driven_body == sizes.bodies) return;
    memory_.allocate(fields.listed_bodies, sizes.bodies);
    memory_.allocate(fields.listed_walls, sizes.end_wall - sizes.first_moving_wall);
}

void DeviceState::make_room(const Tally& needed) {
    const bool lists_grow = !lists_fit(arguments_.sizes, needed);
    const bool matrix_grows = needed.row_capacity > arguments_.sizes.row_capacity;
    room_.grow_to_fit(needed);
    if (needed.particles + arguments_.sizes.emitters > arguments_.sizes.first_wall)
        move_into(larger_room(needed.particles));
    if (lists_grow) allocate_lists();
    if (matrix_grows) allocate_matrix();
    if (lists_grow || matrix_grows) bind();
}

void DeviceState::hold(uint particles) {
    Room room = room_;
    room.hold(particles);
    move_into(room);
    allocate_lists();
    bind();
}

void DeviceState::allocate_lists() {
    auto& [constants, sizes, fields] = arguments_;
    sizes.row_slots = static_cast<uint>(room_.row_slots);
    sizes.split_slots = static_cast<uint>(room_.split_slots);
    sizes.wall_slots = static_cast<uint>(room_.wall_slots);
    sizes.list_capacity = static_cast<uint>(room_.list_capacity);

    const auto slots = static_cast<std::size_t>(room_.slots());
    const std::size_t page_slots = std::bit_floor(
        std::max<std::size_t>(page_bytes_ / (sizes.list_capacity * sizeof(uint)), slot_bundle));
    sizes.page_shift = static_cast<uint>(std::countr_zero(page_slots));

    constexpr std::size_t read_past_page = std::size_t{list_chunk} * slot_bundle;  // by reading ahead
    for (ListPage& page : pages_) memory_.release(page.entries);
    pages_.clear();
    for (std::size_t first = 0; first < slots; first += page_slots) {
        memory_.allocate(pages_.emplace_back().entries,
                         std::min(page_slots, slots - first) * sizes.list_capacity + read_past_page);
    }
    memory_.allocate(fields.list_pages, pages_.size());
    memory_.upload(fields.list_pages, pages_);
    memory_.allocate(fields.groups, slots);
    memory_.allocate(fields.list_length, slots);
}

void DeviceState::rebind(const std::function<void(Arguments&)>& change) {
    change(arguments_);
    bind();
}

void DeviceState::bind() {
    memory_.bind(arguments_);
    ++bindings_;
    if (delegates_product_) delegate_product();
}

}  // namespace spume
