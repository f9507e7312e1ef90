#include "backends/vulkan/storage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace spume::vulkan {
namespace {

// Large enough that the cost of a submission vanishes beside that of the copy.
constexpr std::size_t staging_bytes = std::size_t{8} << 20;

void check_fits(const Buffer& buffer, std::size_t bytes) {
    if (bytes <= buffer.size()) return;
    throw Error(ExitCode::failure,
                fmt::format("A copy of {} bytes overruns a Vulkan buffer of {}", bytes, buffer.size()));
}

}  // namespace

Storage::Storage(Heaps& heaps, Queue& queue)
    : heaps_(heaps), queue_(queue), staging_(heaps, staging_bytes, MemoryKind::host) {}

Address Storage::allocate(std::size_t bytes, Placement placement) {
    const MemoryKind kind = placement == Placement::host ? MemoryKind::host : MemoryKind::device;
    auto buffer = std::make_unique<Buffer>(heaps_, bytes, kind, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    zero(*buffer);
    const auto address = std::bit_cast<Address>(buffer->address());
    buffers_.emplace(address, std::move(buffer));
    return address;
}

void Storage::release(Address address) {
    buffers_.erase(address);
}

const Buffer& Storage::at(Address address) const {
    const auto found = buffers_.find(address);
    if (found == buffers_.end()) {
        throw Error(ExitCode::failure, fmt::format("No Vulkan buffer starts at {}", address));
    }
    return *found->second;
}

void Storage::upload(const Buffer& buffer, std::span<const std::byte> bytes) {
    check_fits(buffer, bytes.size());
    if (buffer.mapped()) {
        std::ranges::copy(bytes, buffer.mapped());
        return;
    }
    for (std::size_t done = 0; done < bytes.size(); done += staging_bytes) {
        const std::size_t piece = std::min(staging_bytes, bytes.size() - done);
        std::copy_n(&bytes[done], piece, staging_.mapped());
        copy(staging_, buffer, {.dstOffset = done, .size = piece});
    }
}

void Storage::download(const Buffer& buffer, std::span<std::byte> bytes) {
    check_fits(buffer, bytes.size());
    if (buffer.mapped()) {
        std::copy_n(buffer.mapped(), bytes.size(), bytes.data());
        return;
    }
    for (std::size_t done = 0; done < bytes.size(); done += staging_bytes) {
        const std::size_t piece = std::min(staging_bytes, bytes.size() - done);
        copy(buffer, staging_, {.srcOffset = done, .size = piece});
        std::copy_n(staging_.mapped(), piece, &bytes[done]);
    }
}

void Storage::zero(const Buffer& buffer) {
    if (buffer.mapped()) {
        std::fill_n(buffer.mapped(), buffer.size(), std::byte{0});
        return;
    }
    queue_.run_once([&](VkCommandBuffer commands) {
        heaps_.device().api().vkCmdFillBuffer(commands, buffer.handle(), 0, VK_WHOLE_SIZE, 0);
    });
}

void Storage::copy(const Buffer& from, const Buffer& to, const VkBufferCopy& region) {
    queue_.run_once([&](VkCommandBuffer commands) {
        heaps_.device().api().vkCmdCopyBuffer(commands, from.handle(), to.handle(), 1, &region);
    });
}

}  // namespace spume::vulkan
