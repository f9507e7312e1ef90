// Particles, bodies and emitters in a checkpoint. The neighbour lists are not stored, but built again from
// where everything stood when they were last built. So a checkpoint is small, fits any backend, and leaves
// the schedule alone.
#pragma once

#include "sim/files/archive.hpp"
#include "sim/ranks/subdomain.hpp"
#include "sim/schemes/submitter.hpp"

namespace spume {

// How a checkpoint's numbers change on their way into a run whose derived defaults have grown.
struct Rebasing {
    Vec3 shift{0};                 // of positions, which are relative to the domain's centre
    double compression_scale = 1;  // that keeps the pressure at another sound speed

    bool operator==(const Rebasing&) const = default;
};

void save_particles(const DeviceState& state, uint particles, Archive& archive);

// What they are restored into.
struct RestoredInto {
    DeviceState& state;
    Submitter& submitter;
    Subdomain* subdomain;  // with several ranks
};

// Says whether the lists are as they were. `inflow` gives an emitter's velocity at the checkpoint's time.
// `tally` comes with the counts of all ranks, and gets this one's. Throws Error(ExitCode::bad_input).
bool restore_particles(const Archive& archive, const Rebasing& rebasing, std::size_t materials,
                       const std::function<Vec3(std::size_t)>& inflow, const RestoredInto& into,
                       Tally& tally);

}  // namespace spume
