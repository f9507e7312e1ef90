#pragma once

#include <cstdint>

namespace spume::vulkan {

// The workgroups of one dispatch, which the shader numbers row by row.
struct GroupGrid {
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
};

// Covers `items`, of which there is at least one, with fewer spare groups than rows.
constexpr GroupGrid group_grid(std::uint32_t items, std::uint32_t group_size) {
    constexpr std::uint32_t longest_row = 65'535;  // what every device allows
    const auto divide_up = [](std::uint32_t count, std::uint32_t divisor) {
        return (count - 1) / divisor + 1;
    };
    const std::uint32_t groups = divide_up(items, group_size);
    const std::uint32_t rows = divide_up(groups, longest_row);
    return {.columns = divide_up(groups, rows), .rows = rows};
}

}  // namespace spume::vulkan
