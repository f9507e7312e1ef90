#include "backends/cuda/runtime.hpp"

#include <fmt/format.h>

#include "sim/core/error.hpp"

namespace spume {

void check_cuda(cudaError_t status, std::string_view action) {
    if (status == cudaSuccess) return;
    cudaGetLastError();
    const char* remedy =
        status == cudaErrorLaunchTimeout
            ? "the display's watchdog stopped the card; use a larger spacing or a card with no display"
            : "run `spume doctor`, or try --backend vulkan";
    throw Error(status == cudaErrorMemoryAllocation ? ExitCode::unavailable : ExitCode::failure,
                fmt::format("CUDA could not {}: {} ({}); {}", action, cudaGetErrorString(status),
                            cudaGetErrorName(status), remedy));
}

Owned<void*> allocate_on_card(std::size_t bytes) {
    void* address = nullptr;
    check_cuda(cudaMalloc(&address, bytes), "allocate memory");
    return {address, cudaFree};
}

}  // namespace spume
