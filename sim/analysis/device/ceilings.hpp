#pragma once

#include "sim/core/backend.hpp"

namespace spume {

// The most that a device does in its precision, when it does nothing else.
struct Ceilings {
    double bytes_per_second = 0;  // read plus written
    double flops_per_second = 0;  // a multiply-add is two
};

// Takes a fraction of a second. It binds arguments of its own, so no simulation may be using the backend.
Ceilings measure_ceilings(Backend& backend);

}  // namespace spume
