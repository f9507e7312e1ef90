#include "backends/vulkan/requirements.hpp"

#include <array>

#include "backends/vulkan/shader_table.hpp"
#include "vulkan/search.hpp"

namespace spume::vulkan {

std::vector<std::uint32_t> quad_partners(Backend& backend) {
    constexpr std::uint32_t items = 2 * workgroup_size;
    std::vector<std::uint32_t> partners(std::size_t{2} * items);
    const std::span bytes = std::as_writable_bytes(std::span(partners));
    Address buffer = backend.allocate(bytes.size(), Placement::host);
    backend.run_once(std::array{Launch{"try_quads", items, buffer}});
    backend.download(buffer, bytes);
    backend.release(buffer);
    return partners;
}

void check_quads(std::span<const std::uint32_t> partners, const std::string& device) {
    for (std::size_t item = 0; item < partners.size() / 2; ++item) {
        if (partners[2 * item] == (item ^ 1U) && partners[2 * item + 1] == (item ^ 2U)) continue;
        throw refusal({device + " does not form its quads from four invocations in a row",
                       "update the graphics driver, or use --backend cpu"});
    }
}

}  // namespace spume::vulkan
