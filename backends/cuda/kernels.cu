// Every pass as a kernel, in one precision.
#include "backends/cuda/kernels.hpp"

#include <type_traits>

#include "backends/one_lane_lists.h"
#include "sim/all_passes.hpp"

namespace spume {

namespace {

// Left to itself, the compiler recomputes values in the neighbour loop to save a few registers. With five
// blocks at once, the widest loops would spill.
template <class SomePass>
constexpr int least_blocks =
    SPUME_FP64 || std::is_same_v<SomePass, kick_rich_pass> || std::is_same_v<SomePass, drift_rich_pass> ? 3
                                                                                                        : 5;

template <class SomePass>
__global__ __launch_bounds__(cuda_block_size, least_blocks<SomePass>) void run_item(
    const __grid_constant__ Arguments arguments, uint items, void* job) {
    const uint item = blockIdx.x * cuda_block_size + threadIdx.x;
    if (item < items) SomePass{{arguments.constants, arguments.sizes, arguments.fields, job}}.run(item);
}

}  // namespace

#define SPUME_KERNEL(name) {#name, reinterpret_cast<const void*>(run_item<name##_pass>)},
const CudaKernel cuda_kernels::SPUME_KERNEL_TABLE[] = {SPUME_FOR_EACH_PASS(SPUME_KERNEL){nullptr, nullptr}};

}  // namespace spume
