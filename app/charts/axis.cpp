#include "app/charts/axis.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/version.hpp"
#include "sim/core/round_numbers.hpp"
#include "sim/core/units.hpp"

namespace spume::charts {

namespace {

constexpr std::string_view grid = "#ddd";

// Round numbers, from the last below `low` to the first above `high`.
std::vector<double> logarithmic_ticks(double low, double high) {
    // The search would not end from 0, or towards infinity or NaN.
    low = std::fmin(std::fmax(low, 1e-300), 1e300);
    high = std::fmin(std::fmax(high, low), 1e300);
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

std::string tick_label(double value) {
    const double size = std::abs(value);
    if (size < 1000 || size >= 1e7 || value != std::round(value)) return fmt::format("{:.10g}", value);
    return (value < 0 ? "-" : "") + format_count(std::llround(size));
}

}  // namespace

double Axis::place(double value) const {
    const auto scaled = [&](double x) { return logarithmic ? std::log(x) : x; };
    return std::lerp(start, end,
                     (scaled(value) - scaled(range.low)) / (scaled(range.high) - scaled(range.low)));
}

Axis linear_axis(Interval range, double start, double end) {
    return {range, ticks_between(range.low, range.high, 7.01), false, start, end};
}

Axis logarithmic_axis(Interval range, double start, double end) {
    std::vector<double> ticks = logarithmic_ticks(range.low, range.high);
    return {{ticks.front(), ticks.back()}, std::move(ticks), true, start, end};
}

void draw_title(Svg& svg, const std::string& title, const std::string& detail) {
    svg.text({margin, 24}, title, "start", "font-size='16' font-weight='bold'");
    svg.text({margin, 45},
             fmt::format("Spume {} ({}){}", version(), commit(), detail.empty() ? "" : "; " + detail),
             "start", small_print);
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

}  // namespace spume::charts
