#include "vulkan/pipelines.hpp"

#include <fmt/format.h>

namespace spume::vulkan {
namespace {

Owned<VkDescriptorSetLayout> create_set_layout(const LogicalDevice& device) {
    const VkDescriptorSetLayoutBinding uniforms{
        .binding = 0,
        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        .descriptorCount = 1,
        .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
    };
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &uniforms,
    };
    return SPUME_VK_CREATE(device, DescriptorSetLayout, info);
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
                           const Buffer& uniforms) {
    const VkDescriptorSetAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &layout,
    };
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(device.api().vkAllocateDescriptorSets(device.handle(), &info, &set), "vkAllocateDescriptorSets");

    const VkDescriptorBufferInfo buffer{.buffer = uniforms.handle(), .range = uniforms.size()};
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

PipelineLayout::PipelineLayout(const LogicalDevice& device, const Buffer& uniforms, std::uint32_t push_bytes)
    : device_(device),
      set_layout_(create_set_layout(device)),
      layout_(pipeline_layout(device, push_bytes, *set_layout_)),
      pool_(create_pool(device)),
      set_(create_set(device, *pool_, *set_layout_, uniforms)) {}

Owned<VkPipeline> PipelineLayout::compute_pipeline(Spirv spirv, std::string_view name) const {
    const Owned<VkShaderModule> shader = shader_module(device_, spirv);
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = shader_stage(VK_SHADER_STAGE_COMPUTE_BIT, *shader),
        .layout = *layout_,
    };
    const VolkDeviceTable& api = device_.api();
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(api.vkCreateComputePipelines(device_.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
          fmt::format("vkCreateComputePipelines for the shader '{}'", name));
    return {device_.handle(), pipeline, api.vkDestroyPipeline};
}

void PipelineLayout::bind_uniforms(VkCommandBuffer commands) const {
    device_.api().vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, *layout_, 0, 1, &set_, 0,
                                          nullptr);
}

Owned<VkPipelineLayout> pipeline_layout(const LogicalDevice& device, std::uint32_t push_bytes,
                                        VkDescriptorSetLayout set_layout) {
    const VkPushConstantRange pushed{.stageFlags = VK_SHADER_STAGE_ALL, .size = push_bytes};
    const VkPipelineLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = set_layout != VK_NULL_HANDLE ? 1U : 0U,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &pushed,
    };
    return SPUME_VK_CREATE(device, PipelineLayout, info);
}

Owned<VkShaderModule> shader_module(const LogicalDevice& device, Spirv spirv) {
    const VkShaderModuleCreateInfo source{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = spirv.size_bytes(),
        .pCode = spirv.data(),
    };
    return SPUME_VK_CREATE(device, ShaderModule, source);
}

VkPipelineShaderStageCreateInfo shader_stage(VkShaderStageFlagBits stage, VkShaderModule shader) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = shader,
            .pName = "main"};
}

void memory_barrier(const LogicalDevice& device, VkCommandBuffer commands, VkPipelineStageFlags stages) {
    const bool copies = (stages & VK_PIPELINE_STAGE_TRANSFER_BIT) != 0;
    const VkAccessFlags writes = VK_ACCESS_SHADER_WRITE_BIT | (copies ? VK_ACCESS_TRANSFER_WRITE_BIT : 0);
    const VkAccessFlags reads =
        VK_ACCESS_SHADER_READ_BIT | (copies ? VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT : 0);
    const VkMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = writes,
        .dstAccessMask = reads | writes,
    };
    device.api().vkCmdPipelineBarrier(commands, stages, stages, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

}  // namespace spume::vulkan
