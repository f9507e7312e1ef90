// What tells one graphics card from another, in CUDA and in Vulkan alike.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <span>
#include <string>

namespace spume {

inline constexpr std::uint32_t nvidia_vendor = 0x10de;  // on the PCI bus

// As nvidia-smi writes it after "GPU-".
inline std::string uuid_text(std::span<const std::byte, 16> bytes) {
    std::string text;
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        if (index == 4 || index == 6 || index == 8 || index == 10) text += '-';
        text += fmt::format("{:02x}", std::to_integer<int>(bytes[index]));
    }
    return text;
}

}  // namespace spume
