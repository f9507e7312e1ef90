#pragma once

#include "app/plot/plot.hpp"
#include "app/view/ui_state.hpp"
#include "app/view/widgets.hpp"

namespace spume::view {

// Beside the picture: the view, the physics, the device and the timings.
void draw_sidebar(UiState& ui, const Placement& placement);
// In its place, while the scene is being edited.
void draw_editor(UiState& ui);
// Under the picture: play and pause, the time line and the plots.
void draw_shelf(UiState& ui, const Placement& placement);
// Over the picture, which has this size in points: messages, lists and the picked particle.
void draw_cards(UiState& ui, glm::vec2 size);

// One for each quantity that is probed, the spectra, the energy, and two for an implicit solve.
std::vector<plot::Plot> plots_of(const UiState& ui);
TimeAxis time_axis_of(const UiState& ui);

// Draws a plot as a panel's next item, with a tooltip of its values. Returns whether it was clicked.
bool plot_widget(const plot::Plot& plot, glm::vec2 size);

}  // namespace spume::view
