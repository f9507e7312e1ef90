#pragma once

#include <imgui.h>

#include "render/renderer.hpp"

namespace spume::render {

// Draws the time, the legend, the probes and the axes over the renderer's last picture, on ImGui's
// background.
void annotate(const Renderer& renderer);

}  // namespace spume::render
