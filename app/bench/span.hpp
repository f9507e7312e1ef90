// Chooses how much of a scene to time.
#pragma once

#include <optional>
#include <vector>

#include "sim/scene/scene.hpp"

namespace spume::bench {

inline constexpr int default_repeats = 3;

// What one run costs a row, in wall time.
struct Pace {
    double upload_seconds = 0;
    double seconds_per_simulated_second = 0;
};

struct Plan {
    double span = 0;  // simulated seconds
    int repeats = 0;
    double wall_seconds = 0;  // expected, for all rows
};

// The longest round span that every row can run within a total of `wall_seconds`: one step at least, and the
// whole scene at most. Repeats that were not asked for give way when time is short.
Plan plan_within(double wall_seconds, const Scene& scene, const std::vector<Pace>& rows,
                 std::optional<int> repeats);

}  // namespace spume::bench
