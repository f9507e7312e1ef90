#include "backends/cuda/library.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <vector>

#include "backends/cuda/diagnosis.hpp"

namespace spume {

namespace {

std::string file_of(std::string_view stem, int major, System system) {
    return system == System::windows ? fmt::format("{}64_{}.dll", stem, major)
                                     : fmt::format("lib{}.so.{}", stem, major);
}

std::string remedy_for(std::string_view stem, int toolkit_version, System system) {
    if (system == System::windows) {
        return fmt::format("install the CUDA Toolkit {}, or add its {} folder to PATH",
                           cuda_version_text(toolkit_version), toolkit_version >= 13000 ? "bin\\x64" : "bin");
    }
    return fmt::format(
        "install NVIDIA's package lib{}-{}, or add the toolkit's lib64 folder to LD_LIBRARY_PATH", stem,
        cuda_version_text(toolkit_version, '-'));
}

}  // namespace

CudaLibrary cusparse_library(int toolkit_version, System system) {
    // Sliced ELL came with CUDA 12.1.
    return {"cuSPARSE", file_of("cusparse", 12, system),
            remedy_for("cusparse", std::max(toolkit_version, 12010), system), "cusparseCreateSlicedEll"};
}

CudaLibrary cufft_library(int toolkit_version, System system) {
    return {"cuFFT", file_of("cufft", toolkit_version / 1000 - 1, system),
            remedy_for("cufft", toolkit_version, system), "cufftMakePlanMany64"};
}

std::optional<Problem> library_problem(const CudaLibrary& library) {
    try {
        SharedLibrary(library.file).function<void()>(library.newest_function.c_str());
        return std::nullopt;
    } catch (const Error& error) {
        return Problem{fmt::format("{} is missing or of the wrong version ({})", library.file, error.what()),
                       library.remedy + "; it comes with the toolkit, not with the driver"};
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

std::string cufft_failure(std::string_view function, int status, std::string_view version,
                          const TransformShape& shape, Precision precision) {
    constexpr std::string_view too_old = "the library is likely older than the card or the driver; update it";
    constexpr std::string_view too_large =
        "the library cannot take these sizes; choose others, with small factors";
    constexpr std::string_view incomplete =
        "a library that cuFFT compiles with is likely missing; install the toolkit's nvJitLink and NVRTC";
    const std::map<int, std::pair<std::string_view, std::string_view>> known{
        {1, {"CUFFT_INVALID_PLAN", too_old}},
        {2, {"CUFFT_ALLOC_FAILED", "the card's memory is likely full; choose smaller sizes, or free some"}},
        {3, {"CUFFT_INVALID_TYPE", too_old}},
        {4, {"CUFFT_INVALID_VALUE", too_large}},
        {5,
         {"CUFFT_INTERNAL_ERROR", "the library is likely older than the card, or the card's memory is full"}},
        {6, {"CUFFT_EXEC_FAILED", too_old}},
        {7, {"CUFFT_SETUP_FAILED", too_old}},
        {8, {"CUFFT_INVALID_SIZE", too_large}},
        {11, {"CUFFT_INVALID_DEVICE", too_old}},
        {14, {"CUFFT_NOT_IMPLEMENTED", too_large}},
        {16, {"CUFFT_NOT_SUPPORTED", too_large}},
        {17, {"CUFFT_MISSING_DEPENDENCY", incomplete}},
        {18, {"CUFFT_NVRTC_FAILURE", incomplete}},
        {19, {"CUFFT_NVJITLINK_FAILURE", incomplete}}};
    const auto [name, cause] =
        known.contains(status) ? known.at(status) : std::pair{std::string_view("an unknown error"), too_old};
    std::vector<std::size_t> points(shape.points.begin(), shape.points.end());
    std::erase(points, 1);
    return fmt::format("{} of cuFFT {} failed with {} ({}) for {} transforms of {} points in {}: {}",
                       function, version, name, status, shape.count, fmt::join(points, " x "),
                       name_of(precision), cause);
}

}  // namespace spume
