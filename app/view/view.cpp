// spume view, in the program that has the window.
#include "app/commands.hpp"
#include "app/view/refusal.hpp"
#include "app/view/viewer.hpp"
#include "sim/core/message.hpp"

namespace spume {
namespace {

// Closes the window before ImGui's context is destroyed, and before the session waits for a slow step.
struct Closer {
    view::Window& window;

    ~Closer() { window.close(); }
};

template <class Part, class... Arguments>
Part needed(const Arguments&... arguments) try {
    return Part(arguments...);
} catch (const Error& error) {
    throw view::no_window(error.what());
}

// Errors in a scene are shown in the window, but a bad --backend or --device cannot be corrected there.
void check_backend_runs(const SceneOptions& options) {
    const auto kind = value_named<BackendKind>(options.backend, backend_names);
    if (options.backend.empty() || kind == BackendKind::automatic) return;
    const bool is_fp64 = options.precision == name_of(Precision::fp64);
    choose_device(survey_of(kind), {kind, is_fp64 ? Precision::fp64 : Precision::fp32, options.device});
}

}  // namespace

void view_command(const SceneOptions& options, char** /*arguments*/) {
    if (std::error_code unknown; !options.file.empty() && !std::filesystem::exists(options.file, unknown)) {
        scene_file::refuse(options.file,
                           "there is no such file or folder; give a scene, or the folder of a run");
    }
    view::Window window = needed<view::Window>();
    render::Gpu gpu = needed<render::Gpu>(window.presentation());
    check_backend_runs(options);

    Session session(options, view::Window::wake);
    if (!options.file.empty()) session.open(options.file, true);
    render::Fonts fonts;
    window.open();
    const Closer closer{window};
    view::Viewer(window, gpu, fonts, session).run();
}

}  // namespace spume
