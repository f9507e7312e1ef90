#pragma once

#include "app/plot/plot.hpp"
#include "app/view/ui_state.hpp"

namespace spume::view {

// One for each kind of probe in the scene, one for the energy, two for an implicit solve, and the spectra.
std::vector<plot::Plot> plots_of(const UiState& ui);

// Draws a plot as a panel's next item, with a tooltip of its values. Returns whether it was clicked.
bool plot_widget(const plot::Plot& plot, glm::vec2 size);

}  // namespace spume::view
