#include "app/view/saving.hpp"

#include <fmt/format.h>

#include "sim/api/users_files.hpp"
#include "sim/core/platform/output_file.hpp"
#include "sim/core/round_numbers.hpp"
#include "sim/files/owned_files.hpp"
#include "sim/files/text_file.hpp"

namespace spume::view {
namespace {

// A full disk must not cost the user the simulation.
void try_to_write(UiState& ui, const std::function<void()>& write) {
    try {
        write();
    } catch (const std::exception& error) {
        ui.film.reset();
        announce(ui, error.what());
    }
}

// Nothing is ever replaced.
std::filesystem::path new_file(const UiState& ui, std::string_view prefix, std::string_view suffix) {
    const std::filesystem::path folder = std::filesystem::path("out") / (ui.renderer->scene().name + "_view");
    create_folder(folder);
    for (std::size_t number = 0;; ++number) {
        std::filesystem::path file = folder / numbered(prefix, number, suffix);
        if (std::error_code unknown; !std::filesystem::exists(file, unknown)) return file;
    }
}

// To the digits that a person would type.
ViewSettings tidied(ViewSettings view, double spacing) {
    const auto to_step = [step = round_number_near(spacing / 10)](double& value) {
        value = edit::tidy(step * std::round(value / step));
    };
    CameraSettings& camera = view.camera;
    for (double* angle : {&camera.azimuth, &camera.elevation}) *angle = std::round(*angle * 10) / 10;
    if (camera.distance) to_step(*camera.distance);
    for (int axis = 0; axis < 3; ++axis) {
        if (camera.target) to_step((*camera.target)[axis]);
        if (view.clip) to_step(view.clip->point[axis]);
    }
    return view;
}

std::string write_scene(UiState& ui, const std::shared_ptr<const Draft>& draft,
                        const std::filesystem::path& file) {
    if (!draft) throw Error(ExitCode::failure, "There is no scene to save");
    Scene scene = ui.renderer->scene();
    scene.view = tidied(ui.view, scene.spacing);
    if (file.has_parent_path()) create_folder(file.parent_path());
    std::string text = short_scene(*draft, scene, file.parent_path());
    write_among_users_files(file, text);
    ui.editor.saved_changes = draft->changes;
    announce(ui, "Saved " + file.string());
    return text;
}

}  // namespace

void announce(UiState& ui, std::string text) {
    fmt::print("{}\n", text);
    std::fflush(stdout);
    ui.notice = std::move(text);
    ui.notice_age = {};
}

void save_scene(UiState& ui) {
    try_to_write(ui, [&] {
        const std::filesystem::path& named = ui.editor.saved_as;
        const bool is_untouched = std::filesystem::exists(named) && read_file(named) == ui.editor.saved_text;
        ui.waiting_saves.push_back(is_untouched ? named : "");
    });
}

void save_scene_as(UiState& ui, std::string file, bool may_replace) {
    if (!file.ends_with(".yaml") && !file.ends_with(".yml")) file += ".yaml";
    std::error_code unknown;
    ui.editor.file = file;
    ui.editor.asks_to_replace =
        !may_replace && std::filesystem::exists(std::filesystem::symlink_status(file, unknown));
    if (!ui.editor.asks_to_replace) ui.waiting_saves.emplace_back(file);
}

void write_waiting_saves(UiState& ui) {
    for (const std::filesystem::path& file : std::exchange(ui.waiting_saves, {})) {
        try_to_write(ui, [&] {
            if (file.empty()) {
                write_scene(ui, ui.status.draft, new_file(ui, "scene_", ".yaml"));
                return;
            }
            ui.editor.saved_text = write_scene(ui, ui.status.draft, file);
            ui.editor.saved_as = file;
        });
    }
}

void save_if_edited(UiState& ui, const std::shared_ptr<const Draft>& draft) {
    write_waiting_saves(ui);
    const auto drawing_in = [](edit::Assignments changes) {
        std::erase_if(changes, [](const std::string& change) {
            return std::ranges::none_of(edit::list_names,
                                        [&](const char* list) { return change.starts_with(list); });
        });
        return changes;
    };
    if (!ui.renderer || !draft || draft->has_every_default || !ui.status.can_undo) return;
    const edit::Assignments drawing = drawing_in(draft->changes);
    if (drawing.empty() || drawing == drawing_in(ui.editor.saved_changes)) return;
    try_to_write(ui, [&] { write_scene(ui, draft, new_file(ui, "scene_", ".yaml")); });
}

void toggle_filming(UiState& ui) {
    if (ui.film) return stop_filming(ui);
    try_to_write(ui, [&] {
        ui.film = std::make_unique<render::ImageSequence>(new_file(ui, "film_", ""), false);
        announce(ui, "Recording into " + ui.film->folder().string());
    });
}

void save_screenshot(UiState& ui, const render::Picture& picture) {
    try_to_write(ui, [&] {
        const std::filesystem::path file = new_file(ui, "screenshot_", ".png");
        render::write_png(file, picture);
        announce(ui, "Saved " + file.string());
    });
}

void add_to_film(UiState& ui, render::Picture picture) {
    try_to_write(ui, [&] { ui.film->add(std::move(picture)); });
}

void stop_filming(UiState& ui) {
    const std::unique_ptr<render::ImageSequence> film = std::move(ui.film);
    if (!film) return;
    try_to_write(ui, [&] {
        film->finish();
        announce(ui, fmt::format("Saved {} pictures in {}", film->pictures(), film->folder().string()));
    });
}

}  // namespace spume::view
