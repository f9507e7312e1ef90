#include "render/canvas.hpp"

#include <glm/common.hpp>

#include "render/points.hpp"
#include "render/shaders/overlay.h"

namespace spume::render {
namespace {

VkBufferImageCopy top_left(glm::uvec2 size) {
    return {.imageSubresource = only_layer, .imageExtent = {size.x, size.y, 1}};
}

}  // namespace

void Canvas::set_font(ImFontAtlas& atlas) {
    unsigned char* opacity = nullptr;
    atlas.GetTexDataAsAlpha8(&opacity, &font_size_.x, &font_size_.y);
    font_.assign(std::as_bytes(std::span(opacity, static_cast<std::size_t>(font_size_.x) * font_size_.y)));
}

void Canvas::compose(const Renderer* renderer, std::span<const ImDrawList* const> lists, glm::ivec2 size) {
    if (!image_ || image_->size != size) image_ = std::make_unique<Image>(gpu_, size, *overlay_.render_pass);
    stage(lists);
    gpu_.run([&](VkCommandBuffer commands) {
        lay_picture(commands, renderer);
        begin_drawing(commands);
        draw(commands, lists);
        gpu_.api().vkCmdEndRenderPass(commands);
    });
}

void Canvas::stage(std::span<const ImDrawList* const> lists) {
    std::vector<ImDrawVert> vertices;
    std::vector<ImDrawIdx> indices;
    for (const ImDrawList* list : lists) {
        vertices.insert(vertices.end(), list->VtxBuffer.begin(), list->VtxBuffer.end());
        indices.insert(indices.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
    }
    vertices_.assign(std::as_bytes(std::span(vertices)));
    indices_.assign(std::as_bytes(std::span(indices)));
}

void Canvas::lay_picture(VkCommandBuffer commands, const Renderer* renderer) const {
    constexpr VkImageLayout written = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkImage image = *image_->handle;
    change_layout(gpu_, commands, image, VK_IMAGE_LAYOUT_UNDEFINED, written);
    const VkClearColorValue room{{0.9F, 0.92F, 0.94F, 1}};
    gpu_.api().vkCmdClearColorImage(commands, image, written, &room, 1, &whole_image);
    if (renderer == nullptr) return;
    change_layout(gpu_, commands, image, written, written);
    const VkBufferImageCopy region = top_left(renderer->shot().size);
    gpu_.api().vkCmdCopyBufferToImage(commands, renderer->picture().handle(), image, written, 1, &region);
}

void Canvas::begin_drawing(VkCommandBuffer commands) const {
    const VolkDeviceTable& api = gpu_.api();
    const VkRenderPassBeginInfo pass{
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = *overlay_.render_pass,
        .framebuffer = *image_->framebuffer,
        .renderArea = {.extent = extent_of(image_->size)},
    };
    api.vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    api.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *overlay_.pipeline);
    const glm::vec2 size = image_->size;
    const VkViewport viewport{.width = size.x, .height = size.y, .maxDepth = 1};
    api.vkCmdSetViewport(commands, 0, 1, &viewport);
    const Overlay pushed{{2.0F / point(ImGui::GetIO().DisplaySize), -1, -1}, font_->address(), font_size_};
    api.vkCmdPushConstants(commands, *overlay_.layout, VK_SHADER_STAGE_ALL, 0, sizeof pushed, &pushed);
    VkBuffer vertices = vertices_->handle();
    const VkDeviceSize start = 0;
    api.vkCmdBindVertexBuffers(commands, 0, 1, &vertices, &start);
    api.vkCmdBindIndexBuffer(commands, indices_->handle(), 0,
                             sizeof(ImDrawIdx) == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
}

void Canvas::draw(VkCommandBuffer commands, std::span<const ImDrawList* const> lists) const {
    const glm::vec2 size = image_->size;
    const glm::vec2 pixels_per_point = size / point(ImGui::GetIO().DisplaySize);
    const auto pixel = [&](float x, float y) {
        return glm::ivec2(glm::clamp(glm::vec2(x, y) * pixels_per_point, {}, size));
    };
    uint first_index = 0;
    int first_vertex = 0;
    for (const ImDrawList* list : lists) {
        for (const ImDrawCmd& batch : list->CmdBuffer) {
            const glm::ivec2 low = pixel(batch.ClipRect.x, batch.ClipRect.y);
            const glm::ivec2 high = glm::max(low, pixel(batch.ClipRect.z, batch.ClipRect.w));
            if (batch.ElemCount == 0) continue;
            const VkRect2D scissor{{low.x, low.y}, extent_of(high - low)};
            gpu_.api().vkCmdSetScissor(commands, 0, 1, &scissor);
            gpu_.api().vkCmdDrawIndexed(commands, batch.ElemCount, 1, first_index + batch.IdxOffset,
                                        first_vertex + static_cast<int>(batch.VtxOffset), 0);
        }
        first_index += list->IdxBuffer.Size;
        first_vertex += list->VtxBuffer.Size;
    }
}

Picture Canvas::read(glm::ivec2 size) {
    const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
    read_back_.reserve(count * sizeof(glm::u8vec4));
    gpu_.run([&](VkCommandBuffer commands) {
        const VkBufferImageCopy region = top_left(size);
        gpu_.api().vkCmdCopyImageToBuffer(commands, *image_->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                          read_back_->handle(), 1, &region);
    });
    const auto* pixels = reinterpret_cast<const glm::u8vec4*>(read_back_->mapped());
    return {size, {pixels, pixels + count}};
}

}  // namespace spume::render
