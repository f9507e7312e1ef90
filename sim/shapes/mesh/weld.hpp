#pragma once

#include "sim/shapes/mesh/triangles.hpp"

namespace spume::mesh {

// Makes triangles that touch share their vertices and edges. Repeated and collapsed triangles go.
void weld(Surface& surface);

}  // namespace spume::mesh
