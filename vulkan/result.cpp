#include "vulkan/result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace spume::vulkan {
namespace {

struct KnownResult {
    VkResult result;
    std::string_view name;
    std::string_view meaning;
    ExitCode code;
};

#define NAMED(result) result, #result
constexpr auto known_results = std::to_array<KnownResult>({
    {NAMED(VK_NOT_READY), "the work has not finished", ExitCode::failure},
    {NAMED(VK_TIMEOUT), "the work did not finish in time", ExitCode::failure},
    {NAMED(VK_ERROR_OUT_OF_HOST_MEMORY), "the host is out of memory", ExitCode::unavailable},
    {NAMED(VK_ERROR_OUT_OF_DEVICE_MEMORY), "the device is out of memory", ExitCode::unavailable},
    {NAMED(VK_ERROR_INITIALIZATION_FAILED), "the driver could not start, or found no device",
     ExitCode::unavailable},
    {NAMED(VK_ERROR_DEVICE_LOST),
     "the device was reset, most likely by the system's watchdog, which ends work that holds a display's "
     "GPU for about 2 s; use a coarser spacing, or a GPU that drives no display",
     ExitCode::failure},
    {NAMED(VK_ERROR_MEMORY_MAP_FAILED), "the host has no address space left for the memory",
     ExitCode::unavailable},
    {NAMED(VK_ERROR_LAYER_NOT_PRESENT), "a layer is missing or does not load", ExitCode::unavailable},
    {NAMED(VK_ERROR_EXTENSION_NOT_PRESENT), "the driver lacks an extension", ExitCode::unavailable},
    {NAMED(VK_ERROR_FEATURE_NOT_PRESENT), "the device lacks a feature", ExitCode::unavailable},
    {NAMED(VK_ERROR_INCOMPATIBLE_DRIVER), "no installed driver works with this loader and version",
     ExitCode::unavailable},
    {NAMED(VK_ERROR_TOO_MANY_OBJECTS), "the driver's limit on such objects is reached",
     ExitCode::unavailable},
    {NAMED(VK_ERROR_FORMAT_NOT_SUPPORTED), "the device lacks an image format", ExitCode::unavailable},
    {NAMED(VK_ERROR_FRAGMENTED_POOL), "a descriptor pool is fragmented", ExitCode::failure},
    {NAMED(VK_ERROR_OUT_OF_POOL_MEMORY), "a descriptor pool is full", ExitCode::failure},
    {NAMED(VK_ERROR_VALIDATION_FAILED_EXT), "a validation layer refused the call", ExitCode::failure},
    {NAMED(VK_ERROR_INVALID_SHADER_NV), "the driver could not compile a shader", ExitCode::failure},
    {NAMED(VK_ERROR_UNKNOWN), "the driver gives no reason; a newer one may help", ExitCode::failure},
});
#undef NAMED

const KnownResult* look_up(VkResult result) {
    const auto known = std::ranges::find(known_results, result, &KnownResult::result);
    return known == known_results.end() ? nullptr : &*known;
}

}  // namespace

std::string describe(VkResult result) {
    if (const KnownResult* known = look_up(result))
        return fmt::format("{} ({})", known->name, known->meaning);
    return fmt::format("VkResult {} (vulkan_core.h has its name)", static_cast<int>(result));
}

CallError::CallError(std::string_view call, VkResult result)
    : Error(look_up(result) != nullptr ? look_up(result)->code : ExitCode::failure,
            fmt::format("{} failed with {}", call, describe(result))),
      result_(result) {}

}  // namespace spume::vulkan
