// What the viewer writes to disk. None of it throws: a failure is announced.
#pragma once

#include "app/view/ui_state.hpp"

namespace spume::view {

// In the window and on standard output.
void announce(UiState& ui, std::string text);

// Into the file that it was last saved as, unless that has changed since; or else into a new one.
void save_scene(UiState& ui);
// If that file is there already, it asks first.
void save_scene_as(UiState& ui, std::string file, bool may_replace);
// Those two only ask for it, since an edit may still be under way.
void write_waiting_saves(UiState& ui);
// So that no drawing is lost when the scene is left, or read anew.
void save_if_edited(UiState& ui, const std::shared_ptr<const Draft>& draft);
void toggle_filming(UiState& ui);
void save_screenshot(UiState& ui, const render::Picture& picture);
void add_to_film(UiState& ui, render::Picture picture);
void stop_filming(UiState& ui);

}  // namespace spume::view
