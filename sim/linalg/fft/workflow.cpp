#include "sim/linalg/fft/workflow.hpp"

#include <fmt/format.h>

#include <numeric>

#include "sim/core/error.hpp"
#include "sim/core/units.hpp"

namespace spume {

Workflow::Workflow(Backend& backend)
    : backend_(backend), memory_(backend), free_bytes_(backend.free_bytes()) {}

void Workflow::add(std::unique_ptr<Routine> routine) {
    launches_.push_back({.routine = routines_.emplace_back(std::move(routine)).get()});
}

double Workflow::run_timed() {
    const std::vector<double> seconds = backend_.run_timed(launches_);
    return std::accumulate(seconds.begin(), seconds.end(), 0.0);
}

void Workflow::claim(std::size_t bytes) {
    const auto text = [](std::size_t count) { return format_bytes(static_cast<double>(count)); };
    const DeviceInfo& device = backend_.info();
    claimed_bytes_ += bytes;
    if (claimed_bytes_ > free_bytes_ / 2) {
        throw Error(ExitCode::unavailable,
                    fmt::format("it needs at least {}, and may take half of the {} that {} has free",
                                text(claimed_bytes_), text(free_bytes_), device.name));
    }
    if (bytes > device.largest_buffer) {
        throw Error(ExitCode::unavailable,
                    fmt::format("it needs an array of {}, and {} allows {}", text(bytes), device.name,
                                text(device.largest_buffer)));
    }
}

}  // namespace spume
