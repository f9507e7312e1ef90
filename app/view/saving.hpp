// What the viewer writes to disk. None of it throws: a failure is announced.
#pragma once

#include "app/view/ui_state.hpp"

namespace spume::view {

// In the window and on standard output.
void announce(UiState& ui, std::string text);

void save_scene(UiState& ui);
// If that file is there already, it asks first.
void save_scene_as(UiState& ui, std::string file, bool may_replace);
// So that no drawing is lost when the scene is left.
void save_if_edited(UiState& ui);
void toggle_filming(UiState& ui);
void save_screenshot(UiState& ui, const render::Picture& picture);
void add_to_film(UiState& ui, render::Picture picture);
void stop_filming(UiState& ui);

}  // namespace spume::view
