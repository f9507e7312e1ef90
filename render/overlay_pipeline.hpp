#pragma once

#include "render/gpu.hpp"

namespace spume::render {

inline constexpr VkFormat canvas_format = VK_FORMAT_R8G8B8A8_UNORM;

// Draws Dear ImGui's triangles over an image. ImGui's own Vulkan backend would link the loader, without which
// Spume must still start.
struct OverlayPipeline {
    explicit OverlayPipeline(const vulkan::LogicalDevice& device);

    // It takes the image as the target of a copy, and leaves it as the source of one.
    vulkan::Owned<VkRenderPass> render_pass;
    vulkan::Owned<VkPipelineLayout> layout;
    vulkan::Owned<VkPipeline> pipeline;
};

}  // namespace spume::render
