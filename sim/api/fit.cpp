#include "sim/api/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "sim/analysis/probes/gauges.hpp"
#include "sim/analysis/walls/wall_map.hpp"
#include "sim/core/error.hpp"
#include "sim/core/platform/platform.hpp"
#include "sim/core/units.hpp"
#include "sim/io/frame_writer.hpp"
#include "sim/particles/neighbours/search.hpp"
#include "sim/schemes/planning.hpp"

namespace spume {

namespace {

constexpr double most_ids = 4e9;
constexpr double most_cells = 2e9;
constexpr double most_cells_along_axis = 1e6;  // beyond it, fp32 cannot place a particle in its cell

Footprint device_footprint(const Scene& scene, const Capacity& capacity, Precision precision) {
    Footprint footprint = footprint_of(capacity, precision);
    footprint.bytes += gauge_bytes(scene, capacity, precision) + wall_map_bytes(scene, capacity, precision);
    return footprint;
}

double host_bytes_of_set_up(const Capacity& capacity) {
    return capacity.walls * 2 * sizeof(WallElement) +
           (capacity.fluid + capacity.walls) * (sizeof(FluidParticle) + 2 * sizeof(real4)) +
           capacity.cells * 2 * sizeof(uint);
}

// Each pending frame has a snapshot, a Frame and the text of one array; one more snapshot may wait.
double bytes_of_frames(const Capacity& capacity, Precision precision) {
    double snapshot = 0;
    double frame = 2 * (sizeof(Vec3) + sizeof(double) + sizeof(uint));
    const Fields fields{};
    for_each_field(
        [&]<class T>(const FieldInfo& field, Array<T>) {
            if (capacity.has(field.framed)) snapshot += static_cast<double>(device_size<T>(precision));
            if (capacity.has(field.framed) && field.framed != feature_always) frame += sizeof(double);
        },
        fields);
    constexpr double text = 3 * sizeof(Vec3);
    return capacity.fluid * (FrameWriter::max_pending * (snapshot + frame + text) + snapshot);
}

// What a rank has.
struct Means {
    const DeviceInfo& device;
    double ranks;
    double free;
    double host_free;
};

// Why the scene does not fit, if it does not.
std::optional<std::string> obstacle(const Scene& scene, const Means& means) {
    const auto& [device, ranks, free, host_free] = means;
    const ParticleEstimate particles = estimate_particles(scene);
    const Capacity capacity = capacity_for(scene, particles, device.backend, ranks);
    auto [bytes, largest_array] = device_footprint(scene, capacity, device.precision);
    double host_bytes = host_bytes_of_set_up(capacity);
    if (scene.output.frames_every > 0)
        host_bytes = std::max(host_bytes, bytes_of_frames(capacity, device.precision));
    if (device.backend == BackendKind::cpu) bytes += host_bytes;
    const real4 cells = grid_for(scene, Vec3(0)).cells;

    // The lists grow a little as the flow wets more walls.
    if (1.1 * bytes > free) {
        return fmt::format("it needs {} of memory, and {} has {} free", format_bytes(1.1 * bytes),
                           device.name, format_bytes(free));
    }
    if (host_bytes > host_free) {
        return fmt::format("it needs {} of the host's memory, and {} is free", format_bytes(host_bytes),
                           format_bytes(host_free));
    }
    if (largest_array > static_cast<double>(device.largest_buffer)) {
        return fmt::format("it needs an array of {}, and {} allows {}", format_bytes(largest_array),
                           device.name, format_bytes(static_cast<double>(device.largest_buffer)));
    }
    if (capacity.fluid + capacity.walls > most_particles ||
        std::min(ranks, 2.0) * capacity.cells > most_cells ||
        std::max({cells.x, cells.y, cells.z}) > most_cells_along_axis) {
        return fmt::format("the limits are {:.3g} particles, and {:.3g} cells with {:.3g} along an axis",
                           most_particles, most_cells, most_cells_along_axis);
    }
    if (particles.fluid > most_ids)
        return fmt::format("the limit is {:.3g} particles on all ranks", most_ids);
    return std::nullopt;
}

// The next larger number with two significant digits.
double next_coarser(double spacing) {
    const double unit = std::pow(10, std::floor(std::log10(spacing * (1 + 1e-9))) - 1);
    return (std::floor(spacing / unit + 1e-6) + 1) * unit;
}

std::string remedy_for(Scene scene, Means means, const SceneAtSpacing& reload) {
    // Free memory changes from one run to the next, so the advice leaves some to spare.
    means.free *= 0.97;
    means.host_free *= 0.97;
    const auto fits = [&] { return !obstacle(scene, means); };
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

double device_bytes_needed(const Scene& scene, const DeviceInfo& device, double ranks) {
    return device_footprint(scene, capacity_for(scene, estimate_particles(scene), device.backend, ranks),
                            device.precision)
        .bytes;
}

void check_scene_fits(const Scene& scene, const Backend& backend, const SceneAtSpacing& reload,
                      const Sharing& sharing) {
    const Means means{backend.info(), sharing.ranks,
                      static_cast<double>(backend.free_bytes()) / sharing.of_device,
                      static_cast<double>(available_host_bytes()) / sharing.of_host};
    std::optional<std::string> problem = obstacle(scene, means);
    if (!problem) return;
    if (sharing.ranks > 1) problem = fmt::format("for each of {} ranks, {}", sharing.ranks, *problem);

    const Capacity capacity = capacity_for(scene, estimate_particles(scene), backend.info().backend);
    std::string remedy = remedy_for(scene, means, reload);
    const real4 cells = grid_for(scene, Vec3(0)).cells;
    if (capacity.cells > 30 * (capacity.fluid + capacity.walls) ||
        std::max({cells.x, cells.y, cells.z}) > most_cells_along_axis) {
        remedy += "; the domain is mostly empty, so bring its parts closer or set a smaller `domain`";
    }
    throw Error(
        ExitCode::unavailable,
        fmt::format("at spacing {} the scene has about {:.3g} fluid particles, {:.3g} wall elements and "
                    "{:.3g} cells: {}; {}",
                    scene.spacing, capacity.fluid, capacity.walls, capacity.cells, *problem, remedy));
}

}  // namespace spume
