#include "app/view/swapchain.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace spume::view {
namespace {

using namespace vulkan;

// The canvas holds sRGB already, which a format that converts would encode twice.
VkSurfaceFormatKHR choose_format(VkPhysicalDevice device, VkSurfaceKHR surface) {
    const auto formats = enumerate<VkSurfaceFormatKHR>("vkGetPhysicalDeviceSurfaceFormatsKHR",
                                                       vkGetPhysicalDeviceSurfaceFormatsKHR, device, surface);
    const auto plain = std::ranges::find_if(formats, [](const VkSurfaceFormatKHR& offer) {
        return offer.format == VK_FORMAT_B8G8R8A8_UNORM || offer.format == VK_FORMAT_R8G8B8A8_UNORM;
    });
    return plain != formats.end() ? *plain : formats.at(0);
}

// On Wayland, FIFO holds a hidden window's thread until the window is seen again.
VkPresentModeKHR choose_mode(VkPhysicalDevice device, VkSurfaceKHR surface) {
    const auto modes =
        enumerate<VkPresentModeKHR>("vkGetPhysicalDeviceSurfacePresentModesKHR",
                                    vkGetPhysicalDeviceSurfacePresentModesKHR, device, surface);
    return std::ranges::count(modes, VK_PRESENT_MODE_MAILBOX_KHR) > 0 ? VK_PRESENT_MODE_MAILBOX_KHR
                                                                      : VK_PRESENT_MODE_FIFO_KHR;
}

}  // namespace

Swapchain::~Swapchain() {
    gpu_.api().vkQueueWaitIdle(gpu_.queue.handle());
}

bool Swapchain::rebuild(glm::ivec2 size) {
    VkPhysicalDevice device = gpu_.device.physical().handle;
    VkSurfaceCapabilitiesKHR limits{};
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device, surface_, &limits),
          "vkGetPhysicalDeviceSurfaceCapabilitiesKHR");
    // While the user drags the window's edge, its size is not worth a swapchain.
    const glm::uvec2 least(limits.minImageExtent.width, limits.minImageExtent.height);
    const glm::uvec2 most(limits.maxImageExtent.width, limits.maxImageExtent.height);
    if (glm::clamp(glm::uvec2(size), least, most) != glm::uvec2(size)) return false;

    check(gpu_.api().vkQueueWaitIdle(gpu_.queue.handle()), "vkQueueWaitIdle");
    const VkSurfaceFormatKHR format = choose_format(device, surface_);
    const VkCompositeAlphaFlagsKHR alphas = limits.supportedCompositeAlpha;
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface_,
        .minImageCount = limits.minImageCount + (limits.minImageCount == limits.maxImageCount ? 0 : 1),
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = render::extent_of(size),
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = limits.currentTransform,
        .compositeAlpha =
            static_cast<VkCompositeAlphaFlagBitsKHR>(alphas & -alphas),  // opaque is the lowest bit
        .presentMode = choose_mode(device, surface_),
        .clipped = VK_TRUE,
        .oldSwapchain = *chain_,
    };
    chain_ = SPUME_VK_CREATE(gpu_.device, SwapchainKHR, info);
    images_ = enumerate<VkImage>("vkGetSwapchainImagesKHR", gpu_.api().vkGetSwapchainImagesKHR,
                                 gpu_.device.handle(), *chain_);
    size_ = size;
    return true;
}

bool Swapchain::accepts(VkResult result, std::string_view call) {
    if (result == VK_ERROR_OUT_OF_DATE_KHR) size_ = {0, 0};
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_TIMEOUT || result == VK_NOT_READY) return false;
    if (result != VK_SUBOPTIMAL_KHR) check(result, call);
    return true;
}

// The host waits for each stage, so no semaphore is needed.
bool Swapchain::present(const render::Image& image) {
    if (size_ != image.size && !rebuild(image.size)) return false;
    const VolkDeviceTable& api = gpu_.api();
    VkDevice device = gpu_.device.handle();
    constexpr std::uint64_t patience = 100'000'000;  // ns
    std::uint32_t index = 0;
    if (!accepts(api.vkAcquireNextImageKHR(device, *chain_, patience, VK_NULL_HANDLE, *acquired_, &index),
                 "vkAcquireNextImageKHR")) {
        return false;
    }
    check(api.vkWaitForFences(device, 1, &*acquired_, VK_TRUE, UINT64_MAX), "vkWaitForFences");
    check(api.vkResetFences(device, 1, &*acquired_), "vkResetFences");

    gpu_.run([&](VkCommandBuffer commands) {
        constexpr VkImageLayout written = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
        const VkOffset3D corner{size_.x, size_.y, 1};
        const VkImageBlit all{render::only_layer, {{}, corner}, render::only_layer, {{}, corner}};
        render::change_layout(gpu_, commands, images_[index], VK_IMAGE_LAYOUT_UNDEFINED, written);
        api.vkCmdBlitImage(commands, *image.handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, images_[index],
                           written, 1, &all, VK_FILTER_NEAREST);
        render::change_layout(gpu_, commands, images_[index], written, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    });
    const VkPresentInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .swapchainCount = 1,
        .pSwapchains = &*chain_,
        .pImageIndices = &index,
    };
    return accepts(api.vkQueuePresentKHR(gpu_.queue.handle(), &info), "vkQueuePresentKHR");
}

}  // namespace spume::view
