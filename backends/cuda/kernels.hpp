#pragma once

namespace spume {

// A __global__ function of (Arguments, uint items, void* job).
struct CudaKernel {
    const char* pass;
    const void* function;
};

constexpr unsigned cuda_block_size = 128;

// kernels.cu is compiled once for each of these. A table ends with a kernel that has no name.
namespace cuda_kernels {
extern const CudaKernel fp32[];
extern const CudaKernel fp64[];
}  // namespace cuda_kernels

}  // namespace spume
