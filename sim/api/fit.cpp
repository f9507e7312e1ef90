#include "sim/api/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "sim/core/device_memory.hpp"
#include "sim/core/error.hpp"
#include "sim/core/platform/platform.hpp"
#include "sim/core/units.hpp"
#include "sim/io/frame_writer.hpp"
#include "sim/particles/neighbours/search.hpp"
#include "sim/particles/room.hpp"

namespace spume {

namespace {

constexpr double most_cells = 2e9;
constexpr double most_cells_along_axis = 1e6;  // beyond it, fp32 cannot place a particle in its cell

struct Footprint {
    double device = 0;
    double largest_array = 0;
    double host = 0;  // during set-up, or while frames are written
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
    bytes.device += room.rows * room.row_capacity * static_cast<double>(sizeof(uint) + real_bytes(precision));
    // A body's wall has a seat, a slide and a contact; a facet has its corners and a node.
    bytes.device +=
        (6 * room.body_walls + 5 * room.facets) * static_cast<double>(device_size<real4>(precision));
    bytes.host = room.walls * 2 * sizeof(WallParticle) +
                 (room.fluid + room.walls) * (sizeof(FluidParticle) + 2 * sizeof(real4)) +
                 room.cells * 2 * sizeof(uint);
    return bytes;
}

// Each pending frame has a snapshot, a Frame and the text of one array; one more snapshot may wait.
double bytes_of_frames(const Room& room, Precision precision) {
    const auto snapshot = static_cast<double>(2 * device_size<real4>(precision) + sizeof(uint));
    constexpr double frame = 2 * (sizeof(Vec3) + sizeof(double) + sizeof(uint));
    constexpr double text = 3 * sizeof(Vec3);
    return room.fluid * (FrameWriter::max_pending * (snapshot + frame + text) + snapshot);
}

// Why the scene does not fit, if it does not.
std::optional<std::string> obstacle(const Scene& scene, const DeviceInfo& device, double free,
                                    double host_free) {
    const Room room = room_for(scene, estimate_particles(scene));
    Footprint bytes = footprint_of(room, device.precision);
    if (scene.output.frames_every > 0)
        bytes.host = std::max(bytes.host, bytes_of_frames(room, device.precision));
    if (device.backend == BackendKind::cpu) bytes.device += bytes.host;
    const real4 cells = grid_for(scene, Vec3(0)).cells;

    // The lists grow a little as the flow wets more walls.
    if (1.1 * bytes.device > free) {
        return fmt::format("it needs {} of memory, and {} has {} free", format_bytes(1.1 * bytes.device),
                           device.name, format_bytes(free));
    }
    if (bytes.host > host_free) {
        return fmt::format("it needs {} of the host's memory, and {} is free", format_bytes(bytes.host),
                           format_bytes(host_free));
    }
    if (bytes.largest_array > static_cast<double>(device.largest_buffer)) {
        return fmt::format("it needs an array of {}, and {} allows {}", format_bytes(bytes.largest_array),
                           device.name, format_bytes(static_cast<double>(device.largest_buffer)));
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

std::string remedy_for(Scene scene, const DeviceInfo& device, double free, double host_free,
                       const SceneAtSpacing& reload) {
    // Free memory changes from one run to the next, so the advice leaves some to spare.
    const auto fits = [&] { return !obstacle(scene, device, 0.97 * free, 0.97 * host_free); };
    const double size = glm::length(scene.domain.max - scene.domain.min);
    try {
        while (scene.spacing < size) {
            scene.spacing = next_coarser(scene.spacing);
            if (!fits()) continue;
            scene = reload(scene.spacing);
            if (fits())
                return fmt::format("a spacing of {0:.2g} fits (--set spacing={0:.2g})", scene.spacing);
        }
    } catch (const Error&) {
        return "every spacing that fits is too coarse for the scene's shapes";
    }
    return "free some memory, or choose another backend";
}

}  // namespace

double device_bytes_needed(const Room& room, Precision precision) {
    return footprint_of(room, precision).device;
}

double device_bytes_needed(const Scene& scene, Precision precision) {
    return device_bytes_needed(room_for(scene, estimate_particles(scene)), precision);
}

void check_scene_fits(const Scene& scene, const Backend& backend, const SceneAtSpacing& reload) {
    const auto free = static_cast<double>(backend.free_bytes());
    const auto host_free = static_cast<double>(available_host_bytes());
    const auto problem = obstacle(scene, backend.info(), free, host_free);
    if (!problem) return;

    const Room room = room_for(scene, estimate_particles(scene));
    std::string remedy = remedy_for(scene, backend.info(), free, host_free, reload);
    if (room.cells > 30 * (room.fluid + room.walls)) {
        remedy += "; the domain is mostly empty, so bring its parts closer or set a smaller `domain`";
    }
    throw Error(
        ExitCode::unavailable,
        fmt::format("at spacing {} the scene has about {:.3g} fluid particles, {:.3g} wall particles and "
                    "{:.3g} cells: {}; {}",
                    scene.spacing, room.fluid, room.walls, room.cells, *problem, remedy));
}

}  // namespace spume
