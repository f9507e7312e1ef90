// One pass with a neighbour loop, as the backend compiles it.
#include "backends/one_lane_lists.h"

#include "backends/cuda/run_item.cuh"
#include "sim/analysis/vorticity.h"

int main() {
    spume::run_item<spume::vorticity_pass, 1><<<1, 1>>>({}, 0, nullptr);
}
