// Every pass, for one instruction set and one precision. All that it calls is inlined: a function shared
// with another file could reach a processor that lacks these instructions.
#include "backends/cpu/kernels.hpp"

#include <cstring>

#ifdef SPUME_LANES
#include "backends/cpu/lane_lists.hpp"
#else
#include "backends/one_lane_lists.h"
#endif
#include "backends/all_kernels.hpp"

namespace spume {

namespace {

template <class SomePass>
[[gnu::flatten]] void run_items(const void* bytes, void* job, std::uint32_t begin, std::uint32_t end) {
    // A local copy cannot be changed by the pass's stores, so its members stay in registers.
    Arguments arguments;
    std::memcpy(&arguments, bytes, sizeof arguments);
    SomePass pass{{arguments, job}};
    for (std::uint32_t item = begin; item < end; ++item) pass.run(item);
}

}  // namespace

#define SPUME_KERNEL(name) {#name, run_items<name##_kernel>},
const CpuKernel cpu_kernels::SPUME_KERNEL_TABLE[] = {SPUME_FOR_EACH_KERNEL(SPUME_KERNEL){nullptr, nullptr}};

}  // namespace spume
