#pragma once

#include <imgui.h>

#include "render/painter.hpp"

namespace spume::render {

// Draws the time, the legend, the probes and the axes over the painter's last picture, on ImGui's background.
void annotate(const Painter& painter);

}  // namespace spume::render
