#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/error.hpp"

namespace spume {

struct Device {
    std::string name;
    std::string driver;
    std::size_t memory_bytes = 0;
    bool software = false;
    bool integrated = false;
    std::optional<Problem> problem;  // it cannot run at all
    std::optional<Problem> fp64_problem;
    std::optional<Problem> hidden;  // it is taken only if both its backend and its number are given
    std::string uuid;               // a card has the same in CUDA and in Vulkan
};

// What a backend finds on this machine.
struct Survey {
    std::vector<Device> devices;
    std::optional<Problem> problem;  // why there are none
};

}  // namespace spume
