// Picks a backend and a device for a run.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "backends/device.hpp"
#include "sim/core/backend.hpp"

namespace spume {

struct BackendRequest {
    BackendKind kind = BackendKind::automatic;
    Precision precision = Precision::fp32;
    std::optional<int> device;  // as `spume doctor` numbers them
    int threads = 0;            // of the CPU backend; 0 takes every usable core
    int turn = 0;  // among the ranks of a host, which take its GPUs in turn if no device is named
};

// Each combination of valid names.
std::vector<BackendRequest> backend_requests(const std::vector<std::string>& backends,
                                             const std::vector<std::string>& precisions,
                                             std::optional<int> device, int threads);

struct ChosenBackend {
    std::unique_ptr<Backend> backend;
    std::string reason;  // why `auto` took it; empty if it was asked for
};

// Looks only at that backend, so that another's broken driver cannot interfere.
Survey survey_of(BackendKind kind);

// Their indices. Where there is a card of its own, graphics that share the processor are left out.
std::vector<int> usable_gpus(const Survey& survey, Precision precision);

// The index of the device to use. Throws Error(ExitCode::unavailable) with the cause and the remedy.
int choose_device(const Survey& survey, const BackendRequest& request);

// Throws Error(ExitCode::unavailable) if what is asked for cannot run.
ChosenBackend open_backend(const BackendRequest& request);

// The UUID of the device that this thread opened last. Empty for the CPU.
std::string card_in_use();

}  // namespace spume
