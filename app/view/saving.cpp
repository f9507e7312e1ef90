#include "app/view/saving.hpp"

#include <fmt/format.h>

#include "sim/core/platform/output_file.hpp"
#include "sim/files/owned_files.hpp"
#include "sim/files/text_file.hpp"
#include "sim/scene_file/save.hpp"

namespace spume::view {
namespace {

// A full disk must not cost the user the simulation.
void try_to_write(Desk& desk, const std::function<void()>& write) {
    try {
        write();
    } catch (const Error& error) {
        desk.film.reset();
        announce(desk, error.what());
    }
}

// Nothing is ever replaced.
std::filesystem::path new_file(const Desk& desk, std::string_view prefix, std::string_view suffix) {
    const std::filesystem::path folder =
        std::filesystem::path("out") / (desk.painter->scene().name + "_view");
    create_folder(folder);
    for (std::size_t number = 0;; ++number) {
        std::filesystem::path file = folder / numbered(prefix, number, suffix);
        if (std::error_code unknown; !std::filesystem::exists(file, unknown)) return file;
    }
}

}  // namespace

void announce(Desk& desk, std::string text) {
    fmt::print("{}\n", text);
    std::fflush(stdout);
    desk.notice = std::move(text);
    desk.notice_age = {};
}

void save_scene(Desk& desk) {
    Scene scene = desk.painter->scene();
    scene.view = desk.view;
    try_to_write(desk, [&] {
        const std::filesystem::path file = new_file(desk, "scene_", ".yaml");
        write_text_file(file, scene_to_yaml(scene));
        announce(desk, "Saved " + file.string());
    });
}

void toggle_filming(Desk& desk) {
    if (desk.film) return stop_filming(desk);
    try_to_write(desk, [&] {
        desk.film = std::make_unique<render::Film>(new_file(desk, "film_", ""), false);
        announce(desk, "Recording into " + desk.film->folder().string());
    });
}

void save_screenshot(Desk& desk, const render::Picture& picture) {
    try_to_write(desk, [&] {
        const std::filesystem::path file = new_file(desk, "screenshot_", ".png");
        render::write_png(file, picture);
        announce(desk, "Saved " + file.string());
    });
}

void add_to_film(Desk& desk, render::Picture picture) {
    try_to_write(desk, [&] { desk.film->add(std::move(picture)); });
}

void stop_filming(Desk& desk) {
    const std::unique_ptr<render::Film> film = std::move(desk.film);
    if (!film) return;
    try_to_write(desk, [&] {
        film->finish();
        announce(desk, fmt::format("Saved {} pictures in {}", film->pictures(), film->folder().string()));
    });
}

}  // namespace spume::view
