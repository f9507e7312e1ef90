// What the keys and the buttons do.
#pragma once

#include <span>

#include "app/view/ui_state.hpp"

namespace spume::view {

struct Action {
    std::string_view key;
    std::string_view description;
    void (*perform)(UiState&);
    bool needs_scene = true;
    bool repeats = false;  // while the key is held
};

std::span<const Action> actions();
// Does nothing if no action has that key.
void perform(UiState& ui, std::string_view key, bool is_repeat = false);

void open(UiState& ui, const std::filesystem::path& path);
void start_new_scene(UiState& ui, int dimensions);
// Into a new scene, if none is live.
void add_mesh(UiState& ui, const std::filesystem::path& file);
void colour_solids(UiState& ui, SolidColour colour);
void set_colour(UiState& ui, Quantity quantity);
// Hides the half of the scene that is nearer to the camera.
void clip_across(UiState& ui, int axis);

}  // namespace spume::view
