#pragma once

#include <filesystem>
#include <string>

#include "sim/shapes/mesh/triangles.hpp"

namespace spume::testing {

Surface triangles_of(const Shape& shape);
Surface joined(Surface one, const Surface& other);

// An OBJ file, for as long as this lives.
class MeshFile {
  public:
    explicit MeshFile(const Surface& surface);
    MeshFile(const MeshFile&) = delete;
    MeshFile& operator=(const MeshFile&) = delete;
    ~MeshFile();

    // As the shape of a fluid or a solid, with `more` keys of the mesh.
    std::string shape(const std::string& more = "") const;

  private:
    std::filesystem::path path_;
};

}  // namespace spume::testing
