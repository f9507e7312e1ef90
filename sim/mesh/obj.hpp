// What an OBJ file needs before and after Assimp. The checks throw Error(bad_input).
#pragma once

#include <string>
#include <string_view>

namespace spume::mesh {

std::size_t count_obj_triangles(std::string_view text);

// Checks its faces and its end, and writes each statement on one plain line.
void prepare_obj(std::string& text);

void check_for_loose_vertices(const std::string& bytes);

}  // namespace spume::mesh
