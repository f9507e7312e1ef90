#include "app/shipped_scenes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "app/commands.hpp"
#include "sim/core/platform/platform.hpp"

namespace spume {
namespace {

// "et al." ends none.
std::string first_sentence(const std::string& text) {
    std::size_t end = text.find(". ");
    while (end != std::string::npos && text.substr(0, end).ends_with(" et al"))
        end = text.find(". ", end + 1);
    return text.substr(0, end);
}

}  // namespace

std::vector<ShippedScene> shipped_scenes() {
    std::vector<ShippedScene> scenes;
    std::error_code absent;
    for (const std::filesystem::path& file :
         std::filesystem::directory_iterator(program_folder() / "configs", absent)) {
        if (file.extension() != ".yaml") continue;
        ShippedScene& scene = scenes.emplace_back(ShippedScene{std::filesystem::weakly_canonical(file)});
        std::ifstream stream(file);
        for (std::string line; std::getline(stream, line) && line.starts_with("# ");)
            scene.description += line.substr(2) + ' ';
    }
    std::ranges::sort(scenes, {}, &ShippedScene::file);
    return scenes;
}

std::string path_of_scene_or_run(const std::string& operand) {
    std::error_code unknown;
    return std::filesystem::is_directory(operand, unknown) ? operand : path_of_scene(operand);
}

std::string path_of_scene(const std::string& operand) {
    std::error_code unknown;
    if (std::filesystem::exists(operand, unknown) && !std::filesystem::is_directory(operand, unknown))
        return operand;
    const std::vector<ShippedScene> scenes = shipped_scenes();
    const auto found = std::ranges::find(scenes, operand, &ShippedScene::name);
    return found == scenes.end() ? operand : found->file.string();
}

void scenes_command() {
    const std::vector<ShippedScene> scenes = shipped_scenes();
    if (scenes.empty()) {
        throw Error(ExitCode::failure, fmt::format("there are no scenes in {}; install Spume again",
                                                   (program_folder() / "configs").string()));
    }
    std::size_t width = 0;
    for (const ShippedScene& scene : scenes) width = std::max(width, scene.name().size());
    for (const ShippedScene& scene : scenes)
        fmt::print("{:{}}  {}.\n", scene.name(), width, first_sentence(scene.description));
    fmt::print(stderr,
               "Give a name in the place of a file, as in `spume view {}`. To change one, copy it, with any "
               "mesh that it names, from {}\n",
               scenes.front().name(), scenes.front().file.parent_path().string());
}

}  // namespace spume
