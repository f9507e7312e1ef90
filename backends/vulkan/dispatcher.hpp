#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "sim/backend.hpp"
#include "vulkan/buffer.hpp"
#include "vulkan/logical_device.hpp"

namespace spume::vulkan {

// Turns launches into commands. Every pass has the same layout: the arguments in a uniform buffer, and the
// number of items in a push constant.
class Dispatcher {
  public:
    Dispatcher(const LogicalDevice& device, Precision precision, const Buffer& arguments);

    // Comes before the first dispatch of a command buffer.
    void bind_arguments(VkCommandBuffer commands) const;
    // The launch, and a barrier that shows its writes to the next.
    void dispatch(VkCommandBuffer commands, const Launch& launch);

  private:
    VkPipeline pipeline_of(std::string_view pass);
    Owned<VkPipeline> compile(std::string_view pass) const;

    const LogicalDevice& device_;
    Precision precision_;
    Owned<VkDescriptorSetLayout> set_layout_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_;  // freed with the pool
    std::map<std::string, Owned<VkPipeline>, std::less<>> pipelines_;
};

}  // namespace spume::vulkan
