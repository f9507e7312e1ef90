#pragma once

#include "app/view/desk.hpp"
#include "app/view/window.hpp"

namespace spume::view {

// What the mouse does in the picture. All of it needs a painter that has painted.
class Gestures {
  public:
    void follow(const Input& input, Desk& desk);
    // Once in each frame, since a rod that is held still also acts.
    void move_rod(Desk& desk);

  private:
    enum class Drag { none, click, orbit, pan, stir };

    void drag_to(glm::dvec2 pixel, Desk& desk);

    Drag drag_ = Drag::none;
    glm::dvec2 pixel_{0};
    Stopwatch rod_age_;
};

}  // namespace spume::view
