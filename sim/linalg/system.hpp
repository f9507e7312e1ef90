// The linear system of the last solve, on the host.
#pragma once

#include <vector>

#include "sim/particles/device_state.hpp"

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

}  // namespace spume
