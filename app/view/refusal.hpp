#pragma once

#include "sim/error.hpp"
#include "sim/platform.hpp"

namespace spume::view {

inline std::optional<Problem> window_library_problem() {
    const auto error = library_load_error("libglfw.so.3");
    if (!error) return std::nullopt;
    return Problem{"GLFW does not load (" + *error + ")", "install it (libglfw3 on Debian and Ubuntu)"};
}

inline Error no_window(const std::string& cause) {
    return {ExitCode::unavailable,
            "the viewer cannot open: " + cause +
                ".\nWithout a window, `spume run` simulates a scene, and `spume render` "
                "draws a scene or a run to PNG files."};
}

}  // namespace spume::view
