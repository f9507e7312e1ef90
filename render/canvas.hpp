#pragma once

#include <imgui.h>

#include <memory>

#include "render/image.hpp"
#include "render/picture.hpp"
#include "render/renderer.hpp"

namespace spume::render {

// The renderer's picture in the top left corner of an image, with Dear ImGui's text and panels over it.
class Canvas {
  public:
    explicit Canvas(Gpu& gpu) : gpu_(gpu) {}

    void set_font(ImFontAtlas& atlas);
    // There is no picture without a renderer. ImGui's display spans the whole `size`.
    void compose(const Renderer* renderer, std::span<const ImDrawList* const> lists, glm::ivec2 size);

    // Both need compose() to have been called. The image is ready to be copied from.
    const Image& image() const { return *image_; }
    Picture read(glm::ivec2 size);

  private:
    void stage(std::span<const ImDrawList* const> lists);
    void lay_picture(VkCommandBuffer commands, const Renderer* renderer) const;
    void begin_drawing(VkCommandBuffer commands) const;
    void draw(VkCommandBuffer commands, std::span<const ImDrawList* const> lists) const;

    Gpu& gpu_;
    OverlayPipeline overlay_{gpu_.device};
    std::unique_ptr<Image> image_;
    DynamicBuffer font_{gpu_};
    glm::ivec2 font_size_{0};
    DynamicBuffer vertices_{gpu_, vulkan::MemoryKind::host, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    DynamicBuffer indices_{gpu_, vulkan::MemoryKind::host, VK_BUFFER_USAGE_INDEX_BUFFER_BIT};
    DynamicBuffer read_back_{gpu_, vulkan::MemoryKind::host};
};

}  // namespace spume::render
