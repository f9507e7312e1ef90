#pragma once

#include <glm/gtc/quaternion.hpp>

#include "sim/shapes/shape.hpp"

namespace spume {

// A rigid move: a turn about the origin, and then a shift.
struct Displacement {
    glm::dquat turn{1, 0, 0, 0};
    Vec3 shift{0};

    Vec3 operator()(const Vec3& point) const { return turn * point + shift; }
    // The box around the moved one.
    Box operator()(const Box& box) const {
        std::array<Vec3, 8> corners = corners_of(box);
        for (Vec3& corner : corners) corner = (*this)(corner);
        return bounds(corners);
    }

    Displacement inverse() const { return {glm::conjugate(turn), -(glm::conjugate(turn) * shift)}; }
    Displacement after(const Displacement& first) const { return {turn * first.turn, (*this)(first.shift)}; }
    // The same move, for points that are given relative to `origin`.
    Displacement relative_to(const Vec3& origin) const { return {turn, turn * origin - origin + shift}; }
};

}  // namespace spume
