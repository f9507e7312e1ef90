#pragma once

#include <cstdint>

namespace spume {

// Runs one pass over the items from `begin` up to `end`.
struct CpuKernel {
    const char* pass;
    void (*run)(const void* arguments, void* job, std::uint32_t begin, std::uint32_t end);
};

// kernels.cpp is compiled once for each of these. A table ends with a kernel that has no name.
#define SPUME_DECLARE_CPU_KERNELS(instruction_set)   \
    extern const CpuKernel instruction_set##_fp32[]; \
    extern const CpuKernel instruction_set##_fp64[];

namespace cpu_kernels {
SPUME_DECLARE_CPU_KERNELS(scalar)
SPUME_DECLARE_CPU_KERNELS(portable)
SPUME_DECLARE_CPU_KERNELS(avx2)
SPUME_DECLARE_CPU_KERNELS(avx512)
}  // namespace cpu_kernels

}  // namespace spume
