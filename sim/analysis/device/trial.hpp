#pragma once

#include "sim/analysis/device/trial_job.h"
#include "sim/particles/device_state.hpp"

namespace spume {

// The arrays of a pass that tries a device. It binds empty arguments, so no simulation may be using the
// backend.
struct DeviceTrial {
    // The results take the place of the operands, unless there is to be room for them.
    DeviceTrial(Backend& backend, std::size_t operands, std::size_t results, uint function = 0)
        : memory(backend), job{.function = function} {
        memory.allocate(job.operands, operands);
        if (results > 0) memory.allocate(job.results, results);
        if (results == 0) job.results = job.operands;
        memory.assign(job_place, {job});
        bind_arguments(backend, {});
    }

    Launch launch(Stage (*pass)(uint, Array<TrialJob>), std::size_t items) const {
        return {pass(0, job_place).name, static_cast<uint>(items), job_place.at.first};
    }

    DeviceMemory memory;
    TrialJob job;
    Array<TrialJob> job_place{};
};

}  // namespace spume
