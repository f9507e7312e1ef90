#include "sim/analysis/probes/depth_profile.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace spume {

void DepthProfile::add(double height, double depth, double hidden) {
    const double below = std::floor(height);
    for (const int side : {0, 1}) {
        const double part = depth * (1 - std::abs(below + side - height));
        Level& level = levels_[static_cast<std::int64_t>(below) + side];
        level.fill += part;
        level.hidden_fill += part * hidden;
    }
}

double DepthProfile::smooth_fill(std::int64_t level) const {
    const auto fill = [&](std::int64_t at) { return levels_.contains(at) ? levels_.at(at).fill : 0; };
    return (fill(level - 1) + 2 * fill(level) + fill(level + 1)) / 4;
}

double DepthProfile::depth() const {
    double submerged_levels = 0;
    double their_fill = 0;
    double other_fill = 0;
    for (const auto& [index, level] : levels_) {
        // Both ramps are smooth, so that the reading does not jump as the surface moves.
        const double least = std::min({smooth_fill(index - 2), smooth_fill(index), smooth_fill(index + 2)});
        const double beside_wall = std::min(20 * level.hidden_fill / std::max(level.fill, 0.1), 1.0);
        const double submerged = beside_wall * glm::smoothstep(0.5, 0.7, least);
        submerged_levels += submerged;
        their_fill += submerged * level.fill;
        other_fill += (1 - submerged) * level.fill;
    }
    // One ideal level steadies the mean in shallow water.
    return submerged_levels + other_fill * (submerged_levels + 1) / (their_fill + 1);
}

}  // namespace spume
