#pragma once

#include <optional>

#include "sim/core/error.hpp"
#include "sim/core/platform/platform.hpp"

namespace spume::view {

inline std::optional<Problem> window_library_problem() {
#ifdef SPUME_WITHOUT_VIEWER
    return Problem{"this build of Spume has no viewer",
                   "install GLFW (libglfw3-dev on Debian and Ubuntu), and build again after "
                   "`cmake -B build -DSPUME_VIEWER=ON`"};
#else
    try {
        const SharedLibrary glfw(this_system == System::windows ? "glfw3.dll" : "libglfw.so.3");
        return std::nullopt;
    } catch (const Error& error) {
        return Problem{std::string("GLFW does not load (") + error.what() + ")",
                       "install it (libglfw3 on Debian and Ubuntu)"};
    }
#endif
}

inline Error no_window(const std::string& cause) {
    return {ExitCode::unavailable,
            "the viewer cannot open: " + cause +
                ".\nWithout a window, `spume run` simulates a scene, and `spume render` "
                "draws a scene or a run to PNG files."};
}

}  // namespace spume::view
