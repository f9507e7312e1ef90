#include "backends/vulkan/dispatcher.hpp"

#include <fmt/format.h>

#include "backends/vulkan/group_grid.hpp"
#include "backends/vulkan/shader_table.hpp"

namespace spume::vulkan {
namespace {

Owned<VkDescriptorSetLayout> create_set_layout(const LogicalDevice& device) {
    const VkDescriptorSetLayoutBinding arguments{
        .binding = 0,
        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        .descriptorCount = 1,
        .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
    };
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &arguments,
    };
    return SPUME_VK_CREATE(device, DescriptorSetLayout, info);
}

Owned<VkPipelineLayout> create_layout(const LogicalDevice& device, VkDescriptorSetLayout set_layout) {
    const VkPushConstantRange items{.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT, .size = sizeof(Launch::items)};
    const VkPipelineLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &items,
    };
    return SPUME_VK_CREATE(device, PipelineLayout, info);
}

Owned<VkDescriptorPool> create_pool(const LogicalDevice& device) {
    const VkDescriptorPoolSize size{.type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, .descriptorCount = 1};
    const VkDescriptorPoolCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &size,
    };
    return SPUME_VK_CREATE(device, DescriptorPool, info);
}

VkDescriptorSet create_set(const LogicalDevice& device, VkDescriptorPool pool, VkDescriptorSetLayout layout,
                           const Buffer& arguments) {
    const VkDescriptorSetAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &layout,
    };
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(device.api().vkAllocateDescriptorSets(device.handle(), &info, &set), "vkAllocateDescriptorSets");

    const VkDescriptorBufferInfo buffer{.buffer = arguments.handle(), .range = arguments.size()};
    const VkWriteDescriptorSet write{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = 0,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        .pBufferInfo = &buffer,
    };
    device.api().vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
    return set;
}

}  // namespace

Dispatcher::Dispatcher(const LogicalDevice& device, Precision precision, const Buffer& arguments)
    : device_(device),
      precision_(precision),
      set_layout_(create_set_layout(device)),
      layout_(create_layout(device, *set_layout_)),
      pool_(create_pool(device)),
      set_(create_set(device, *pool_, *set_layout_, arguments)) {}

void Dispatcher::bind_arguments(VkCommandBuffer commands) const {
    device_.api().vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, *layout_, 0, 1, &set_, 0,
                                          nullptr);
}

void Dispatcher::dispatch(VkCommandBuffer commands, const Launch& launch) {
    if (launch.items == 0) return;
    const VolkDeviceTable& api = device_.api();
    const GroupGrid grid = group_grid(launch.items, workgroup_size);
    api.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_of(launch.pass));
    api.vkCmdPushConstants(commands, *layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(launch.items),
                           &launch.items);
    api.vkCmdDispatch(commands, grid.columns, grid.rows, 1);

    const VkMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT,
    };
    api.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                             VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

VkPipeline Dispatcher::pipeline_of(std::string_view pass) {
    auto found = pipelines_.find(pass);
    if (found == pipelines_.end()) found = pipelines_.emplace(pass, compile(pass)).first;
    return *found->second;
}

Owned<VkPipeline> Dispatcher::compile(std::string_view pass) const {
    const std::span<const std::uint32_t> spirv = pass_spirv(pass, precision_);
    const VkShaderModuleCreateInfo source{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = spirv.size_bytes(),
        .pCode = spirv.data(),
    };
    const Owned<VkShaderModule> shader = SPUME_VK_CREATE(device_, ShaderModule, source);

    const VkPipelineShaderStageCreateInfo stage{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = VK_SHADER_STAGE_COMPUTE_BIT,
        .module = *shader,
        .pName = "main",
    };
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = stage,
        .layout = *layout_,
    };
    const VolkDeviceTable& api = device_.api();
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(api.vkCreateComputePipelines(device_.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
          fmt::format("vkCreateComputePipelines for the pass '{}'", pass));
    return {device_.handle(), pipeline, api.vkDestroyPipeline};
}

}  // namespace spume::vulkan
