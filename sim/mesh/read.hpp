#pragma once

#include <string>
#include <string_view>

#include "sim/mesh/triangles.hpp"

namespace spume::mesh {

// How many triangles a file holds at most. It takes no memory, and little time.
std::size_t count_triangles(std::string_view bytes, std::string_view suffix);

// The triangles of an STL or OBJ file as they stand in it. `suffix` is that of the file's name.
// Throws Error(ExitCode::bad_input) with the cause and the remedy, and leaves it to the caller to name the
// file.
Surface read_triangles(std::string bytes, std::string_view suffix);

// For a mesh with an opening. An OBJ file has no last word, but one that is cut off among its faces leaves
// vertices unused. Throws likewise.
void check_for_lost_faces(const std::string& bytes, std::string_view suffix);

}  // namespace spume::mesh
