#include "sim/api/checkpoint/blocks.hpp"

#include <fmt/format.h>

namespace spume {

void put_members(Archive& archive, std::string_view prefix, std::span<const std::byte> entries,
                 std::size_t stride, std::size_t number_bytes, const Members& members) {
    const std::size_t count = entries.size() / (stride * number_bytes);
    for (const Member& member : members) {
        const std::size_t width = member.count * number_bytes;
        std::string block(count * width, '\0');
        for (std::size_t entry = 0; entry < count; ++entry)
            std::memcpy(&block[entry * width], &entries[(entry * stride + member.first) * number_bytes],
                        width);
        archive.put_text(fmt::format("{}.{}", prefix, member.name), std::move(block));
    }
}

std::vector<double> get_members(const Archive& archive, std::string_view prefix, std::size_t count,
                                std::size_t stride, const Members& members) {
    const Precision precision = precision_of(archive);
    std::vector<double> entries(count * stride);
    for (const Member& member : members) {
        const std::string name = fmt::format("{}.{}", prefix, member.name);
        if (count == 0) break;
        const std::span block = std::as_bytes(std::span(archive.text(name)));
        if (block.size() != count * member.count * real_bytes(precision)) Archive::refuse(name);
        for (std::size_t index = 0;
             const double number : from_device_bytes<real>(block.data(), count * member.count, precision)) {
            if (!std::isfinite(number)) Archive::refuse(name);
            entries[index / member.count * stride + member.first + index % member.count] = number;
            ++index;
        }
    }
    return entries;
}

Precision precision_of(const Archive& archive) {
    return archive.text("precision") == "fp32" ? Precision::fp32 : Precision::fp64;
}

}  // namespace spume
