// Between Dear ImGui's types and GLM's.
#pragma once

#include <imgui.h>

#include <glm/glm.hpp>

#include "render/picture.hpp"

namespace spume::render {

inline glm::vec2 point(const ImVec2& place) {
    return {place.x, place.y};
}

inline ImVec2 im(const glm::vec2& place) {
    return {place.x, place.y};
}

inline ImU32 im_colour(Colour colour) {
    return IM_COL32(colour.x, colour.y, colour.z, 255);
}

}  // namespace spume::render
