#include <cuda_runtime_api.h>
#include <fmt/format.h>

#include "backends/cuda/cuda_backend.hpp"
#include "backends/cuda/kernels.hpp"

namespace spume {

namespace {

std::string describe(cudaError_t status) {
    return fmt::format("{} ({})", cudaGetErrorString(status), cudaGetErrorName(status));
}

CudaCard try_card(int index) {
    cudaDeviceProp properties{};
    cudaError_t status = cudaGetDeviceProperties(&properties, index);
    if (status == cudaSuccess) status = cudaSetDevice(index);
    cudaFuncAttributes attributes{};
    if (status == cudaSuccess) status = cudaFuncGetAttributes(&attributes, cuda_kernels::fp32[0].function);
    cudaGetLastError();

    const bool lacks_code = status == cudaErrorNoKernelImageForDevice ||
                            status == cudaErrorInvalidDeviceFunction ||
                            status == cudaErrorUnsupportedPtxVersion;
    return {.name = properties.name,
            .memory_bytes = properties.totalGlobalMem,
            .capability = 10 * properties.major + properties.minor,
            .has_code = status == cudaSuccess,
            .error = status == cudaSuccess || lacks_code ? "" : describe(status)};
}

}  // namespace

CudaFacts gather_cuda_facts() {
    CudaFacts facts = cuda_facts_of_machine();
    facts.toolkit_version = CUDART_VERSION;
    facts.architectures = SPUME_CUDA_ARCHITECTURES;
    cudaDriverGetVersion(&facts.driver_version);

    int count = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
        if (status != cudaErrorNoDevice) facts.runtime_error = describe(status);
        return facts;
    }
    for (int index = 0; index < count; ++index) facts.cards.push_back(try_card(index));
    return facts;
}

}  // namespace spume
