// spume view, in the program that links no window library.
#include <fmt/format.h>

#include "app/commands.hpp"
#include "app/view/refusal.hpp"
#include "sim/core/platform/platform.hpp"

namespace spume {

void view_command(const SceneOptions& /*options*/, char** arguments) {
    if (const auto problem = view::window_library_problem())
        throw view::no_window(problem->cause + "; " + problem->remedy);
    const std::filesystem::path viewer = program_folder() / "spume-view";
    const std::error_code reason = become_program(viewer, arguments);
    throw view::no_window(
        fmt::format("{} does not start ({}); install Spume again", viewer.string(), reason.message()));
}

}  // namespace spume
