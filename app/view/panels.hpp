#pragma once

#include "app/view/widgets.hpp"

namespace spume::view {

// Beside the picture: the view, the physics, the device and the timings.
void draw_sidebar(UiState& ui, const Placement& placement);
// Under the picture: play and pause, the time line and the plots.
void draw_shelf(UiState& ui, const Placement& placement);
// Over the picture, which has this size in points: messages, lists and the picked particle.
void draw_cards(UiState& ui, glm::vec2 size);

}  // namespace spume::view
