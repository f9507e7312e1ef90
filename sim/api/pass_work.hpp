// The least work that each pass must do, to set against the time that it took.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "sim/api/simulation.hpp"

namespace spume {

struct PassWork {
    double bytes = 0;  // each input read once, and each output written once
    double flops = 0;  // for pairs within each other's support
};

// How often each kind of pass had work to do.
struct PassCounts {
    std::uint64_t steps = 0;
    std::uint64_t rebuilds = 0;
    std::uint64_t samples = 0;
};

// By the name of the pass, in total, as if the lists had always been as they are now. A pass whose work is
// not counted is left out.
std::map<std::string_view, PassWork> pass_work(const Simulation& simulation, const PassCounts& counts);

}  // namespace spume
