#include "sim/room.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <optional>

#include "sim/device_memory.hpp"
#include "sim/diagnostics/gauge.h"
#include "sim/diagnostics/gauges.hpp"
#include "sim/error.hpp"
#include "sim/neighbours/search.hpp"
#include "sim/platform.hpp"
#include "sim/units.hpp"

namespace spume {

namespace {

constexpr double most_particles = 250e6;  // an entry of a list has 28 bits for the index
constexpr double most_cells = 2e9;
constexpr double most_cells_along_axis = 1e6;  // beyond it, fp32 cannot place a particle in its cell

double round_up(double count, double multiple) {
    return std::ceil(count / multiple) * multiple;
}

struct Footprint {
    double device = 0;
    double largest_array = 0;
    double host = 0;  // during set-up
};

Footprint footprint_of(const Room& room, Precision precision) {
    Footprint bytes;
    Fields fields{};
    for_each_array(fields, room, [&]<class T>(Array<T>&, double count) {
        const double array = count * static_cast<double>(device_size<T>(precision));
        bytes.device += array;
        bytes.largest_array = std::max(bytes.largest_array, array);
    });
    bytes.device += room.slots() * (room.list_capacity + 2) * sizeof(uint);
    bytes.host = (room.fluid + room.walls) * (sizeof(FluidParticle) + 2 * sizeof(real4)) + room.cells * 2 * sizeof(uint);
    return bytes;
}

// Why the scene does not fit, if it does not.
std::optional<std::string> obstacle(const Scene& scene, const DeviceInfo& device, double free, double host_free) {
    const Room room = room_for(scene, estimate_particles(scene));
    Footprint bytes = footprint_of(room, device.precision);
    if (device.backend == BackendKind::cpu) bytes.device += bytes.host;
    const real4 cells = grid_for(scene, Vec3(0)).cells;

    // The lists grow a little as the flow wets more walls.
    if (1.1 * bytes.device > free) {
        return fmt::format("it needs {} of memory, and {} has {} free", format_bytes(1.1 * bytes.device), device.name,
                           format_bytes(free));
    }
    if (bytes.host > host_free) {
        return fmt::format("setting it up needs {} of the host's memory, and {} is free", format_bytes(bytes.host),
                           format_bytes(host_free));
    }
    if (bytes.largest_array > static_cast<double>(device.largest_buffer)) {
        return fmt::format("it needs an array of {}, and {} allows {}", format_bytes(bytes.largest_array), device.name,
                           format_bytes(static_cast<double>(device.largest_buffer)));
    }
    if (room.fluid + room.walls > most_particles || room.cells > most_cells ||
        std::max({cells.x, cells.y, cells.z}) > most_cells_along_axis) {
        return fmt::format("the limits are {:.3g} particles, and {:.3g} cells with {:.3g} along an axis",
                           most_particles, most_cells, most_cells_along_axis);
    }
    return std::nullopt;
}

// The next larger number with two significant digits.
double next_coarser(double spacing) {
    const double unit = std::pow(10, std::floor(std::log10(spacing * (1 + 1e-9))) - 1);
    return (std::floor(spacing / unit + 1e-6) + 1) * unit;
}

}  // namespace

void Room::grow_to_fit(const Tally& needed) {
    const auto grow = [](double& room, double need, double margin, double multiple) {
        if (need > room) room = round_up(need * margin, multiple);
    };
    grow(split_slots, needed.split_groups, 2, slot_bundle);
    grow(wall_slots, needed.wet_groups, 1.3, slot_bundle);
    grow(list_capacity, needed.longest_list + list_chunk, 1.05, list_chunk);
}

Room room_for(const Scene& scene, const ParticleEstimate& particles) {
    const real4 cells = grid_for(scene, Vec3(0)).cells;
    const double dimensions = scene.dimensions;
    const double radius = scene.support_radius() / scene.spacing;
    const double neighbours = std::numbers::pi * std::pow(radius, dimensions) * (dimensions == 3 ? 4.0 / 3 : 1);
    const double face = std::pow(particles.fluid, (dimensions - 1) / dimensions);
    const double wetted = std::min(particles.wall, 3 * dimensions * face * scene.wall_layers());

    Room room;
    room.fluid = particles.fluid;
    room.walls = particles.wall;
    room.wall_groups = particles.wall / group_size;
    room.cells = cells.x * cells.y * cells.z;
    room.gauges = static_cast<double>(gauge_count(scene));
    // An odd multiple, so that a thread's particles do not all fall on one set of the CPU's cache.
    const double threads = std::clamp(particles.fluid / 16, 1.0, 250e3 / room.gauges);
    room.gauge_threads = round_up(std::min(threads, 16e3), 2 * gauge_fold) + gauge_fold;
    room.row_slots = round_up(particles.fluid / group_size + cells.y * cells.z + 1, slot_bundle);
    room.split_slots = round_up(face + 1, slot_bundle);
    room.wall_slots = round_up(wetted / group_size, slot_bundle);
    room.list_capacity = round_up(2.2 * neighbours, list_chunk) + list_chunk;
    return room;
}

double device_bytes_needed(const Scene& scene, Precision precision) {
    return footprint_of(room_for(scene, estimate_particles(scene)), precision).device;
}

void check_scene_fits(const Scene& scene, const Backend& backend) {
    const auto free = static_cast<double>(backend.free_bytes());
    const auto host_free = static_cast<double>(available_host_bytes());
    const auto problem = obstacle(scene, backend.info(), free, host_free);
    if (!problem) return;

    const Room room = room_for(scene, estimate_particles(scene));
    std::string remedy = "free some memory, or choose another backend";
    Scene coarser = scene;
    while (coarser.spacing < glm::length(scene.domain.max - scene.domain.min)) {
        coarser.spacing = next_coarser(coarser.spacing);
        if (!obstacle(coarser, backend.info(), free, host_free)) {
            remedy = fmt::format("a spacing of {:.2g} fits (--set spacing={:.2g})", coarser.spacing, coarser.spacing);
            break;
        }
    }
    if (room.cells > 30 * (room.fluid + room.walls)) remedy += "; the domain is mostly empty, so a smaller one helps too";
    throw Error(ExitCode::unavailable,
                fmt::format("at spacing {} the scene has about {:.3g} fluid particles, {:.3g} wall particles and "
                            "{:.3g} cells: {}; {}",
                            scene.spacing, room.fluid, room.walls, room.cells, *problem, remedy));
}

}  // namespace spume
