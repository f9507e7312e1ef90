#pragma once

#include "sim/shapes/mesh/triangles.hpp"

namespace spume::mesh {

// The faces of a file, which may be concave and may come before their vertices. Throws Error(bad_input).
class Faces {
  public:
    explicit Faces(std::size_t most_triangles) : most_triangles_(most_triangles) {}

    // `index` counts from 0, and may be whatever a file says.
    void add_corner(std::size_t index);
    // One of fewer than three corners is dropped.
    void end_face();
    // Call it once, last.
    Surface triangulated(std::vector<Vec3> vertices);

  private:
    std::vector<Triangle> triangles_;
    std::vector<std::uint32_t> corners_;    // of the larger faces, and then of the one that has not ended
    std::vector<std::uint32_t> starts_{0};  // of those faces in corners_
    std::size_t vertices_needed_ = 0;
    std::size_t triangle_count_ = 0;
    std::size_t most_triangles_;
};

}  // namespace spume::mesh
