#include <cuda_runtime_api.h>
#include <fmt/format.h>

#include "backends/cuda/cuda_backend.hpp"
#include "backends/cuda/kernels.hpp"
#include "sim/core/platform/card_identity.hpp"

namespace spume {

namespace {

std::string describe(cudaError_t status) {
    return fmt::format("{} ({})", cudaGetErrorString(status), cudaGetErrorName(status));
}

CudaCard describe_card(int index) {
    cudaDeviceProp properties{};
    int mode = cudaComputeModeDefault;
    cudaError_t status = cudaGetDeviceProperties(&properties, index);
    if (status == cudaSuccess) status = cudaDeviceGetAttribute(&mode, cudaDevAttrComputeMode, index);
    const int capability = 10 * properties.major + properties.minor;
    CudaCard card{.name = properties.name,
                  .memory_bytes = properties.totalGlobalMem,
                  .capability = capability,
                  .has_code = has_code_for(capability, SPUME_CUDA_ARCHITECTURES),
                  .uuid = uuid_text(std::as_bytes(std::span(properties.uuid.bytes)))};
    if (mode == cudaComputeModeProhibited) card.error = "its compute mode is Prohibited";
    if (status != cudaSuccess) {
        cudaGetLastError();
        card.error = describe(status);
    }
    return card;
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
    for (int index = 0; index < count; ++index) facts.cards.push_back(describe_card(index));
    return facts;
}

std::optional<Problem> claim_cuda_card(int device) {
    cudaError_t status = cudaSetDevice(device);
    cudaFuncAttributes attributes{};
    if (status == cudaSuccess) status = cudaFuncGetAttributes(&attributes, cuda_kernels::fp32[0].function);
    if (status == cudaSuccess) return std::nullopt;

    const bool lacks_code = status == cudaErrorNoKernelImageForDevice ||
                            status == cudaErrorInvalidDeviceFunction ||
                            status == cudaErrorUnsupportedPtxVersion;
    if (lacks_code) cudaDeviceReset();  // ends this process's context, for which there is no use
    cudaGetLastError();
    CudaCard card = describe_card(device);
    card.has_code = false;
    if (!lacks_code) card.error = describe(status);
    return card_problem(gather_cuda_facts(), card);
}

}  // namespace spume
