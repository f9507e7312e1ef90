#pragma once

#include <imgui.h>

#include "render/renderer.hpp"

namespace spume::render {

// Draws the time, the legend, the probes and the axes over the renderer's last picture, on ImGui's
// background.
void annotate(const Renderer& renderer);

// Where a probe's dot stands, as drawn. Some kinds have no place.
std::optional<Vec3> marker_of(const Probe& probe, const Scene& scene);

}  // namespace spume::render
