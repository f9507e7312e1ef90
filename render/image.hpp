#pragma once

#include <glm/vec2.hpp>

#include "render/overlay_pipeline.hpp"

namespace spume::render {

inline constexpr VkImageSubresourceRange whole_image{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
inline constexpr VkImageSubresourceLayers only_layer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};

inline VkExtent2D extent_of(glm::uvec2 size) {
    return {size.x, size.y};
}

// An image for that render pass to draw on.
struct Image {
    Image(Gpu& gpu, glm::ivec2 pixels, VkRenderPass render_pass);

    glm::ivec2 size;
    vulkan::Owned<VkImage> handle;
    vulkan::Heaps::Allocation memory;
    vulkan::Owned<VkImageView> view;
    vulkan::Owned<VkFramebuffer> framebuffer;
};

// Between two copies.
void change_layout(const Gpu& gpu, VkCommandBuffer commands, VkImage image, VkImageLayout from,
                   VkImageLayout to);

}  // namespace spume::render
