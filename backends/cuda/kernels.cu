// Every pass as a kernel, in one precision.
#include "backends/cuda/kernels.hpp"

#include <type_traits>

#include "backends/one_lane_lists.h"

#include "backends/all_kernels.hpp"
#include "backends/cuda/run_item.cuh"

namespace spume {

namespace {

// The numbers that a neighbour loop holds for each particle.
template <class SomePass, class = void>
constexpr std::size_t held = 0;
template <class SomePass>
constexpr std::size_t held<SomePass, std::void_t<typename SomePass::Sums>> =
    (sizeof(typename SomePass::Sums) + sizeof(typename SomePass::Particle)) / sizeof(real);

// In its plain variant, a pass with TERMS needs little else of a particle.
template <class SomePass, class = void>
constexpr bool is_lean = false;
template <class SomePass>
constexpr bool is_lean<SomePass, std::void_t<decltype(&SomePass::find_terms)>> =
    SomePass::assumed == feature_never;

// Left to itself, the compiler recomputes values in the neighbour loop to save a few registers. So it is told
// how many blocks to leave room for. With five at once, the wider loops would spill.
template <class SomePass>
constexpr int least_blocks = SPUME_FP64 || SomePass::assumed == feature_mixture ? 3
                             : held<SomePass> > 20 && !is_lean<SomePass>        ? 4
                                                                                : 5;

}  // namespace

#define SPUME_KERNEL(name) \
    {#name, reinterpret_cast<const void*>(run_item<name##_kernel, least_blocks<name##_kernel>>)},
const CudaKernel cuda_kernels::SPUME_KERNEL_TABLE[] = {SPUME_FOR_EACH_KERNEL(SPUME_KERNEL){nullptr, nullptr}};

}  // namespace spume
