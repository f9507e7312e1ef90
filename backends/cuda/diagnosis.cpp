#include "backends/cuda/diagnosis.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>
#include <sstream>

#include "sim/core/platform/platform.hpp"

namespace spume {

namespace {

int major_of(int version) {
    return version / 1000;
}

std::string lowest_driver(int toolkit_version) {
    switch (major_of(toolkit_version)) {
        case 12:
            return "version 525 or later";
        case 13:
            return "version 580 or later";
        default:
            return fmt::format("a version that supports CUDA {}", major_of(toolkit_version));
    }
}

std::optional<Problem> machine_problem(const CudaFacts& facts) {
    if (!facts.cards.empty()) return std::nullopt;
    if (!facts.card_on_bus) {
        return Problem{"this machine has no NVIDIA card",
                       "use --backend vulkan for a GPU of another maker, or --backend cpu"};
    }
    if (facts.toolkit_version == 0) {
        return Problem{
            "this build has no CUDA backend, since no CUDA toolkit was found when it was configured",
            "use --backend vulkan, or install the CUDA toolkit 12 or later, remove build/ and build again"};
    }
    if (facts.driver_version == 0) {
        return Problem{
            "there is an NVIDIA card, but no NVIDIA driver (libcuda.so.1)",
            fmt::format("install NVIDIA's driver, {}; in a container, pass the GPU in (--gpus all)",
                        lowest_driver(facts.toolkit_version))};
    }
    if (major_of(facts.driver_version) < major_of(facts.toolkit_version)) {
        return Problem{
            fmt::format("the NVIDIA driver is too old: it runs CUDA {} at most, and Spume was built with {}",
                        cuda_version_text(facts.driver_version), cuda_version_text(facts.toolkit_version)),
            fmt::format("update the driver to {}, build with an older toolkit, or use --backend vulkan",
                        lowest_driver(facts.toolkit_version))};
    }
    if (!facts.runtime_error.empty()) {
        return Problem{fmt::format("the NVIDIA driver does not start: {}", facts.runtime_error),
                       "see whether nvidia-smi works; after a driver update, reboot"};
    }
    if (facts.hidden_by_environment) {
        return Problem{"CUDA_VISIBLE_DEVICES hides every card", "unset it, or name a card that exists"};
    }
    return Problem{"the NVIDIA driver sees no card, though there is one",
                   "see whether nvidia-smi lists it; the kernel module may not be loaded"};
}

}  // namespace

std::optional<Problem> card_problem(const CudaFacts& facts, const CudaCard& card) {
    if (!card.error.empty()) {
        return Problem{fmt::format("{} cannot be used: {}", card.name, card.error),
                       "see with nvidia-smi whether another process holds it or all of its memory"};
    }
    if (card.has_code) return std::nullopt;
    const bool too_old = major_of(facts.toolkit_version) >= 13 && card.capability < 75;
    return Problem{fmt::format("the architecture of {}, {}, is not compiled in (this build has {})",
                               card.name, card.capability, facts.architectures),
                   fmt::format("build {}with -DCMAKE_CUDA_ARCHITECTURES={}, or use --backend vulkan",
                               too_old ? "with CUDA 12 and " : "", card.capability)};
}

// Machine code runs on later cards of its major version, and PTX on all later ones.
bool has_code_for(int capability, const std::string& architectures) {
    std::istringstream entries(architectures);
    for (std::string entry; std::getline(entries >> std::ws, entry, ',');) {
        int built = 0;
        const std::string_view suffix = std::from_chars(entry.data(), entry.data() + entry.size(), built).ptr;
        if (built == 0 || built == capability) return true;
        // 90a is for that card alone, and 100f for its family.
        const bool stays_in_major = suffix == "-real" || suffix.starts_with('f');
        if (built < capability && !suffix.starts_with('a') &&
            (!stays_in_major || built / 10 == capability / 10))
            return true;
    }
    return false;
}

std::string cuda_version_text(int version, char separator) {
    return fmt::format("{}{}{}", major_of(version), separator, version % 1000 / 10);
}

CudaFacts cuda_facts_of_machine() {
    return {.card_on_bus = has_nvidia_card(),
            .hidden_by_environment = std::getenv("CUDA_VISIBLE_DEVICES") != nullptr};
}

Survey diagnose_cuda(const CudaFacts& facts) {
    Survey survey{.problem = machine_problem(facts)};
    for (const CudaCard& card : facts.cards) {
        survey.devices.push_back({.name = card.name,
                                  .driver = fmt::format("CUDA {}", cuda_version_text(facts.driver_version)),
                                  .memory_bytes = card.memory_bytes,
                                  .problem = card_problem(facts, card),
                                  .uuid = card.uuid});
    }
    return survey;
}

}  // namespace spume
