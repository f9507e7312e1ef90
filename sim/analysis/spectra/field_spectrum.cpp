#include "sim/analysis/spectra/field_spectrum.hpp"

#include <fmt/format.h>

#include "sim/analysis/passes.hpp"
#include "sim/analysis/spectra/grid_kernel.hpp"
#include "sim/linalg/fft/workflow.hpp"
#include "sim/ranks/sums.hpp"

namespace spume {

namespace {

constexpr double least_resolved_gain = 0.9;
constexpr double most_alias_gain = 0.1;

std::vector<double> windows_of(const Scene& scene, const Spectrum& settings, const glm::ivec3& nodes) {
    std::vector<double> weights;
    for (int axis = 0; axis < 3; ++axis) {
        const double length = settings.box.max[axis] - settings.box.min[axis];
        const bool repeats = scene.periodic[axis] && length > (1 - 1e-9) * scene.period()[axis];
        for (int node = 0; node < nodes[axis]; ++node)
            weights.push_back(repeats ? 1
                                      : window_weight(settings.framing.function, (node + 0.5) / nodes[axis]));
    }
    return weights;
}

}  // namespace

FieldSpectrum::FieldSpectrum(const Scene& scene, const Spectrum& settings, Backend& backend,
                             std::vector<std::string>& warnings)
    : workflow_(backend) {
    const glm::ivec3 nodes = settings.nodes();
    const Vec3 size = settings.box.max - settings.box.min;
    const Vec3 spacing = size / Vec3(nodes);
    const double longest = largest_of(size);
    const Vec3 modes = glm::mix(longest / size, Vec3(1), glm::equal(nodes, glm::ivec3(1)));

    const GridKernel kernel(scene.dimensions);
    const double support = scene.support_radius();
    const auto shells = static_cast<uint>(glm::length(modes * Vec3(nodes / 2)) + 0.501) + 1;
    // The nodes cannot tell a shell's wave from a shorter one, which only the kernel can keep out.
    const auto is_aliased = [&](uint shell) {
        const double alias = 2 * std::numbers::pi * (settings.grid - static_cast<double>(shell)) / longest;
        return kernel.gain(alias * support) > most_alias_gain;
    };
    if (is_aliased(1)) {
        warnings.push_back(
            fmt::format("the spectrum '{}' has cells of {:.3g} spacings, so short waves alias into all its "
                        "shells, and none is resolved; give it a grid of {:.0f}, or a smaller box",
                        settings.name, longest / settings.grid / scene.spacing,
                        std::max(4.0, std::round(longest / scene.spacing))));
    }
    for (uint shell = 0; shell < shells; ++shell) {
        const double wavenumber = 2 * std::numbers::pi * shell / longest;
        const double gain = kernel.gain(wavenumber * support);
        // Further out, the shells no longer fit into the grid.
        const bool is_whole = 2 * shell < static_cast<uint>(settings.grid);
        shells_.push_back(
            {.wavenumber = wavenumber,
             .kernel_gain = gain,
             .is_resolved = is_whole && gain >= least_resolved_gain && !is_aliased(std::max(shell, 1U))});
    }

    const TransformShape shape{{static_cast<std::size_t>(nodes.x), static_cast<std::size_t>(nodes.y),
                                static_cast<std::size_t>(nodes.z)},
                               static_cast<std::size_t>(scene.dimensions)};
    const std::size_t count = shape.size() / shape.count;
    const uint shares = std::min(static_cast<uint>(nodes.y * nodes.z), 100'000 / std::max(shells, 1U) + 1);
    const double weight_scale =
        scene.particle_volume() / (kernel.integral * std::pow(support, scene.dimensions));
    job_ = {.geometry = workflow_.table<SpectralGrid>(
                {{.first_node = {settings.box.min - scene.origin() + spacing / 2.0, 0},
                  .node_spacing = {spacing, 0},
                  .mode_spacing = {modes, 0},
                  .weight_scale = weight_scale,
                  .sharpness = kernel.sharpness}}),
            .windows = workflow_.table(windows_of(scene, settings, nodes)),
            .velocity = workflow_.allocate<real2>(shape.size()),
            .fluid = workflow_.allocate<real>(count),
            .sums = workflow_.allocate<real4>(std::size_t{shells} * shares),
            .nodes_x = nodes.x,
            .nodes_y = nodes.y,
            .nodes_z = nodes.z,
            .shells = shells,
            .shares = shares};
    grid_ = job_.velocity;
    gridding_ = pass::grid_velocity(static_cast<uint>(count), workflow_.add(pass::window_grid, count, job_));
    job_.velocity = add_transform(workflow_, job_.velocity, shape, warnings);
    workflow_.add(pass::sum_shells, std::size_t{shells} * shares, job_);
}

EnergySpectrum FieldSpectrum::take(double time, DeviceState& state) {
    state.run(gridding_);
    const std::size_t nodes = gridding_.items(state.sizes());
    sum_on_device(state.ranks(), workflow_.memory(), grid_,
                  nodes * static_cast<std::size_t>(state.constants().dimensions));
    sum_on_device(state.ranks(), workflow_.memory(), job_.fluid, nodes);
    workflow_.run();
    const std::vector<real4> sums = workflow_.memory().download(job_.sums, shells_.size() * job_.shares);
    double fluid = 0;
    for (const real4& sum : sums) fluid += sum.z;
    EnergySpectrum spectrum{time, shells_};
    if (fluid < 1e-6) return spectrum;

    // By Parseval's identity, the modes' squares add up to the nodes' times their number.
    const double scale = 0.5 / (fluid * job_.nodes_x * job_.nodes_y * job_.nodes_z * shells_[1].wavenumber);
    for (std::size_t index = 0; index < sums.size(); ++index) {
        Shell& shell = spectrum.shells[index % shells_.size()];
        shell.solenoidal += scale * sums[index].x;
        shell.compressive += scale * sums[index].y;
    }
    return spectrum;
}

std::optional<EnergySpectrum> FieldSpectra::take(std::size_t index, double time,
                                                 std::vector<std::string>& warnings) {
    Slot& slot = slots_.at(index);
    if (slot.has_failed) return std::nullopt;
    const Spectrum& settings = scene_.spectra[index];
    const Ranks& ranks = state_.ranks();
    std::string failure;
    try {
        if (!slot.spectrum)
            slot.spectrum =
                std::make_unique<FieldSpectrum>(scene_, settings, state_.memory().backend(), warnings);
        // Amid a sum over the ranks, none can fail alone.
        if (!ranks.are_many()) return slot.spectrum->take(time, state_);
    } catch (const std::exception& error) {
        failure = error.what();
    }
    if (!ranks.any(!failure.empty())) return slot.spectrum->take(time, state_);
    slot = {.has_failed = true};
    warnings.push_back(
        fmt::format("the spectrum '{}' is left out from t = {:g} s on: {}; give it a smaller grid",
                    settings.name, time, failure.empty() ? "a rank has no room for it" : failure));
    return std::nullopt;
}

}  // namespace spume
