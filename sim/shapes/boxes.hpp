// Arithmetic on axis-aligned boxes.
#pragma once

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "sim/shapes/shape.hpp"

namespace spume::geometry {

inline Vec3 size_of(const Box& box) {
    return box.max - box.min;
}

inline Vec3 centre_of(const Box& box) {
    return (box.min + box.max) / 2.0;
}

inline Box grown(const Box& box, double margin) {
    return {box.min - margin, box.max + margin};
}

inline Box intersection(const Box& one, const Box& other) {
    return {glm::max(one.min, other.min), glm::min(one.max, other.max)};
}

// A flat box is not empty.
inline bool is_empty(const Box& box) {
    return glm::any(glm::greaterThan(box.min, box.max));
}

inline bool overlap(const Box& one, const Box& other) {
    return !is_empty(intersection(one, other));
}

inline bool contains(const Box& box, const Vec3& point) {
    return overlap(box, {point, point});
}

// The box widened about its middle wherever a side is shorter than `least`.
inline Box thickened(Box box, double least, int dimensions) {
    for (int axis = 0; axis < dimensions; ++axis) {
        const double missing = glm::max(least - size_of(box)[axis], 0.0);
        box.min[axis] -= missing / 2;
        box.max[axis] += missing / 2;
    }
    return box;
}

}  // namespace spume::geometry
