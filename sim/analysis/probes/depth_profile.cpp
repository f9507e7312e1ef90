#include "sim/analysis/probes/depth_profile.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace spume {

DepthProfile::DepthProfile(std::span<const Slice> slices) : slices_(slices) {
    for (const auto& [height, depth, hidden] : slices) {
        const double below = std::floor(height);
        for (const int side : {0, 1}) {
            const double part = depth * (1 - std::abs(below + side - height));
            Level& level = levels_[static_cast<std::int64_t>(below) + side];
            level.fill += part;
            level.hidden_fill += part * hidden;
        }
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

// A layer's top is half of its depth above its centroid. Only the uppermost part counts, so whatever lies
// deeper does not matter. Each particle is a slab one spacing thick, which is exact on a lattice.
double DepthProfile::top_of(Interval layer) const {
    constexpr double counted_depth = 3;
    double top = layer.high;
    for (int round = 0; round < 3; ++round) {
        double depth = 0;
        double moment = 0;
        for (const Slice& slice : slices_) {
            if (slice.height < layer.low - 1 || slice.height > layer.high + 1.5) continue;
            const double share = std::clamp(slice.height + 0.5 - (top - counted_depth), 0.0, 1.0);
            depth += share * slice.depth;
            moment += share * slice.depth * (slice.height + 0.5 - share / 2);
        }
        if (depth > 0) top = moment / depth + depth / 2;
    }
    return top;
}

std::optional<double> DepthProfile::surface(const std::function<bool(double height)>& is_by_solid) const {
    constexpr double least_fill = 0.3;  // more than a lone particle gives
    std::vector<Interval> layers;
    for (const auto& [index, level] : levels_) {
        if (smooth_fill(index) < least_fill) continue;
        const auto height = static_cast<double>(index);
        if (layers.empty() || layers.back().high < height - 1) layers.push_back({height, height});
        layers.back().high = height;
    }
    if (layers.empty()) return std::nullopt;
    const auto thickness = [](const Interval& layer) { return layer.high - layer.low + 1; };
    const auto highest = std::find_if(layers.rbegin(), layers.rend(), [&](const Interval& layer) {
        return thickness(layer) > 3 || is_by_solid(layer.low - 0.5);
    });
    return top_of(highest != layers.rend() ? *highest : std::ranges::max(layers, {}, thickness));
}

}  // namespace spume
