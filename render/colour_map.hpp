#pragma once

#include <glm/vec3.hpp>
#include <string>
#include <vector>

namespace spume::render {

// One map of assets/colour_maps.yaml. It gives linear red, green and blue.
class ColourMap {
  public:
    explicit ColourMap(const std::string& name);

    glm::vec3 blend(float share) const;
    // They start over after the last.
    glm::vec3 stop(std::size_t index) const;

  private:
    std::vector<glm::vec3> stops_;  // in Oklab
};

}  // namespace spume::render
