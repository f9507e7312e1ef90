#include "sim/files/raster/raster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/core/error.hpp"
#include "sim/core/limits.hpp"
#include "sim/files/records.hpp"

namespace spume {

Raster::Raster(double column_count, double row_count) {
    if (!(column_count >= 2 && row_count >= 2))
        throw Error(ExitCode::bad_input,
                    "a terrain needs two rows and two columns at least; export a larger area");
    if (column_count * row_count > scene_limits::terrain_cells) {
        throw Error(
            ExitCode::bad_input,
            fmt::format(
                "it has {:.0f} by {:.0f} cells, and the limit is {:.0f} in all; crop it, or make it coarser",
                column_count, row_count, scene_limits::terrain_cells));
    }
    columns = static_cast<std::size_t>(column_count);
    rows = static_cast<std::size_t>(row_count);
    heights.assign(columns * rows, NAN);
}

Raster read_raster(std::string_view bytes, const std::string& file_name) {
    const auto naming_file = [&](auto read, std::string_view content) {
        try {
            return read(content);
        } catch (const Error& error) {
            throw Error(error.code(), file_name + ": " + error.what());
        }
    };
    using namespace std::string_view_literals;
    for (const std::string_view mark : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
        if (bytes.starts_with(mark)) return naming_file(read_geotiff, bytes);
    }
    std::string storage;
    const std::string_view text = as_utf8(bytes, storage, file_name);
    const std::string head = in_lower_case(std::string(text.substr(0, 500)));
    if (head.find("ncols") != std::string::npos || head.find("nrows") != std::string::npos)
        return naming_file(read_esri_grid, text);
    return read_xyz_table(text, file_name);
}

void apply_projection(std::string_view well_known_text, Raster& raster) {
    const std::string text = in_lower_case(std::string(well_known_text));
    const std::size_t vertical =
        std::min(text.find("vertcs"), std::min(text.find("vert_cs"), text.find("vertcrs")));
    // The last unit that a part names is that of its axes.
    const auto last_unit = [](const std::string& part) -> std::optional<double> {
        const std::size_t comma = part.find(',', part.rfind("unit["));
        if (comma == std::string::npos) return std::nullopt;
        return number_in(
            std::string(trimmed(part.substr(comma + 1, part.find_first_of(",]", comma + 1) - comma - 1))));
    };
    const std::string horizontal = text.substr(0, vertical);
    raster.is_in_degrees =
        horizontal.find("proj") == std::string::npos && horizontal.find("geog") != std::string::npos;
    raster.metres_in_unit = raster.is_in_degrees ? 1 : last_unit(horizontal).value_or(1);
    raster.metres_in_height_unit =
        last_unit(text.substr(std::min(vertical, text.size()))).value_or(raster.metres_in_unit);
}

}  // namespace spume
