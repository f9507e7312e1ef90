#pragma once

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "sim/core/vectors.hpp"

namespace spume {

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

// Of an outline, with the inside on its left.
struct Edge {
    glm::dvec2 from;
    glm::dvec2 to;
};

// 2D only. It does not cross itself, runs anticlockwise, and repeats no vertex.
struct Polygon {
    std::vector<glm::dvec2> vertices;
    // One that has been carved may have holes and several parts. Its vertices are then the ends of each edge,
    // and these are the corners of each triangle of its area.
    std::vector<glm::dvec2> carved_area{};

    std::vector<Edge> edges() const;
};

// A file that a scene names. Its bytes are kept for the run's folder.
struct InputFile {
    std::string path;
    std::shared_ptr<const std::string> bytes;
};

struct MeshModel;

// 3D only.
struct Mesh {
    InputFile file;
    double scale = 1;
    Vec3 rotate{0};  // degrees about x, y and z in turn
    Vec3 translate{0};
    bool close_holes = true;

    std::shared_ptr<const MeshModel> model;  // scaled and rotated
    Vec3 middle{0};                          // what the model's vertices are relative to
};

// One with no file.
Mesh mesh_of(std::shared_ptr<const MeshModel> model);

using Shape = std::variant<Box, Sphere, Cylinder, Polygon, Mesh>;

Box bounds(std::span<const Vec3> points);

// The smallest box around a shape; flat in z when `dimensions` is 2.
Box bounds(const Shape& shape, int dimensions);

// Bit 0 of an index chooses the side in x, bit 1 in y and bit 2 in z.
std::array<Vec3, 8> corners_of(const Box& box);

// Those that have a length, and each once if the box is flat.
std::vector<std::array<Vec3, 2>> edges_of(const Box& box);

// Whether `inner` lies within `outer`; they may share faces.
bool contains(const Box& outer, const Box& inner);

// Cubic metres, or square metres when `dimensions` is 2.
double volume(const Shape& shape, int dimensions);

}  // namespace spume
