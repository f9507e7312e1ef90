// Turns a box, and takes shapes out of another.
#pragma once

#include "sim/scene/sketch.hpp"
#include "sim/shapes/mesh/triangles.hpp"

namespace spume::geometry {

// About the middle of the shape's bounds, by the sketch's angles.
Vec3 turned(const Vec3& point, const Sketch& sketch, int dimensions);

// So many that a chord is within a 250th of a spacing of its arc.
std::uint32_t segments_for(double radius, int dimensions, double spacing);

// A plain shape stays as it is. Any other becomes a mesh or, in 2D, a polygon, which may be empty.
Shape shape_of(const Sketch& sketch, int dimensions, double spacing);

}  // namespace spume::geometry
