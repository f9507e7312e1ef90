#include "app/bench/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/bench/svg.hpp"
#include "app/bench/table.hpp"
#include "app/version.hpp"
#include "sim/round_numbers.hpp"
#include "sim/units.hpp"

namespace spume::bench {

namespace {

constexpr double width = 900;
constexpr double margin = 20;
constexpr double top = 70;
constexpr double below_plot = 60;
constexpr double row_height = 44;
constexpr std::string_view ink = "#222";
constexpr std::string_view grid = "#ddd";
constexpr std::string_view small_print = "font-size='11' fill='#666'";

// Okabe and Ito's, which colour-blind readers tell apart.
std::string_view colour_of(const DeviceInfo& device) {
    const bool single = device.precision == Precision::fp32;
    if (device.backend == BackendKind::cuda) return single ? "#009e73" : "#cc79a7";
    if (device.backend == BackendKind::vulkan) return single ? "#d55e00" : "#e69f00";
    return single ? "#0072b2" : "#56b4e9";
}

struct Axis {
    std::vector<double> ticks;
    bool logarithmic = false;
    double start = 0;  // pixels, at the first tick
    double end = 0;

    double place(double value) const {
        const auto scaled = [&](double x) { return logarithmic ? std::log(x) : x; };
        return std::lerp(
            start, end,
            (scaled(value) - scaled(ticks.front())) / (scaled(ticks.back()) - scaled(ticks.front())));
    }
};

// Round numbers, from the last below `low` to the first above `high`.
std::vector<double> logarithmic_ticks(double low, double high) {
    const std::vector<double> mantissas = high > 300 * low ? std::vector{1.0} : std::vector{1.0, 2.0, 5.0};
    std::vector<double> ticks;
    for (double exponent = std::floor(std::log10(low)) - 1;; ++exponent) {
        for (const double mantissa : mantissas) {
            const double tick = mantissa * std::pow(10, exponent);
            if (tick < low) ticks.clear();
            ticks.push_back(tick);
            if (tick > high) return ticks;
        }
    }
}

std::vector<double> linear_ticks(double high) {
    const double interval = round_number_from(high / 7);
    std::vector<double> ticks{0};
    while (ticks.back() < high) ticks.push_back(interval * static_cast<double>(ticks.size()));
    return ticks;
}

std::string tick_label(double value) {
    return value >= 1000 ? format_count(std::llround(value)) : fmt::format("{:g}", value);
}

void draw_title(Svg& svg, const std::string& title) {
    svg.text({margin, 24}, title, "start", "font-size='16' font-weight='bold'");
    svg.text({margin, 45}, fmt::format("Spume {} ({})", version(), commit()), "start", small_print);
}

void draw_x_axis(Svg& svg, const Axis& axis, double bottom, const std::string& quantity) {
    for (const double tick : axis.ticks) {
        svg.line({axis.place(tick), top}, {axis.place(tick), bottom}, grid);
        svg.text({axis.place(tick), bottom + 14}, tick_label(tick), "middle");
    }
    svg.line({axis.start, bottom}, {axis.end, bottom}, ink);
    svg.text({(axis.start + axis.end) / 2, bottom + 38}, quantity, "middle");
}

void draw_y_axis(Svg& svg, const Axis& axis, const Axis& across, const std::string& quantity) {
    for (const double tick : axis.ticks) {
        svg.line({across.start, axis.place(tick)}, {across.end, axis.place(tick)}, grid);
        svg.text({across.start - 8, axis.place(tick)}, tick_label(tick), "end");
    }
    svg.line({across.start, axis.start}, {across.start, axis.end}, ink);
    svg.text({-(axis.start + axis.end) / 2, margin + 6}, quantity, "middle", "transform='rotate(-90)'");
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
    const Axis axis{.ticks = linear_ticks(fastest), .start = 270, .end = width - 170};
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
        return Axis{logarithmic_ticks(std::ranges::min(values), std::ranges::max(values)), true, start, end};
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
