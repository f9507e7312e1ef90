#pragma once

#include "app/view/editing.hpp"
#include "app/view/window.hpp"

namespace spume::view {

// What the mouse does in the picture. All of it needs a renderer that has painted.
class Gestures {
  public:
    void follow(const Input& input, UiState& ui);
    // Once in each frame, since a rod that is held still also acts.
    void move_rod(UiState& ui);

  private:
    enum class Drag { none, click, orbit, pan, stir, handle };

    void drag_to(glm::dvec2 pixel, UiState& ui);

    Drag drag_ = Drag::none;
    glm::dvec2 pixel_{0};
    Handle handle_;
    glm::dvec2 grip_{0};  // where it was taken, in points
    Stopwatch rod_age_;
};

}  // namespace spume::view
