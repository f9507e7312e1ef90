// One pass with a neighbour loop, as the backend compiles it.
#include "backends/one_lane_lists.h"

#include "backends/cuda/run_item.cuh"
#include "sim/particles/neighbours/lists.h"

#include "sim/analysis/vorticity.h"
#include "sim/particles/neighbours/pair_loop.h"
END_PASS

int main() {
    using Kernel = spume::vorticity_pass<const spume::Fields&, 0, 0>;
    spume::run_item<Kernel, 1><<<1, 1>>>({}, 0, 0, nullptr);
}
