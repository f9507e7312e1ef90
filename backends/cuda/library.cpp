#include "backends/cuda/library.hpp"

#include <fmt/format.h>

#include "backends/cuda/diagnosis.hpp"

namespace spume {

CudaLibrary cusparse_library(int toolkit_version) {
    // Sliced ELL came with CUDA 12.1.
    return {"cuSPARSE", "libcusparse.so.12",
            "libcusparse-" + cuda_version_text(std::max(toolkit_version, 12010), '-'),
            "cusparseCreateSlicedEll"};
}

CudaLibrary cufft_library(int toolkit_version) {
    return {"cuFFT", fmt::format("libcufft.so.{}", toolkit_version / 1000 - 1),
            "libcufft-" + cuda_version_text(toolkit_version, '-'), "cufftMakePlanMany64"};
}

std::optional<Problem> library_problem(const CudaLibrary& library) {
    try {
        SharedLibrary(library.file).function<void()>(library.newest_function.c_str());
        return std::nullopt;
    } catch (const Error& error) {
        return Problem{
            fmt::format("{} is missing or of the wrong version ({})", library.file, error.what()),
            fmt::format("install NVIDIA's package {}, or add the toolkit's lib64 folder to LD_LIBRARY_PATH; "
                        "it comes with the toolkit, not with the driver",
                        library.package)};
    }
}

SharedLibrary load(const CudaLibrary& library) {
    if (const auto problem = library_problem(library))
        throw Error(ExitCode::unavailable, problem->cause + "; " + problem->remedy);
    return SharedLibrary(library.file);
}

std::string version_of(const SharedLibrary& library, const char* get_property) {
    const auto part = [&](int which) {
        int value = 0;
        library.function<int(int, int*)>(get_property)(which, &value);
        return value;
    };
    return fmt::format("{}.{}.{}", part(0), part(1), part(2));
}

}  // namespace spume
