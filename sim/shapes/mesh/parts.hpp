#pragma once

#include "sim/shapes/mesh/triangles.hpp"

namespace spume::mesh {

// Triangles that hang together across edges that join just two.
struct Part {
    std::vector<Triangle> skin;  // with the patches over small holes
    std::vector<Triangle> caps;  // over the other openings. They tell inside from outside, and stop nothing.
    double volume = 0;           // under both
    bool is_closed = true;       // its caps, if any, are where it meets other parts
    std::size_t patched_holes = 0;
    std::size_t open_edges = 0;  // in the file

    void turn_inside_out();
};

// Every part faces outward. Patches and caps add vertices to the surface, which must be welded.
std::vector<Part> find_parts(Surface& surface, bool close_holes);

// Makes triangles that touch share their vertices and edges. Repeated and collapsed triangles go.
void weld(Surface& surface);

}  // namespace spume::mesh
