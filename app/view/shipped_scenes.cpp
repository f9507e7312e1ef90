#include "app/view/shipped_scenes.hpp"

#include <algorithm>
#include <fstream>

#include "sim/platform.hpp"

namespace spume::view {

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

}  // namespace spume::view
