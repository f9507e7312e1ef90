#pragma once

#include <volk.h>

#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "vulkan/logical_device.hpp"
#include "vulkan/owned.hpp"

namespace spume::vulkan {

struct FreeCommands {
    const LogicalDevice* device = nullptr;
    VkCommandPool pool = VK_NULL_HANDLE;

    void operator()(VkCommandBuffer commands) const;
};

// A recorded command buffer. It must not outlive its queue.
using Commands = std::unique_ptr<std::remove_pointer_t<VkCommandBuffer>, FreeCommands>;

// Records commands and runs them, one submission at a time.
class Queue {
  public:
    using Recorder = std::function<void(VkCommandBuffer)>;

    explicit Queue(const LogicalDevice& device);

    VkQueue handle() const { return queue_; }

    // The result may be run any number of times, in one submission too.
    Commands record(const Recorder& recorder) const;
    // Makes one submission and waits for it. The host and later submissions then see all that it wrote.
    void run(std::span<const VkCommandBuffer> sequence, const std::function<void()>& meanwhile = {});
    void run_once(const Recorder& recorder, const std::function<void()>& meanwhile = {});

  private:
    void wait() const;

    const LogicalDevice& device_;
    VkQueue queue_ = VK_NULL_HANDLE;
    Owned<VkCommandPool> pool_;
    Owned<VkFence> finished_;
    Commands publish_writes_;
    std::vector<VkCommandBuffer> submission_;
};

}  // namespace spume::vulkan
