#pragma once

#include <array>
#include <cstdint>
#include <glm/geometric.hpp>
#include <vector>

#include "sim/shapes/shape.hpp"

namespace spume {

using Triangle = std::array<std::uint32_t, 3>;

// Triangles share their vertices, and run anticlockwise as seen from outside, or from above in 2D.
struct Surface {
    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;

    Vec3 middle_of(const Triangle& triangle) const {
        return (vertices[triangle[0]] + vertices[triangle[1]] + vertices[triangle[2]]) / 3.0;
    }
    // Along the normal, and as long as the area.
    Vec3 area_of(const Triangle& triangle) const {
        const Vec3& first = vertices[triangle[0]];
        return glm::cross(vertices[triangle[1]] - first, vertices[triangle[2]] - first) / 2.0;
    }
    // Of the cone from `apex`; negative if the triangle faces it.
    double volume_under(const Triangle& triangle, const Vec3& apex) const {
        return glm::dot(vertices[triangle[0]] - apex, area_of(triangle)) / 3;
    }
};

}  // namespace spume
