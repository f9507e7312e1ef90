// The solids' surfaces, cut finely enough to show what the fluid does to them.
#pragma once

#include "sim/geometry/frame.hpp"
#include "sim/scene/scene.hpp"

namespace spume::geometry {

// Spacings. A load is a mean over a kernel that is wider still.
constexpr double longest_fine_edge = 2;

// As drawn. Within `reach`, no edge is longer than that. Each triangle faces the fluid, and shares no vertex
// across a fold. In 2D the areas stay whole, and the outlines are added as segments.
SolidsFrame fine_solids(const Scene& scene, const Box& reach);

// For each vertex, its share of the surface: along the normal, and as long as the area.
std::vector<Vec3> vertex_areas(const SolidsFrame& frame, int dimensions);

}  // namespace spume::geometry
