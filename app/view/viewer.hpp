#pragma once

#include "app/view/gestures.hpp"
#include "app/view/swapchain.hpp"
#include "app/view/ui_state.hpp"
#include "render/fonts.hpp"

namespace spume::view {

// The thread of the window: it takes what is new from the session, follows the user, and draws.
class Viewer {
  public:
    // The window is open.
    Viewer(Window& window, render::Gpu& gpu, render::Fonts& fonts, Session& session);

    // Until the user closes the window.
    void run();

  private:
    void collect();
    void take(const Offer& offer);
    bool draw(const std::vector<Input>& inputs, glm::ivec2 pixels);
    void fit_to_display();
    void follow(const std::vector<Input>& inputs);
    glm::vec2 draw_panels();
    void paint(glm::ivec2 pixels);
    void take_pictures(const ImDrawList* annotations, glm::ivec2 pixels);

    Window& window_;
    render::Gpu& gpu_;
    render::Fonts& fonts_;
    render::Canvas canvas_{gpu_};
    Swapchain swapchain_{gpu_, window_.surface()};
    UiState ui_;
    Gestures gestures_;
    std::shared_ptr<const Scene> shown_scene_;
    std::filesystem::path shown_path_;
    bool cloud_is_for_film_ = false;
};

}  // namespace spume::view
