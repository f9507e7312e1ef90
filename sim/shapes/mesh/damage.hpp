// How the readers refuse a file. The caller names it.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "sim/core/error.hpp"
#include "sim/core/limits.hpp"
#include "sim/core/units.hpp"

namespace spume::mesh {

[[noreturn]] inline void refuse(const std::string& problem) {
    throw Error(ExitCode::bad_input, problem);
}

[[noreturn]] inline void refuse_damaged(std::string_view sign) {
    refuse(fmt::format("it is damaged or cut off: {}; export or copy it again", sign));
}

// `allowed` is what the scene's other meshes leave of the limit.
inline void check_triangle_count(std::size_t count, std::size_t allowed) {
    if (count <= allowed) return;
    refuse(fmt::format("it takes the scene past the limit of {} triangles; export it more coarsely",
                       format_count(scene_limits::triangles)));
}

}  // namespace spume::mesh
