#include "backends/choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "backends/cpu/cpu_backend.hpp"
#include "backends/cuda/cuda_backend.hpp"
#include "backends/vulkan/vulkan_backend.hpp"
#include "sim/analysis/device/arithmetic.hpp"
#include "sim/core/error.hpp"

namespace spume {

namespace {

class Unavailable : public Error {
  public:
    Unavailable(BackendKind kind, const Problem& problem)
        : Error(ExitCode::unavailable, fmt::format("the {} backend cannot run: {}; {}", name_of(kind),
                                                   problem.cause, problem.remedy)),
          cause(problem.cause) {}

    std::runtime_error cause;  // unlike a string, it is copied without throwing
};

std::optional<Problem> problem_of(const Device& device, Precision precision) {
    return device.problem || precision == Precision::fp32 ? device.problem : device.fp64_problem;
}

// For a device that Spume picks by itself.
std::optional<Problem> objection_to(const Device& device, Precision precision) {
    return device.hidden ? device.hidden : problem_of(device, precision);
}

thread_local std::string opened_card;

// A CUDA card that another process holds is listed like any other, so the next is tried.
int claim_device(Survey& survey, const BackendRequest& request) {
    while (true) {
        const int index = choose_device(survey, request);
        Device& device = survey.devices[index];
        if (request.kind == BackendKind::cuda) device.problem = claim_cuda_card(index);
        if (!device.problem) return index;
    }
}

std::unique_ptr<Backend> open_device(const BackendRequest& request, const Survey& survey, int device) {
    opened_card = survey.devices[device].uuid;
    if (request.kind == BackendKind::cuda) return open_cuda(device, request.precision);
    if (request.kind == BackendKind::cpu) return open_cpu(request.precision, request.threads);
    auto backend = open_vulkan(device, request.precision);
    if (request.precision == Precision::fp64) check_fp64_arithmetic(*backend);
    return backend;
}

// From the fastest to the slowest, as measured on the benchmark scene.
ChosenBackend open_fastest(BackendRequest request) {
    std::vector<std::string> passed_over;
    const auto reason = [&] {
        return passed_over.empty() ? "it is the fastest on an NVIDIA card"
                                   : fmt::to_string(fmt::join(passed_over, " and "));
    };
    for (const BackendKind kind : {BackendKind::cuda, BackendKind::vulkan}) {
        request.kind = kind;
        try {
            Survey survey = survey_of(kind);
            const int device = claim_device(survey, request);
            if (const auto& hidden = survey.devices[device].hidden) throw Unavailable(kind, *hidden);
            if (!survey.devices[device].software) return {open_device(request, survey, device), reason()};
            passed_over.push_back(fmt::format("{} has only a software device", name_of(kind)));
        } catch (const Unavailable& error) {
            passed_over.push_back(fmt::format("{} cannot run ({})", name_of(kind), error.cause.what()));
        } catch (const Error& error) {
            passed_over.push_back(fmt::format("{} failed ({})", name_of(kind), error.what()));
        }
    }
    if (request.device.value_or(0) != 0) {
        throw Error(ExitCode::unavailable,
                    fmt::format("no backend has a device {} ({}); `spume doctor` lists them",
                                request.device.value_or(0), reason()));
    }
    opened_card.clear();
    return {open_cpu(request.precision, request.threads), reason()};
}

// In the order given, and each once.
template <class Enumeration, std::size_t Count>
std::vector<Enumeration> values_named(const std::vector<std::string>& given,
                                      const std::array<std::string_view, Count>& names) {
    std::vector<Enumeration> values;
    for (const std::string& name : given) {
        const auto value = value_named<Enumeration>(name, names);
        if (std::ranges::count(values, value) == 0) values.push_back(value);
    }
    return values;
}

}  // namespace

std::vector<BackendRequest> backend_requests(const std::vector<std::string>& backends,
                                             const std::vector<std::string>& precisions,
                                             std::optional<int> device, int threads) {
    std::vector<BackendRequest> all;
    for (const BackendKind kind : values_named<BackendKind>(backends, backend_names)) {
        // Choosing the second card must not drop the CPU from the comparison.
        const bool takes_device = kind != BackendKind::cpu || backends.size() == 1;
        for (const Precision precision : values_named<Precision>(precisions, precision_names)) {
            all.push_back({kind, precision, takes_device ? device : std::nullopt, threads});
        }
    }
    return all;
}

Survey survey_of(BackendKind kind) {
    if (kind == BackendKind::cuda) return diagnose_cuda(gather_cuda_facts());
    return kind == BackendKind::vulkan ? survey_vulkan() : survey_cpu();
}

std::vector<int> usable_gpus(const Survey& survey, Precision precision) {
    std::vector<int> gpus;
    for (int index = 0; const Device& device : survey.devices) {
        const bool is_like_first =
            gpus.empty() || device.integrated == survey.devices[gpus.front()].integrated;
        if (!objection_to(device, precision) && !device.software && is_like_first) gpus.push_back(index);
        ++index;
    }
    return gpus;
}

int choose_device(const Survey& survey, const BackendRequest& request) {
    if (survey.problem) throw Unavailable(request.kind, *survey.problem);
    const auto& devices = survey.devices;
    const auto usable = std::ranges::find_if(devices, [&](const Device& device) {
        // Falling from a GPU to a software device would be a hundred times slower, and go unnoticed.
        return !objection_to(device, request.precision) && device.software == devices.front().software;
    });
    int index =
        request.device.value_or(usable == devices.end() ? 0 : static_cast<int>(usable - devices.begin()));
    if (const std::vector<int> gpus = usable_gpus(survey, request.precision);
        !request.device && request.turn > 0 && !gpus.empty())
        index = gpus[request.turn % gpus.size()];
    if (index < 0 || index >= std::ssize(devices)) {
        throw Unavailable(request.kind,
                          {fmt::format("it has no device {}", index),
                           fmt::format("`spume doctor` lists the {} that it has, from 0", devices.size())});
    }
    const auto problem = request.device ? problem_of(devices[index], request.precision)
                                        : objection_to(devices[index], request.precision);
    if (problem) throw Unavailable(request.kind, *problem);
    return index;
}

ChosenBackend open_backend(const BackendRequest& request) {
    if (request.kind == BackendKind::automatic) return open_fastest(request);
    Survey survey = survey_of(request.kind);
    return {open_device(request, survey, claim_device(survey, request)), ""};
}

std::string card_in_use() {
    return opened_card;
}

}  // namespace spume
