#include "app/bench/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/charts/axis.hpp"
#include "app/text.hpp"
#include "sim/core/round_numbers.hpp"
#include "sim/core/units.hpp"

namespace spume::bench {

namespace {

using namespace charts;

constexpr double width = 900;
constexpr double row_height = 44;

// Okabe and Ito's, which colour-blind readers tell apart.
std::string_view colour_of(const DeviceInfo& device) {
    const bool single = device.precision == Precision::fp32;
    if (device.backend == BackendKind::cuda) return single ? "#009e73" : "#cc79a7";
    if (device.backend == BackendKind::vulkan) return single ? "#d55e00" : "#e69f00";
    return single ? "#0072b2" : "#56b4e9";
}

void draw_name(Svg& svg, Point at, const Result& result, std::string_view anchor) {
    svg.text({at.x, at.y - 7}, result.label(), anchor);
    svg.text({at.x, at.y + 8}, result.device.name, anchor, small_print);
}

std::string speed_bars(const Comparison& comparison) {
    const Scene& scene = comparison.scene;
    const auto speed = [](const Result& result, double seconds) {
        return result.particle_steps_per_second() / 1e6 * result.wall_seconds.median / seconds;
    };
    double fastest = 0;
    for (const Result& result : comparison.results)
        fastest = std::max(fastest, speed(result, result.wall_seconds.min));
    const double interval = round_number_from(fastest / 7);
    const Axis axis = linear_axis({0, interval * std::ceil(fastest / interval)}, 270, width - 170);
    const double bottom = top + row_height * static_cast<double>(comparison.results.size());

    Svg svg;
    draw_title(svg, fmt::format("{}: {} fluid particles, the first {} s", scene.name,
                                format_count(comparison.results.front().fluid_particles), scene.time.end));
    draw_x_axis(svg, axis, bottom, "million particle-steps a second (median, and slowest to fastest repeat)");
    for (double y = top + row_height / 2; const Result& result : comparison.results) {
        const auto reach = [&](double seconds) { return axis.place(speed(result, seconds)); };
        const Spread& wall = result.wall_seconds;
        draw_name(svg, {axis.start - 10, y}, result, "end");
        svg.rectangle({axis.start, y - 13}, {std::max(reach(wall.median) - axis.start, 1.0), 26},
                      colour_of(result.device));
        svg.line({reach(wall.max), y}, {reach(wall.min), y}, ink, 1.5);
        svg.text({reach(wall.min) + 8, y - 7}, figure(speed(result, wall.median)), "start");
        svg.text({reach(wall.min) + 8, y + 8}, figure(wall.median / scene.time.end) + " s a simulated second",
                 "start", small_print);
        y += row_height;
    }
    return svg.document({width, bottom + below_plot});
}

std::string cost_lines(const std::vector<Comparison>& comparisons) {
    std::vector<double> particles;
    std::vector<double> costs;
    for (const Comparison& comparison : comparisons) {
        for (const Result& result : comparison.results) {
            particles.push_back(static_cast<double>(result.fluid_particles));
            costs.push_back(result.nanoseconds_per_particle_step());
        }
    }
    const auto axis_for = [](const std::vector<double>& values, double start, double end) {
        return logarithmic_axis({std::ranges::min(values), std::ranges::max(values)}, start, end);
    };
    constexpr double bottom = 440;
    const Axis x = axis_for(particles, 90, width - 310);
    const Axis y = axis_for(costs, bottom, top);

    Svg svg;
    draw_title(svg, comparisons.front().scene.name + ": the cost of a particle-step as the spacing shrinks");
    draw_y_axis(svg, y, x, "nanoseconds a particle-step");
    draw_x_axis(svg, x, bottom, "fluid particles");
    for (Point key{x.end + 30, top + 10}; const Series& series : series_of(comparisons)) {
        const Result& first = *series.by_spacing.front().second;
        const std::string_view colour = colour_of(first.device);
        std::optional<Point> previous;
        for (const auto& [spacing, result] : series.by_spacing) {
            const Point point{x.place(static_cast<double>(result->fluid_particles)),
                              y.place(result->nanoseconds_per_particle_step())};
            if (previous) svg.line(*previous, point, colour, 2);
            svg.dot(point, colour);
            previous = point;
        }
        svg.rectangle({key.x, key.y - 6}, {12, 12}, colour);
        draw_name(svg, {key.x + 20, key.y}, first, "start");
        key.y += row_height;
    }
    return svg.document({width, bottom + below_plot});
}

}  // namespace

std::string svg_chart(const std::vector<Comparison>& comparisons) {
    return comparisons.size() == 1 ? speed_bars(comparisons.front()) : cost_lines(comparisons);
}

}  // namespace spume::bench
