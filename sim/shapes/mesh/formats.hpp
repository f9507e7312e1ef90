// The reader of each format. What they return may have unused vertices, and ones that are not finite.
#pragma once

#include <functional>
#include <string>

#include "sim/shapes/mesh/read.hpp"

namespace spume::mesh {

Drawing read_stl(std::string_view bytes, std::size_t most_triangles);
Drawing read_obj(std::string_view bytes, std::size_t most_triangles);
Drawing read_with_assimp(std::string_view bytes, const std::string& suffix, std::size_t most_triangles);

// Calls `read` in a process of its own, with memory and time in proportion to the file's size.
Drawing read_in_isolation(std::size_t file_bytes, const std::function<Drawing()>& read);

}  // namespace spume::mesh
