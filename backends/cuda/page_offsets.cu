#include "backends/cuda/page_offsets.hpp"

#include "backends/cuda/kernels.hpp"

namespace spume {

namespace {

__global__ void write_offsets(PageOffsets page) {
    const unsigned slice = blockIdx.x * cuda_block_size + threadIdx.x;
    if (slice <= page.slices)
        page.offsets[slice] = *page.is_due != 0 ? page.starts[slice] - page.starts[0] : 0;
    if (slice == 0 && page.last != 0) page.offsets[page.slices + 1] = page.last;
}

}  // namespace

cudaError_t enqueue_offsets(const PageOffsets& page, cudaStream_t stream) {
    write_offsets<<<page.slices / cuda_block_size + 1, cuda_block_size, 0, stream>>>(page);
    return cudaGetLastError();
}

}  // namespace spume
