// Reads elevations on a grid.
#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spume {

// In the file's units.
struct Raster {
    // Throws Error(ExitCode::bad_input) if it is too large. No cell has a height yet.
    Raster(double column_count, double row_count);

    std::size_t columns;
    std::size_t rows;
    std::vector<float> heights;  // row by row; NaN where there are no data
    glm::dvec2 first{0};         // the middle of the first cell
    glm::dvec2 step{1};          // to the next; negative in y if the rows run from north to south

    // What the file says of its coordinates.
    bool is_in_degrees = false;
    bool has_depths = false;
    double metres_in_unit = 1;
    double metres_in_height_unit = 1;
};

// These throw Error(ExitCode::bad_input) with the cause and the remedy.
Raster read_esri_grid(std::string_view text);
Raster read_xyz_table(std::string_view bytes, const std::string& file_name);
Raster read_geotiff(std::string_view bytes);
// Whichever of those the content is.
Raster read_raster(std::string_view bytes, const std::string& file_name);

// Takes the units from the text of a .prj file.
void apply_projection(std::string_view well_known_text, Raster& raster);

}  // namespace spume
