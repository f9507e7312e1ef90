#include "tests/support/backends.hpp"

#include <cstdlib>

#include "backends/choice.hpp"
#include "sim/core/error.hpp"

namespace spume::testing {

std::vector<Target> all_targets() {
    std::vector<Target> targets;
    for (const BackendKind backend : {BackendKind::cpu, BackendKind::vulkan, BackendKind::cuda}) {
        for (const Precision precision : {Precision::fp32, Precision::fp64})
            targets.push_back({backend, precision});
    }
    return targets;
}

Opened try_open(BackendKind kind, Precision precision, int threads) {
    setenv("SPUME_VULKAN_VALIDATION", "1", /*replace=*/0);
    try {
        return {open_backend({kind, precision, std::nullopt, threads}).backend, ""};
    } catch (const Error& error) {
        const char* required = std::getenv("SPUME_REQUIRE_BACKENDS");
        if (required != nullptr && std::string_view(required).find(name_of(kind)) != std::string_view::npos) {
            ADD_FAILURE() << error.what();
        }
        return {nullptr, error.what()};
    }
}

}  // namespace spume::testing
