#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace spume {

// image = matrix × operand, as a library can make it in the place of a pass. All pointers are addresses on
// the device. The matrix is laid out as matrix.h says, and its pattern may change between products.
struct SparseProduct {
    struct Page {
        std::uint32_t first_row = 0;
        std::uint32_t rows = 0;
        std::size_t capacity = 0;  // entries
        void* columns = nullptr;
        void* values = nullptr;
    };

    std::string_view pass;
    std::uint32_t rows = 0;
    std::uint32_t slice_rows = 1;
    const std::uint32_t* slice_start = nullptr;
    const std::uint32_t* is_due = nullptr;  // while it is 0, the matrix may be unfinished
    std::vector<Page> pages;
    void* operand = nullptr;
    void* image = nullptr;  // with room for one row more
};

}  // namespace spume
