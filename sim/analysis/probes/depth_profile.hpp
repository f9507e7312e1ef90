#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>

#include "sim/core/vectors.hpp"

namespace spume {

// A particle that adds `depth` to the plain sum, where solids hide this share of the kernel.
struct Slice {
    double height;
    double depth;
    double hidden;
};

// How full a gauge's kernel is at each level. Heights and depths are in spacings.
class DepthProfile {
  public:
    explicit DepthProfile(std::span<const Slice> slices);

    // Fluid that stands off a wall by a twentieth of a spacing takes 5% from the plain sum, all the way down.
    // So beside a wall, a level that is clearly under water counts as full, and calibrates the others.
    double depth() const;

    // The top of the highest layer that is no mere splash: one that is thick, or lies on a solid. Failing
    // that, of the thickest. None if it is dry.
    std::optional<double> surface(const std::function<bool(double height)>& is_by_solid) const;

  private:
    struct Level {
        double fill = 0;
        double hidden_fill = 0;
    };

    double smooth_fill(std::int64_t level) const;

    double top_of(Interval layer) const;

    std::span<const Slice> slices_;
    std::map<std::int64_t, Level> levels_;
};

}  // namespace spume
