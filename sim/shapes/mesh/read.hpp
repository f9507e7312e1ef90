#pragma once

#include <string_view>

#include "sim/shapes/mesh/triangles.hpp"

namespace spume::mesh {

// What a file draws, in the file's unit, with z up.
struct Drawing {
    Surface surface;
    double largest_float = 0;        // of the coordinates that the file holds in single precision only
    std::size_t loose_vertices = 0;  // that nothing uses, counted in OBJ files only
};

// `suffix` is that of the file's name. A file of more than `most_triangles` is refused.
// Throws Error(ExitCode::bad_input) with the cause and the remedy, and leaves it to the caller to name the
// file. It opens no other file.
Drawing read_drawing(std::string_view bytes, std::string_view suffix, std::size_t most_triangles);

}  // namespace spume::mesh
