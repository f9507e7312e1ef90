#include "sim/files/time_base.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace spume {

namespace {

// The last decimal place of the times, if it is between a thousandth and a half of the interval.
double rounding_of(const std::vector<double>& times, double interval) {
    const double finest = 1e-3 * interval;
    for (auto exponent = static_cast<int>(std::ceil(std::log10(interval / 2))) - 1;; --exponent) {
        const double place = std::pow(10.0, exponent);
        const auto is_multiple = [&](double time) {
            return std::abs(std::remainder(time, place)) < 0.01 * place;
        };
        if (place <= finest) return finest;
        if (std::ranges::all_of(times, is_multiple)) return place;
    }
}

}  // namespace

TimeBase time_base_of(const std::vector<double>& times) {
    const double span = times.back() - times.front();
    const auto count = static_cast<double>(times.size());
    TimeBase base{.interval = span / (count - 1), .samples = times.size()};
    const double rounding = rounding_of(times, base.interval);
    for (double index = 0; const double time : times)
        base.is_even = base.is_even && std::abs(time - times.front() - base.interval * index++) <= rounding;
    if (base.is_even) return base;

    std::vector<double> steps(times.size() - 1);
    std::transform(times.begin() + 1, times.end(), times.begin(), steps.begin(), std::minus());
    base.longest_step = std::ranges::max_element(steps) - steps.begin();
    const double longest = steps[base.longest_step];
    std::ranges::nth_element(steps, steps.begin() + std::ssize(steps) / 2);
    base.usual_step = steps[steps.size() / 2];

    // Where most steps are alike, the rest are dropouts, and the usual step keeps most samples as they are.
    // Rounded or jittery times make alike steps differ, so the usual one is their mean.
    const double median = base.usual_step;
    const double tolerance = 1.01 * std::clamp(rounding, 0.2 * median, 0.5 * median);
    std::erase_if(steps, [&](double step) { return std::abs(step - median) > tolerance; });
    const bool is_regular = 10 * steps.size() >= 8 * (times.size() - 1);
    if (is_regular)
        base.usual_step =
            std::accumulate(steps.begin(), steps.end(), 0.0) / static_cast<double>(steps.size());
    base.has_hole = longest > (is_regular ? 5 : 25) * base.usual_step;
    if (const double intervals = std::round(span / base.usual_step); is_regular && intervals < 4 * count) {
        base.interval = span / intervals;
        base.samples = static_cast<std::size_t>(intervals) + 1;
    }
    return base;
}

std::vector<double> resample(const std::vector<double>& times, const std::vector<double>& values,
                             const TimeBase& base) {
    std::vector<double> even(base.samples);
    for (std::size_t index = 0, next = 1; index < even.size(); ++index) {
        const double time = times.front() + base.interval * static_cast<double>(index);
        while (next + 1 < times.size() && times[next] < time) ++next;
        even[index] = std::lerp(values[next - 1], values[next],
                                (time - times[next - 1]) / (times[next] - times[next - 1]));
    }
    return even;
}

}  // namespace spume
