#pragma once

#include "render/dynamic_buffer.hpp"
#include "render/shaders/parameters.h"
#include "vulkan/pipelines.hpp"

namespace spume::render {

// The renderer's compute pipelines, and the two ways to dispatch them. A barrier follows every dispatch.
class Shaders {
  public:
    using Pipeline = vulkan::Owned<VkPipeline>;

    explicit Shaders(Gpu& gpu);

    // Uploads the uniforms. Call it after any copies and fills, and before the first dispatch.
    void begin(VkCommandBuffer commands, Parameters parameters) const;
    // Rasterises `dispatch.count` primitives.
    void rasterise(VkCommandBuffer commands, const Pipeline& pipeline, Dispatch dispatch) const;
    // A full-screen pass.
    void full_screen(VkCommandBuffer commands, const Pipeline& pipeline, glm::ivec2 size,
                     const Dispatch& dispatch = {}) const;

  private:
    void launch(VkCommandBuffer commands, const Pipeline& pipeline, glm::uvec2 groups,
                const Dispatch& dispatch) const;
    void barrier(VkCommandBuffer commands) const;

    Gpu& gpu_;
    vulkan::Buffer uniforms_;
    vulkan::Buffer tiles_;
    vulkan::PipelineLayout layout_;

  public:
    const Pipeline spheres, thickness, triangles, edges, smooth_depth, backdrop, shade;
};

}  // namespace spume::render
