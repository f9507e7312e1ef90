#include "render/colour_map.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <glm/glm.hpp>

#include "render/assets.hpp"

namespace spume::render {
namespace {

// The two matrices are Ottosson's (2020), row by row.
glm::vec3 linear_from_oklab(const glm::vec3& colour) {
    const glm::vec3 cones = colour * glm::mat3(1, 0.39633778, 0.21580376,    //
                                               1, -0.10556135, -0.06385417,  //
                                               1, -0.08948418, -1.29148555);
    const glm::vec3 linear = cones * cones * cones *
                             glm::mat3(4.07674166, -3.30771159, 0.23096993,  //
                                       -1.268438, 2.6097574, -0.3413194,     //
                                       -0.00419609, -0.70341861, 1.7076147);
    return glm::clamp(linear, 0.0F, 1.0F);
}

}  // namespace

ColourMap::ColourMap(const std::string& name) {
    const YAML::Node maps = YAML::LoadFile(asset("colour_maps.yaml").string());
    for (const auto& [lightness, chroma, degrees] : maps[name].as<std::vector<std::array<float, 3>>>()) {
        const float hue = glm::radians(degrees);
        stops_.emplace_back(lightness, chroma * std::cos(hue), chroma * std::sin(hue));
    }
}

glm::vec3 ColourMap::blend(float share) const {
    const float place = share * static_cast<float>(stops_.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops_.size() - 2);
    return linear_from_oklab(
        glm::mix(stops_.at(below), stops_.at(below + 1), place - static_cast<float>(below)));
}

glm::vec3 ColourMap::stop(std::size_t index) const {
    return linear_from_oklab(stops_[index % stops_.size()]);
}

}  // namespace spume::render
