#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "backends/device.hpp"
#include "sim/core/backend.hpp"

namespace spume {

// Those that this processor runs, fastest first.
std::vector<std::string_view> cpu_instruction_sets();

Survey survey_cpu();

// For all of this process's parallel work, set-up included. oneTBB by itself does not read CPU quotas.
void limit_threads(int threads);

// `threads` 0 takes every usable core. An empty `instruction_set` takes SPUME_CPU_ISA, or else the fastest.
std::unique_ptr<Backend> open_cpu(Precision precision, int threads, std::string_view instruction_set = {});

}  // namespace spume
