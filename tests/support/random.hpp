#pragma once

#include <random>

#include "sim/shapes/shape.hpp"

namespace spume::testing {

// The same numbers in every run.
class Random {
  public:
    double between(double low, double high) { return std::uniform_real_distribution(low, high)(engine_); }

    // Each of its first `dimensions` components lies within ±limit.
    Vec3 vector(double limit, int dimensions = 3) {
        Vec3 result(0);
        for (int axis = 0; axis < dimensions; ++axis) result[axis] = between(-limit, limit);
        return result;
    }

  private:
    std::mt19937_64 engine_{2718};
};

}  // namespace spume::testing
