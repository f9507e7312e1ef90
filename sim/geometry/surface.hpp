// Solids as triangles.
#pragma once

#include "sim/geometry/frame.hpp"
#include "sim/scene/pose.hpp"
#include "sim/scene/scene.hpp"
#include "sim/shapes/mesh/triangles.hpp"

namespace spume {

// In 3D the solid's skin, less a container's open faces; in 2D its area. A circle has an even number
// of segments.
Surface surface_of(const Solid& solid, int dimensions, std::uint32_t segments = 96);

// In 2D. A box's edges start with its floor.
std::vector<Edge> outline_of(const Shape& shape, std::uint32_t segments = 96);

SolidsFrame drawn_solids(const Scene& scene);

// Takes them from their drawing to their poses, and adds the links.
SolidsFrame solids_at(SolidsFrame frame, const Scene& scene, const std::vector<Pose>& poses,
                      const std::vector<Vec3>& line_nodes);

}  // namespace spume
