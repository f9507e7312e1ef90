#include "sim/scene_file/sampling.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

namespace spume {
namespace {

constexpr int least_intervals = 1 << 12;

// A formula names the times at which something happens, as in `t > 0.503` or `exp(-((t - 5) / 0.001)^2)`.
// So look at each of its numbers, and ever further to either side of it.
void add_named_times(const std::string& formula, double end, std::vector<double>& times) {
    const char* const last = formula.data() + formula.size();
    for (const char* next = formula.data(); next < last; ++next) {
        double number = 0;
        const auto [after, error] = std::from_chars(next, last, number);
        if (*next == '-' || error != std::errc{} || !std::isfinite(number)) continue;
        next = after;
        times.push_back(number);
        for (int octave = 10; octave <= 24; ++octave)
            times.insert(times.end(), {number - std::ldexp(end, -octave), number + std::ldexp(end, -octave)});
    }
}

// A table's value is extreme at a row, and its slope between two.
void add_rows(const TimeTable& table, std::vector<double>& times) {
    for (std::size_t row = 0; row + 1 < table.times.size(); ++row)
        times.insert(times.end(), {table.times[row], (table.times[row] + table.times[row + 1]) / 2});
}

std::vector<double> times_for(std::span<const Signal> signals, double end, int intervals) {
    std::vector<double> times{0, end};
    // Unevenly, so that a fast oscillation cannot pass for a slow one.
    for (int interval = 0; interval < intervals; ++interval)
        times.push_back(end * (interval + std::fmod(std::numbers::phi * interval * interval, 1.0)) /
                        intervals);
    for (const Signal& signal : signals)
        signal.table ? add_rows(*signal.table, times) : add_named_times(signal.formula, end, times);
    std::erase_if(times, [&](double time) { return time < 0 || time > end; });
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

// A trend has reversed once the value has come back by `threshold` from its extreme.
double shortest_swing_of(std::span<const double> times, std::span<const glm::dvec4> values, int part,
                         double threshold) {
    double shortest = std::numeric_limits<double>::infinity();
    double last_reversal = -shortest;
    double low = values.front()[part];
    double high = low;
    int trend = 0;
    for (std::size_t index = 0; index < times.size(); ++index) {
        const double value = values[index][part];
        low = std::min(low, value);
        high = std::max(high, value);
        const bool rises = trend <= 0 && value > low + threshold;
        if (!rises && !(trend >= 0 && value < high - threshold)) continue;
        trend = rises ? 1 : -1;
        low = high = value;
        shortest = std::min(shortest, times[index] - last_reversal);
        last_reversal = times[index];
    }
    return shortest;
}

double size_of_change(const glm::dvec4& change) {
    return std::max(glm::length(Vec3(change)), std::abs(change.w));
}

// Bisects towards the steepest change, until the span is too short to move anything by a spacing. What
// remains of the change counts as a jump.
Interval jump_within(double start, double end, double spacing,
                     const std::function<glm::dvec4(double)>& velocity) {
    const auto change = [&](double from, double to) { return size_of_change(velocity(to) - velocity(from)); };
    while (change(start, end) * (end - start) > spacing && std::nextafter(start, end) < end) {
        const double middle = (start + end) / 2;
        (change(start, middle) > change(middle, end) ? end : start) = middle;
    }
    return {start, end};
}

// Those of over a tenth of the largest, that stand out from the changes beside them.
std::vector<Interval> jumps_of(std::span<const double> times, double largest, double spacing,
                               const std::function<glm::dvec4(double)>& velocity) {
    const auto change = [&](double from, double to) { return size_of_change(velocity(to) - velocity(from)); };
    std::vector<Interval> jumps;
    for (std::size_t index = 0; index + 1 < times.size(); ++index) {
        if (change(times[index], times[index + 1]) <= 0.1 * largest) continue;
        const auto [start, end] = jump_within(times[index], times[index + 1], spacing, velocity);
        const double size = change(start, end);
        const double span = end - start;
        const double beside =
            change(std::max(start - span, 0.0), start) + change(end, std::min(end + span, times.back()));
        if (size > 0.1 * largest && beside < size / 2) jumps.push_back({start, end});
    }
    return jumps;
}

Unsteadiness unsteadiness_of(std::span<const double> times, double spacing,
                             const std::function<glm::dvec4(double)>& velocity) {
    std::vector<glm::dvec4> values(times.size());
    std::ranges::transform(times, values.begin(), velocity);
    glm::dvec4 low = values.front();
    glm::dvec4 high = low;
    const auto change_after = [&](std::size_t index) {
        return size_of_change(values[index + 1] - values[index]);
    };
    std::size_t steepest = 0;
    for (std::size_t index = 0; index + 1 < values.size(); ++index) {
        low = glm::min(low, values[index + 1]);
        high = glm::max(high, values[index + 1]);
        if (change_after(index) > change_after(steepest)) steepest = index;
    }
    const Interval jump = jump_within(times[steepest], times[steepest + 1], spacing, velocity);
    Unsteadiness found{.largest_jump = size_of_change(velocity(jump.high) - velocity(jump.low))};
    // Less would move nothing by a thousandth of a spacing in the whole run, and is mostly rounding.
    const double negligible = 1e-3 * spacing / times.back();
    for (int part = 0; part < 4; ++part) {
        const double threshold = std::max(0.1 * (high[part] - low[part]), negligible);
        found.shortest_swing =
            std::min(found.shortest_swing, shortest_swing_of(times, values, part, threshold));
    }
    return found;
}

}  // namespace

std::vector<Vec3> sample_points(const VectorFormula& formulas, const Box& box, double spacing) {
    const Vec3 size = box.max - box.min;
    Vec3 counts(1);
    for (int axis = 0; const char* variable : {"x", "y", "z"}) {
        if (std::ranges::any_of(formulas, [&](const std::string& one) { return depends_on(one, variable); }))
            counts[axis] = std::max(std::round(size[axis] / spacing), 1.0);
        ++axis;
    }
    while (counts.x * counts.y * counts.z > 0x1p20)
        counts = glm::min(counts, std::ceil(0.9 * largest_of(counts)));
    const glm::ivec3 cells(counts);
    std::vector<Vec3> points;
    for (int index = 0; index < cells.x * cells.y * cells.z; ++index) {
        const glm::ivec3 cell = glm::ivec3(index, index / cells.x, index / (cells.x * cells.y)) % cells;
        points.push_back(box.min + size * (Vec3(cell) + 0.5) / counts);
    }
    return points;
}

std::vector<double> scattered_times(double end) {
    return times_for({}, end, least_intervals);
}

TimeSamples sample_times(std::span<const Signal> signals, double end, double spacing,
                         const std::function<glm::dvec4(double)>& velocity) {
    constexpr int most_intervals = 1 << 18;
    constexpr double intervals_in_swing = 6;
    TimeSamples samples;
    for (int intervals = least_intervals;; intervals *= 8) {
        samples.times = times_for(signals, end, intervals);
        samples.unsteadiness = unsteadiness_of(samples.times, spacing, velocity);
        if (samples.unsteadiness.shortest_swing < intervals_in_swing * end / intervals &&
            intervals < most_intervals)
            continue;
        samples.jumps = jumps_of(samples.times, samples.unsteadiness.largest_jump, spacing, velocity);
        return samples;
    }
}

}  // namespace spume
