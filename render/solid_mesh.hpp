#pragma once

#include <vector>

#include "render/shaders/parameters.h"
#include "sim/scene/scene.hpp"

namespace spume::render {

// Of triangles or of edges, counted in their own size from the first corner.
struct Stretch {
    uint first = 0;
    uint count = 0;
};

// All solids of a scene as the shaders read them: three corners to a triangle, and two to an edge.
struct SolidMesh {
    std::vector<Corner> corners;
    Stretch opaque;
    Stretch glass;  // the containers
    Stretch edges;  // where a surface folds or ends
};

SolidMesh mesh_solids(const Scene& scene);

}  // namespace spume::render
