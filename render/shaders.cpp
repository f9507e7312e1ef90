#include "render/shaders.hpp"

#include <algorithm>

#include "render/spirv.hpp"
#include "vulkan/group_grid.hpp"

namespace spume::render {

using namespace vulkan;

Shaders::Shaders(Gpu& gpu)
    : gpu_(gpu),
      uniforms_(gpu.heaps, sizeof(Parameters), MemoryKind::device, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT),
      tiles_(gpu.heaps, 2 * sizeof(uint) * (2 * gpu.batch + 1), MemoryKind::device),
      layout_(gpu.device, uniforms_, sizeof(Dispatch)),
      spheres(layout_.compute_pipeline(spheres_comp, "spheres")),
      thickness(layout_.compute_pipeline(thickness_comp, "thickness")),
      triangles(layout_.compute_pipeline(triangles_comp, "triangles")),
      edges(layout_.compute_pipeline(edges_comp, "edges")),
      smooth_depth(layout_.compute_pipeline(smooth_depth_comp, "smooth_depth")),
      backdrop(layout_.compute_pipeline(backdrop_comp, "backdrop")),
      shade(layout_.compute_pipeline(shade_comp, "shade")) {}

void Shaders::begin(VkCommandBuffer commands, Parameters parameters) const {
    parameters.tiles = tiles_.address();
    parameters.batch = gpu_.batch;
    gpu_.api().vkCmdUpdateBuffer(commands, uniforms_.handle(), 0, sizeof parameters, &parameters);
    barrier(commands);
    layout_.bind_uniforms(commands);
}

void Shaders::rasterise(VkCommandBuffer commands, const Pipeline& pipeline, Dispatch dispatch) const {
    const uint groups_that_fill_it = gpu_.device.physical().software() ? 64 : 2048;
    for (const uint end = dispatch.first + dispatch.count; dispatch.first < end;
         dispatch.first += dispatch.count) {
        dispatch.count = std::min(end - dispatch.first, gpu_.batch);
        gpu_.api().vkCmdFillBuffer(commands, tiles_.handle(), 0, 2 * sizeof(uint), 0);
        barrier(commands);
        const GroupGrid grid = group_grid(dispatch.count, group_side * group_side);
        dispatch.in_tiles = 0;
        launch(commands, pipeline, {grid.columns, grid.rows}, dispatch);
        dispatch.in_tiles = 1;
        launch(commands, pipeline, {groups_that_fill_it, 1}, dispatch);
    }
}

void Shaders::full_screen(VkCommandBuffer commands, const Pipeline& pipeline, glm::ivec2 size,
                          const Dispatch& dispatch) const {
    launch(commands, pipeline, (glm::uvec2(size) + group_side - 1U) / group_side, dispatch);
}

void Shaders::launch(VkCommandBuffer commands, const Pipeline& pipeline, glm::uvec2 groups,
                     const Dispatch& dispatch) const {
    gpu_.api().vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, *pipeline);
    layout_.push(commands, dispatch);
    gpu_.api().vkCmdDispatch(commands, groups.x, groups.y, 1);
    barrier(commands);
}

void Shaders::barrier(VkCommandBuffer commands) const {
    memory_barrier(gpu_.device, commands,
                   VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT);
}

}  // namespace spume::render
