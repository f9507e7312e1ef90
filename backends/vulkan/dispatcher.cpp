#include "backends/vulkan/dispatcher.hpp"

#include "backends/vulkan/shader_table.hpp"
#include "vulkan/group_grid.hpp"

namespace spume::vulkan {

void Dispatcher::dispatch(VkCommandBuffer commands, const Launch& launch) {
    if (launch.items == launch.first) return;
    const GroupGrid grid = group_grid(launch.items - launch.first, workgroup_size);
    device_.api().vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_of(launch.pass));
    layout_.push(commands, Pushed{launch.job, launch.first, launch.items});
    device_.api().vkCmdDispatch(commands, grid.columns, grid.rows, 1);
    memory_barrier(device_, commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
}

VkPipeline Dispatcher::pipeline_of(std::string_view pass) {
    auto found = pipelines_.find(pass);
    if (found == pipelines_.end()) {
        found = pipelines_.emplace(pass, layout_.compute_pipeline(pass_spirv(pass, precision_), pass)).first;
    }
    return *found->second;
}

}  // namespace spume::vulkan
