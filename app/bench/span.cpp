#include "app/bench/span.hpp"

#include <algorithm>
#include <cmath>

#include "sim/schemes/step_limits.hpp"

namespace spume::bench {

namespace {

// Down to one significant digit. Dividing by a power of ten gives the number as it would be typed.
double rounded_down(double value) {
    const double scale = std::pow(10, -std::floor(std::log10(value)));
    return std::floor(value * scale) / scale;
}

Plan plan_repeats(double wall_seconds, const Scene& scene, const Pace& all_rows, int repeats) {
    const int runs = repeats + 1;  // with the profile
    const double affordable =
        (wall_seconds / runs - all_rows.upload_seconds) / all_rows.seconds_per_simulated_second;
    const double longest = std::max(affordable, first_step_limit(scene).seconds);
    const double span = longest < scene.time.end ? rounded_down(longest) : scene.time.end;
    return {span, repeats, runs * (all_rows.upload_seconds + span * all_rows.seconds_per_simulated_second)};
}

}  // namespace

Plan plan_within(double wall_seconds, const Scene& scene, const std::vector<Pace>& rows,
                 std::optional<int> repeats) {
    Pace all_rows;
    for (const Pace& row : rows) {
        all_rows.upload_seconds += row.upload_seconds;
        all_rows.seconds_per_simulated_second += row.seconds_per_simulated_second;
    }
    const Plan plan = plan_repeats(wall_seconds, scene, all_rows, repeats.value_or(default_repeats));
    return repeats || plan.wall_seconds <= wall_seconds ? plan
                                                        : plan_repeats(wall_seconds, scene, all_rows, 1);
}

}  // namespace spume::bench
