#include "render/image.hpp"

namespace spume::render {
namespace {

using namespace vulkan;

Owned<VkImage> create_image(const LogicalDevice& device, glm::uvec2 size) {
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = canvas_format,
        .extent = {size.x, size.y, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    return SPUME_VK_CREATE(device, Image, info);
}

VkMemoryRequirements requirements_of(const LogicalDevice& device, VkImage image) {
    VkMemoryRequirements requirements{};
    device.api().vkGetImageMemoryRequirements(device.handle(), image, &requirements);
    return requirements;
}

}  // namespace

Image::Image(Gpu& gpu, glm::ivec2 pixels, VkRenderPass render_pass)
    : size(pixels),
      handle(create_image(gpu.device, size)),
      memory(gpu.heaps, requirements_of(gpu.device, *handle), MemoryKind::device) {
    check(gpu.api().vkBindImageMemory(gpu.device.handle(), *handle, memory.handle(), 0), "vkBindImageMemory");
    const VkImageViewCreateInfo view_info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = *handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = canvas_format,
        .subresourceRange = whole_image,
    };
    view = SPUME_VK_CREATE(gpu.device, ImageView, view_info);
    const VkFramebufferCreateInfo framebuffer_info{
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = render_pass,
        .attachmentCount = 1,
        .pAttachments = &*view,
        .width = extent_of(size).width,
        .height = extent_of(size).height,
        .layers = 1,
    };
    framebuffer = SPUME_VK_CREATE(gpu.device, Framebuffer, framebuffer_info);
}

void change_layout(const Gpu& gpu, VkCommandBuffer commands, VkImage image, VkImageLayout from,
                   VkImageLayout to) {
    const VkImageMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = image,
        .subresourceRange = whole_image,
    };
    gpu.api().vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                   0, 0, nullptr, 0, nullptr, 1, &barrier);
}

}  // namespace spume::render
