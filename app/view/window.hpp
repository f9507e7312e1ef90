#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <string>
#include <vector>

#include "render/gpu.hpp"

struct GLFWwindow;

namespace spume::view {

// One thing that the user did. They are queued, so that none is lost when frames are slow.
struct Input {
    enum Kind { key, press, release, move, scroll, drop } kind;
    std::string text{};   // a key, as "Ctrl+S" or "Space"; or the dropped file
    glm::dvec2 place{0};  // of the pointer, in ImGui's points
    bool main_button = false;
    bool shift = false;
    bool repeated = false;
    double notches = 0;
};

// GLFW, and its one window.
class Window {
  public:
    // Throws Error(ExitCode::unavailable) if there is no display.
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    // The window can be opened once a Gpu has been made with this.
    render::Presentation presentation() const;
    // Needs ImGui's context, which must last until close().
    void open();
    void close();
    VkSurfaceKHR surface() const { return surface_; }

    // Returns when something happens, or after that long.
    std::vector<Input> wait(double seconds);
    // Any thread may end the wait.
    static void wake();
    void begin_frame();

    bool should_close() const;
    void set_title(const std::string& title);
    // Zero when it is minimised.
    glm::ivec2 pixels() const;
    float scale() const;

  private:
    void listen();
    void note(Input input);

    GLFWwindow* window_ = nullptr;
    VkSurfaceKHR surface_ = VK_NULL_HANDLE;
    std::string title_;
    glm::dvec2 pointer_{0};
    std::vector<Input> inputs_;
    std::vector<int> struck_keys_;
};

}  // namespace spume::view
