#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "sim/core/backend.hpp"
#include "vulkan/pipelines.hpp"

namespace spume::vulkan {

// Turns launches into commands. Every pass has the same layout: the arguments in a uniform buffer, and the
// job and the range of items in push constants.
class Dispatcher {
  public:
    Dispatcher(const LogicalDevice& device, Precision precision, const Buffer& arguments)
        : device_(device), precision_(precision), layout_(device, arguments, sizeof(Pushed)) {}

    // Comes before the first dispatch of a command buffer.
    void bind_arguments(VkCommandBuffer commands) const { layout_.bind_uniforms(commands); }
    // The launch, and a barrier that shows its writes to the next.
    void dispatch(VkCommandBuffer commands, const Launch& launch);

  private:
    struct Pushed {
        Address job;
        std::uint32_t first;
        std::uint32_t items;
    };

    VkPipeline pipeline_of(std::string_view pass);

    const LogicalDevice& device_;
    Precision precision_;
    PipelineLayout layout_;
    std::map<std::string, Owned<VkPipeline>, std::less<>> pipelines_;
};

}  // namespace spume::vulkan
