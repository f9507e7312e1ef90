#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "vulkan/buffer.hpp"
#include "vulkan/logical_device.hpp"

namespace spume::vulkan {

using Spirv = std::span<const std::uint32_t>;

// What every shader of Spume is given: one uniform buffer and some push constants. It reaches all else by
// address.
class PipelineLayout {
  public:
    PipelineLayout(const LogicalDevice& device, const Buffer& uniforms, std::uint32_t push_bytes);

    Owned<VkPipeline> compute_pipeline(Spirv spirv, std::string_view name) const;

    // Comes before the first dispatch of a command buffer.
    void bind_uniforms(VkCommandBuffer commands) const;

    template <class Constants>
    void push(VkCommandBuffer commands, const Constants& constants) const {
        device_.api().vkCmdPushConstants(commands, *layout_, VK_SHADER_STAGE_ALL, 0, sizeof constants,
                                         &constants);
    }

  private:
    const LogicalDevice& device_;
    Owned<VkDescriptorSetLayout> set_layout_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_;  // freed with the pool
};

Owned<VkPipelineLayout> pipeline_layout(const LogicalDevice& device, std::uint32_t push_bytes,
                                        VkDescriptorSetLayout set_layout = VK_NULL_HANDLE);
Owned<VkShaderModule> shader_module(const LogicalDevice& device, Spirv spirv);
VkPipelineShaderStageCreateInfo shader_stage(VkShaderStageFlagBits stage, VkShaderModule shader);

// Makes what these stages have written visible to the same stages of later commands.
void memory_barrier(const LogicalDevice& device, VkCommandBuffer commands, VkPipelineStageFlags stages);

}  // namespace spume::vulkan
