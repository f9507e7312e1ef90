#include "app/view/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <algorithm>
#include <glm/common.hpp>
#include <map>
#include <utility>

#include "vulkan/instance.hpp"

namespace spume::view {
namespace {

std::string glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "GLFW gives no reason";
}

// A letter is named by what is printed on its key, or on a layout without Latin letters, by its place.
std::string name_of_key(int key, int scancode, int modifiers) {
    static const std::map<int, std::string> names{{GLFW_KEY_SPACE, "Space"},
                                                  {GLFW_KEY_LEFT, "Left"},
                                                  {GLFW_KEY_RIGHT, "Right"},
                                                  {GLFW_KEY_DELETE, "Delete"},
                                                  {GLFW_KEY_ESCAPE, "Esc"}};
    const char* printed = glfwGetKeyName(key, scancode);
    std::string name = names.contains(key) ? names.at(key) : printed != nullptr ? printed : "";
    if (name.size() != 1 && key >= GLFW_KEY_A && key <= GLFW_KEY_Z) name = static_cast<char>(key);
    if (name.size() == 1) name[0] = static_cast<char>(std::toupper(name[0]));
    return (modifiers & GLFW_MOD_CONTROL) != 0 ? "Ctrl+" + name : name;
}

Window& owner(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

}  // namespace

Window::Window() {
    if (glfwInit() == GLFW_TRUE) return;
    throw Error(
        ExitCode::unavailable,
        fmt::format("there is no display ({}); start it from a desktop, or with `ssh -X`", glfw_error()));
}

Window::~Window() {
    glfwTerminate();
}

render::Presentation Window::presentation() const {
    std::uint32_t count = 0;
    const char** extensions = glfwGetRequiredInstanceExtensions(&count);
    return {{extensions, count}, [](const vulkan::PhysicalDevice& device) {
                return glfwGetPhysicalDevicePresentationSupport(
                           vulkan::Instance::get().handle(), device.handle,
                           device.compute_family.value_or(vulkan::QueueFamily{}).index) == GLFW_TRUE;
            }};
}

void Window::open() {
    glm::vec2 scale(1);
    glm::ivec2 room(1 << 16);
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorContentScale(monitor, &scale.x, &scale.y);
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
    }
    const glm::ivec2 size = glm::min(glm::ivec2(scale * glm::vec2(1440, 900)), room);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window_ = glfwCreateWindow(size.x, size.y, "Spume", nullptr, nullptr);
    if (window_ == nullptr)
        throw Error(ExitCode::unavailable, "the display gives no window: " + glfw_error());
    vulkan::check(glfwCreateWindowSurface(vulkan::Instance::get().handle(), window_, nullptr, &surface_),
                  "glfwCreateWindowSurface");
    listen();
    // It passes each event on to the listeners above.
    ImGui_ImplGlfw_InitForVulkan(window_, true);
}

void Window::close() {
    ImGui_ImplGlfw_Shutdown();
    vkDestroySurfaceKHR(vulkan::Instance::get().handle(), surface_, nullptr);
    glfwDestroyWindow(window_);
}

void Window::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        if (action == GLFW_RELEASE || key == GLFW_KEY_UNKNOWN) return;
        owner(window).struck_keys_.push_back(key);
        owner(window).note(
            {Input::key, name_of_key(key, scancode, modifiers), {}, false, false, action == GLFW_REPEAT});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        owner(window).note({.kind = action == GLFW_PRESS ? Input::press : Input::release,
                            .main_button = button == GLFW_MOUSE_BUTTON_LEFT,
                            .shift = (modifiers & GLFW_MOD_SHIFT) != 0});
    });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        owner(window).pointer_ = {x, y};
        owner(window).note({Input::move});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double notches) {
        owner(window).note({.kind = Input::scroll, .notches = notches});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** files) {
        if (count > 0) owner(window).note({Input::drop, files[0]});
    });
}

void Window::note(Input input) {
    input.place = pointer_;
    inputs_.push_back(std::move(input));
}

std::vector<Input> Window::wait(double seconds) {
    seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
    return std::exchange(inputs_, {});
}

void Window::wake() {
    glfwPostEmptyEvent();
}

void Window::begin_frame() {
    ImGui_ImplGlfw_NewFrame();
#if IMGUI_VERSION_NUM < 18700
    // These versions have no queue, and would miss a key that went down and up between two frames.
    ImGuiIO& io = ImGui::GetIO();
    for (int key = GLFW_KEY_SPACE; key <= GLFW_KEY_LAST; ++key) {
        io.KeysDown[key] =
            glfwGetKey(window_, key) == GLFW_PRESS || std::ranges::count(struck_keys_, key) > 0;
    }
    io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
#endif
    struck_keys_.clear();
}

bool Window::should_close() const {
    return glfwWindowShouldClose(window_) == GLFW_TRUE;
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

glm::ivec2 Window::pixels() const {
    glm::ivec2 size(0);
    if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_FALSE)
        glfwGetFramebufferSize(window_, &size.x, &size.y);
    return size;
}

float Window::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return scale;
}

}  // namespace spume::view
