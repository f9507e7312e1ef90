#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <variant>
#include <vector>

namespace spume {

// Metres. A 2D scene lies in the plane z = 0.
using Vec3 = glm::dvec3;

struct Box {
    Vec3 min{0};
    Vec3 max{0};
};

struct Sphere {
    Vec3 center{0};
    double radius = 0;
};

// 3D only.
struct Cylinder {
    Vec3 start{0};
    Vec3 end{0};
    double radius = 0;
};

// 2D only. It does not cross itself, runs anticlockwise, and repeats no vertex.
struct Polygon {
    std::vector<glm::dvec2> vertices;
};

using Shape = std::variant<Box, Sphere, Cylinder, Polygon>;

// The smallest box around a shape; flat in z when `dimensions` is 2.
Box bounds(const Shape& shape, int dimensions);

// Bit 0 of an index chooses the side in x, bit 1 in y and bit 2 in z.
std::array<Vec3, 8> corners_of(const Box& box);

// Whether `inner` lies within `outer`; they may share faces.
bool contains(const Box& outer, const Box& inner);

// Cubic metres, or square metres when `dimensions` is 2.
double volume(const Shape& shape, int dimensions);

}  // namespace spume
