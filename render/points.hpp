// Between Dear ImGui's types and GLM's.
#pragma once

#include <imgui.h>

#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

namespace spume::render {

inline glm::vec2 point(const ImVec2& place) {
    return {place.x, place.y};
}

inline ImVec2 im(const glm::vec2& place) {
    return {place.x, place.y};
}

inline ImU32 im_colour(const glm::vec3& linear) {
    const glm::vec3 colour = glm::convertLinearToSRGB(linear);
    return ImGui::ColorConvertFloat4ToU32({colour.x, colour.y, colour.z, 1});
}

}  // namespace spume::render
