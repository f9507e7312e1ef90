#include "app/view/saving.hpp"

#include <fmt/format.h>

#include "sim/core/platform/output_file.hpp"
#include "sim/files/owned_files.hpp"
#include "sim/files/text_file.hpp"
#include "sim/scene_file/save.hpp"

namespace spume::view {
namespace {

// A full disk must not cost the user the simulation.
void try_to_write(UiState& ui, const std::function<void()>& write) {
    try {
        write();
    } catch (const Error& error) {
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

}  // namespace

void announce(UiState& ui, std::string text) {
    fmt::print("{}\n", text);
    std::fflush(stdout);
    ui.notice = std::move(text);
    ui.notice_age = {};
}

void save_scene(UiState& ui) {
    Scene scene = ui.renderer->scene();
    scene.view = ui.view;
    try_to_write(ui, [&] {
        const std::filesystem::path file = new_file(ui, "scene_", ".yaml");
        write_text_file(file, scene_to_yaml(scene));
        announce(ui, "Saved " + file.string());
    });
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
