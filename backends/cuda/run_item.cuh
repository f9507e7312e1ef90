// The kernel that runs a pass.
#pragma once

#include "backends/cuda/kernels.hpp"
#include "sim/particles/arguments.h"

// It spares each thread a copy of the arguments, on cards that have it.
#if __CUDA_ARCH__ >= 700
#define SPUME_GRID_CONSTANT __grid_constant__
#else
#define SPUME_GRID_CONSTANT
#endif

namespace spume {

template <class SomePass, int least_blocks>
static __global__ __launch_bounds__(cuda_block_size,
                                    least_blocks) void run_item(const SPUME_GRID_CONSTANT Arguments arguments,
                                                                uint first, uint items, void* job) {
    const uint item = first + blockIdx.x * cuda_block_size + threadIdx.x;
    if (item < items) SomePass{{arguments, job}}.run(item);
}

}  // namespace spume
