#include "sim/analysis/statistics.hpp"

#include <span>

#include "sim/scene/probe_columns.hpp"

namespace spume {
namespace {

// From one row to the next, a value changes evenly, but a mean holds for all of that time. Dry counts as 0.
double integral_of(std::span<const double> times, std::span<const double> values, Interval window,
                   bool are_means) {
    const auto value_in = [&](std::size_t row) { return std::isfinite(values[row]) ? values[row] : 0; };
    double integral = 0;
    for (std::size_t row = 1; row < times.size(); ++row) {
        const double start = std::max(times[row - 1], window.low);
        const double end = std::min(times[row], window.high);
        if (!(end > start)) continue;
        const double share = ((start + end) / 2 - times[row - 1]) / (times[row] - times[row - 1]);
        integral += (end - start) * std::lerp(value_in(row - 1), value_in(row), are_means ? 1 : share);
    }
    return integral;
}

std::optional<Statistics> of_rows(std::span<const double> times, std::span<const double> values,
                                  Interval window) {
    Statistics all{.min = HUGE_VAL, .max = -HUGE_VAL};
    double count = 0;
    double squares = 0;
    for (std::size_t row = 0; row < times.size(); ++row) {
        const double value = values[row];
        if (!std::isfinite(value) || !window.holds(times[row])) continue;
        if (std::abs(value) > std::abs(all.peak)) all.peak = value;
        if (value < all.min) std::tie(all.min, all.min_time) = std::pair(value, times[row]);
        if (value > all.max) std::tie(all.max, all.max_time) = std::pair(value, times[row]);
        all.mean += (value - all.mean) / ++count;
        squares += value * value;
    }
    if (count == 0) return std::nullopt;
    all.rms = std::sqrt(squares / count);
    return all;
}

}  // namespace

std::vector<Statistics> statistics_of(const Table& probes, const Scene& scene) {
    const std::vector<double>& times = probes.column("time");
    std::vector<Statistics> all;
    for (const Probe& probe : scene.probes) {
        for (std::size_t place = 0; const std::string& column : probe_columns(probe, scene.dimensions)) {
            const std::vector<double>& values = probes.column(column);
            if (const std::optional<Statistics> own = of_rows(times, values, scene.window())) {
                all.push_back(*own);
                all.back().column = column;
                all.back().has_true_zero = has_true_zero(probe);
                all.back().integral = integral_of(times, values, scene.window(), is_mean(probe, place));
            }
            ++place;
        }
    }
    return all;
}

}  // namespace spume
