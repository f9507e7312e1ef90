#pragma once

#include <vector>

#include "render/image.hpp"

namespace spume::view {

// Puts images on a window's surface.
class Swapchain {
  public:
    Swapchain(render::Gpu& gpu, VkSurfaceKHR surface) : gpu_(gpu), surface_(surface) {}
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain();

    // The image has the window's size. False if it was not shown, because the window has just changed or is
    // hidden.
    bool present(const render::Image& image);

  private:
    bool rebuild(glm::ivec2 size);
    bool accepts(VkResult result, std::string_view call);

    render::Gpu& gpu_;
    VkSurfaceKHR surface_;
    vulkan::Owned<VkFence> acquired_ = gpu_.device.create_fence();
    vulkan::Owned<VkSwapchainKHR> chain_;
    std::vector<VkImage> images_;
    glm::ivec2 size_{0};
};

}  // namespace spume::view
