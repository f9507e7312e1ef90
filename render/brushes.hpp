#pragma once

#include "render/shaders/parameters.h"
#include "render/store.hpp"
#include "vulkan/pipelines.hpp"

namespace spume::render {

// The painting shaders, and the two ways to run them. Each command sees what the ones before it wrote.
class Brushes {
  public:
    using Brush = vulkan::Owned<VkPipeline>;

    explicit Brushes(Gpu& gpu);

    // Comes first, after any copies and fills.
    void begin(VkCommandBuffer commands, Parameters parameters) const;
    // Visits the pixels that `dispatch.count` things cover.
    void cover(VkCommandBuffer commands, const Brush& brush, Dispatch dispatch) const;
    // Visits each pixel once.
    void sweep(VkCommandBuffer commands, const Brush& brush, glm::ivec2 size,
               const Dispatch& dispatch = {}) const;

  private:
    void launch(VkCommandBuffer commands, const Brush& brush, glm::uvec2 groups,
                const Dispatch& dispatch) const;
    void barrier(VkCommandBuffer commands) const;

    Gpu& gpu_;
    vulkan::Buffer uniforms_;
    vulkan::Buffer tiles_;
    vulkan::PipelineLayout layout_;

  public:
    const Brush spheres, thickness, triangles, edges, smooth_depth, backdrop, shade;
};

}  // namespace spume::render
