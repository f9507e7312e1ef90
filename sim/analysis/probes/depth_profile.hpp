#pragma once

#include <cstdint>
#include <map>

namespace spume {

// How full a height gauge's kernel is at each level. Heights and depths are in spacings.
class DepthProfile {
  public:
    // A particle that adds `depth` to the plain sum, where solids hide this share of the kernel.
    void add(double height, double depth, double hidden);

    // Fluid that stands off a wall by a twentieth of a spacing takes 5% from the plain sum, all the way down.
    // So beside a wall, a level that is clearly under water counts as full, and calibrates the others.
    double depth() const;

  private:
    struct Level {
        double fill = 0;
        double hidden_fill = 0;
    };

    double smooth_fill(std::int64_t level) const;

    std::map<std::int64_t, Level> levels_;
};

}  // namespace spume
