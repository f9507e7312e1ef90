#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace spume {

// Metres. A 2D scene lies in the plane z = 0.
using Vec3 = glm::dvec3;

inline double least_of(const Vec3& vector) {
    return std::min({vector.x, vector.y, vector.z});
}

inline double largest_of(const Vec3& vector) {
    return std::max({vector.x, vector.y, vector.z});
}

struct Box {
    Vec3 min{0};
    Vec3 max{0};
};

// What uniting starts from.
inline constexpr Box no_box{Vec3{std::numeric_limits<double>::infinity()},
                            Vec3{-std::numeric_limits<double>::infinity()}};

inline Box united(const Box& one, const Box& other) {
    return {glm::min(one.min, other.min), glm::max(one.max, other.max)};
}

struct Interval {
    double low = 0;
    double high = 0;

    // Up to the rounding of a time that is typed.
    bool holds(double value) const {
        return value >= low - 1e-12 * glm::abs(low) && value <= high + 1e-12 * glm::abs(high);
    }
    bool operator==(const Interval&) const = default;
};

}  // namespace spume
