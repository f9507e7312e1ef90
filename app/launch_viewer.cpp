// spume view, in the program that links no window library.
#include <fmt/format.h>

#include "app/commands.hpp"
#include "app/view/refusal.hpp"
#include "sim/platform.hpp"

namespace spume {

void view_command(const SceneOptions& /*options*/, char** arguments) {
    if (const auto error = library_load_error("libglfw.so.3")) {
        throw view::no_window(
            fmt::format("GLFW does not load ({}); install it (libglfw3 on Debian and Ubuntu)", *error));
    }
    const std::filesystem::path viewer = program_folder() / "spume-view";
    const std::error_code reason = become_program(viewer, arguments);
    throw view::no_window(
        fmt::format("{} does not start ({}); install Spume again", viewer.string(), reason.message()));
}

}  // namespace spume
