#include "backends/vulkan/timestamps.hpp"

#include <span>

namespace spume::vulkan {

void Timestamps::start(VkCommandBuffer commands, std::size_t stretches) {
    if (device_.queue_family().timestamp_bits == 0) {
        throw Error(
            ExitCode::unavailable,
            device_.physical().name + " has no timer for compute work, so its passes cannot be timed");
    }
    if (stretches >= capacity_) {
        const VkQueryPoolCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
            .queryType = VK_QUERY_TYPE_TIMESTAMP,
            .queryCount = static_cast<std::uint32_t>(2 * stretches + 1),
        };
        pool_ = SPUME_VK_CREATE(device_, QueryPool, info);
        capacity_ = info.queryCount;
    }
    device_.api().vkCmdResetQueryPool(commands, *pool_, 0, capacity_);
    written_ = 0;
    stamp(commands);
}

void Timestamps::stamp(VkCommandBuffer commands) {
    device_.api().vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, *pool_, written_++);
}

std::vector<double> Timestamps::seconds() const {
    std::vector<std::uint64_t> ticks(written_);
    check(device_.api().vkGetQueryPoolResults(
              device_.handle(), *pool_, 0, written_, std::span(ticks).size_bytes(), ticks.data(),
              sizeof(std::uint64_t), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "vkGetQueryPoolResults");

    // A counter of fewer than 64 bits may wrap between two stamps.
    const std::uint64_t valid_bits = ~std::uint64_t{0} >> (64 - device_.queue_family().timestamp_bits);
    std::vector<double> stretches;
    for (std::size_t end = 1; end < ticks.size(); ++end) {
        const std::uint64_t elapsed = (ticks[end] - ticks[end - 1]) & valid_bits;
        stretches.push_back(static_cast<double>(elapsed) * device_.physical().seconds_per_tick);
    }
    return stretches;
}

}  // namespace spume::vulkan
