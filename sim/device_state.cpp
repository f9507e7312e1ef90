#include "sim/device_state.hpp"

#include <algorithm>
#include <bit>

#include "sim/neighbours/search.hpp"
#include "sim/physics/pressure.h"
#include "sim/physics/viscosity.h"
#include "sim/schemes/explicit_scheme.hpp"

namespace spume {

DeviceState::DeviceState(const Scene& scene, Geometry geometry, const Gauges& gauges, Backend& backend,
                         std::size_t page_bytes)
    : memory_(backend),
      room_(room_for(
          scene, {static_cast<double>(geometry.fluid.size()), static_cast<double>(geometry.walls.size())})),
      page_bytes_(page_bytes) {
    auto& [constants, sizes, fields] = arguments_;
    constants = explicit_constants(scene, geometry.origin);
    sizes.first_wall = static_cast<uint>(geometry.fluid.size());
    const WallIndex walls = sort_walls(geometry.walls, constants.grid, sizes.first_wall);
    room_.wall_groups = static_cast<double>(walls.groups.size());
    sizes.wall_groups = static_cast<uint>(walls.groups.size());
    sizes.cells = static_cast<uint>(room_.cells);
    sizes.barriers = static_cast<uint>(geometry.barriers.pieces.size());
    sizes.gauge_threads = static_cast<uint>(room_.gauge_threads);

    for_each_array(fields, room_, [&](auto& array, double count) {
        memory_.allocate(array, static_cast<std::size_t>(count));
    });
    memory_.allocate(fields.barriers, geometry.barriers.pieces.size());
    memory_.allocate(fields.vertices, geometry.barriers.vertices.size());
    memory_.allocate(fields.leg_length, 1, Placement::host);
    memory_.allocate(fields.reported_clock, 1, Placement::host);
    memory_.allocate(fields.reported_tally, 1, Placement::host);
    memory_.allocate(fields.readings, gauges.reading_count(sizes), Placement::host);
    memory_.allocate(fields.snapshot, 1, Placement::host);

    memory_.upload(fields.barriers, geometry.barriers.pieces);
    memory_.upload(fields.vertices, geometry.barriers.vertices);
    memory_.upload(fields.wall_start, walls.starts);
    memory_.upload(fields.wall_groups, walls.groups);
    memory_.upload(fields.gauges, gauges.definitions());
    upload_particles(scene, geometry);
    allocate_lists();
}

void DeviceState::upload_particles(const Scene& scene, const Geometry& geometry) {
    const Fields& fields = arguments_.fields;
    std::vector<real4> values;
    values.reserve(geometry.fluid.size() + geometry.walls.size());
    const auto upload = [&](Real4Array array, auto of_fluid, auto... of_wall) {
        values.clear();
        std::ranges::transform(geometry.fluid, std::back_inserter(values), of_fluid);
        (std::ranges::transform(geometry.walls, std::back_inserter(values), of_wall), ...);
        memory_.upload(array, values);
    };

    const double stiffness = scene.material().density * kinematic_pressure(1, scene.solver.sound_speed);
    const auto unset = [](const FluidParticle&) { return real4(0); };
    upload(
        fields.position,
        [&](const FluidParticle& fluid) { return real4(fluid.position, fluid.pressure / stiffness); },
        [](const WallParticle& wall) { return real4(wall.position, 0); });
    upload(fields.velocity, [](const FluidParticle& fluid) { return real4(fluid.velocity, 0); });
    upload(fields.midpoint, unset,
           [](const WallParticle& wall) { return real4(wall.position, relative_volume(0)); });
    upload(fields.kicked, unset, [](const WallParticle& wall) {
        return real4(0, 0, 0, wall_standoff(wall.kind == WallKind::no_slip, wall.depth));
    });

    std::vector<real> coordinates(arguments_.sizes.first_wall + geometry.walls.size());
    for (int axis = 0; const RealArray array : {fields.search_x, fields.search_y, fields.search_z}) {
        std::ranges::transform(geometry.walls, coordinates.begin() + arguments_.sizes.first_wall,
                               [&](const WallParticle& wall) { return wall.position[axis]; });
        memory_.upload(array, coordinates);
        ++axis;
    }

    Tally tally{.particles = arguments_.sizes.first_wall, .rebuild_due = 1};
    std::vector<uint> ids;
    for (const FluidParticle& fluid : geometry.fluid) {
        ids.push_back(static_cast<uint>(ids.size()));
        tally.speed_bits = std::max(tally.speed_bits, float_bits(glm::length(fluid.velocity)));
    }
    memory_.upload(fields.id, ids);
    memory_.upload(fields.tally, {tally});
}

void DeviceState::grow_lists(const Tally& needed) {
    room_.grow_to_fit(needed);
    allocate_lists();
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
    memory_.bind(arguments_);
}

}  // namespace spume
