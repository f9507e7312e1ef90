#include <fmt/format.h>

#include "app/bench/formats.hpp"
#include "app/plot/svg.hpp"
#include "app/text.hpp"
#include "sim/core/units.hpp"

namespace spume::bench {
namespace {

// A backend and precision has the same colour in every chart.
plot::Colour colour_of(const DeviceInfo& device) {
    const bool single = device.precision == Precision::fp32;
    if (device.backend == BackendKind::cuda) return plot::line_colour(single ? 2 : 3);
    if (device.backend == BackendKind::vulkan) return plot::line_colour(single ? 1 : 4);
    return plot::line_colour(single ? 0 : 5);
}

std::string speed_bars(const Comparison& comparison) {
    const Scene& scene = comparison.scene;
    plot::Plot speeds{
        .title = fmt::format("{}: {} fluid particles, the first {} s", scene.name,
                             format_count(comparison.results.front().fluid_particles), scene.time.end),
        .subtitle = plot::signature(),
        .x = {.quantity = "million particle-steps a second (median, and slowest to fastest repeat)",
              .includes_zero = true}};
    for (const Result& result : comparison.results) {
        const Spread& wall = result.wall_seconds;
        const double speed = result.particle_steps_per_second() / 1e6;
        speeds.bars.push_back(
            {.value = speed,
             .error_bar = {speed * wall.median / wall.max, speed * wall.median / wall.min},
             .colour = colour_of(result.device),
             .name = {result.label(), result.device.name},
             .result = {figure(speed), figure(wall.median / scene.time.end) + " s a simulated second"}});
    }
    return plot::svg({&speeds, 1}, {900, 125 + 44 * speeds.bars.size()});
}

std::string cost_lines(const std::vector<Comparison>& comparisons) {
    plot::Plot costs{
        .title = comparisons.front().scene.name + ": the cost of a particle-step as the spacing shrinks",
        .subtitle = plot::signature(),
        .x = {.quantity = "fluid particles", .is_logarithmic = true},
        .y = {.quantity = "nanoseconds a particle-step", .is_logarithmic = true}};
    for (const Series& series : series_of(comparisons)) {
        const DeviceInfo& device = series.by_spacing.front().second->device;
        plot::Line line{
            .name = series.label, .colour = colour_of(device), .has_markers = true, .detail = device.name};
        for (const auto& [spacing, result] : series.by_spacing) {
            line.x.push_back(static_cast<double>(result->fluid_particles));
            line.y.push_back(result->nanoseconds_per_particle_step());
        }
        costs.lines.push_back(line);
    }
    return plot::svg({&costs, 1}, {900, 540});
}

}  // namespace

std::string svg_chart(const std::vector<Comparison>& comparisons) {
    return comparisons.size() == 1 ? speed_bars(comparisons.front()) : cost_lines(comparisons);
}

}  // namespace spume::bench
