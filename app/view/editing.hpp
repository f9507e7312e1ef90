// Selecting, moving and placing things with the mouse. All of it needs a renderer that has painted. Places
// are in ImGui's points.
#pragma once

#include <imgui.h>

#include "app/view/ui_state.hpp"

namespace spume::view {

struct Handle {
    int axis = 0;
    int side = 0;  // see edit::dragged
    glm::dvec2 place{0};
    glm::dvec2 way{0};  // that it moves for a metre
};

// In playback, only the probes that have been placed.
bool can_edit(const edit::Item& item, const UiState& ui);
// Assignments name items by their places in the shown scene, so they are refused if an earlier edit has moved
// those.
void edit_items(const edit::Assignments& assignments, UiState& ui);
// The same, from the scene as it is once the earlier edits are made.
void edit_items_by(std::function<edit::Assignments(const Scene&)> edit, UiState& ui);
// After each change of the scene.
void follow_scene(UiState& ui, const Scene* before);

std::optional<Handle> handle_at(glm::dvec2 place, const UiState& ui);
void drag_handle(const Handle& handle, glm::dvec2 by, UiState& ui);
void fit_selected_to(const Box& frame, UiState& ui);

void select_at(glm::dvec2 place, UiState& ui);
void use_tool_at(glm::dvec2 place, UiState& ui);

// The selected item's frame, and its handles.
void draw_selection(const UiState& ui, ImDrawList& list);

}  // namespace spume::view
