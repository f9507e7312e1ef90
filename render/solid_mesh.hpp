#pragma once

#include <vector>

#include "render/shaders/parameters.h"
#include "sim/geometry/frame.hpp"
#include "sim/scene/scene.hpp"

namespace spume::render {

// A range of triangles or of edges. `first` counts primitives of that kind from the start of `corners`.
struct PrimitiveRange {
    uint first = 0;
    uint count = 0;
};

// All solids of a scene as the shaders read them: three corners to a triangle, and two to an edge.
struct SolidMesh {
    std::vector<Corner> corners;
    PrimitiveRange opaque;
    PrimitiveRange glass;  // the containers
    PrimitiveRange edges;  // where a surface folds or ends; and the links, whose every point has a pose
};

SolidMesh mesh_solids(const Scene& scene);

// The same, with triangles that show these pressures of the frame. `still_pose` is one that moves nothing.
SolidMesh with_loads(const SolidMesh& plain, const SolidsFrame& frame, std::span<const double> pressures,
                     const Scene& scene, std::size_t still_pose);

}  // namespace spume::render
