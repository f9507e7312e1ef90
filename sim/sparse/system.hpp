// The linear system of the last solve, on the host.
#pragma once

#include <filesystem>
#include <vector>

#include "sim/device_state.hpp"

namespace spume {

struct LinearSystem {
    struct Entry {
        uint row;
        uint column;
        double value;
    };

    std::vector<Entry> matrix;
    std::vector<double> right_hand_side;
    std::vector<double> solution;
};

LinearSystem download_system(const DeviceState& state, uint rows);

// Into a run's folder, as Matrix Market files.
void write_system(const LinearSystem& system, const std::filesystem::path& folder);

}  // namespace spume
