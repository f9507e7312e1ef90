#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

namespace spume {

// cuSPARSE takes a page's offsets from 0, and cannot be told by the device to skip a product. So they are
// written before each one, and leave every slice empty if it is not due.
struct PageOffsets {
    const std::uint32_t* starts;
    const std::uint32_t* is_due;
    std::uint32_t* offsets;
    std::uint32_t slices;
    std::uint32_t last;  // where one further slice ends, unless it is 0
};

cudaError_t enqueue_offsets(const PageOffsets& page, cudaStream_t stream);

}  // namespace spume
