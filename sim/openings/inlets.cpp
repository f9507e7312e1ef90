#include "sim/openings/inlets.hpp"

#include <fmt/format.h>
#include <utility>

#include "sim/error.hpp"
#include "sim/openings/tables.hpp"

namespace spume {

Inlets::Inlets(const Scene& scene, const Geometry& geometry)
    : origin_(geometry.origin), spouts_(geometry.spouts) {
    const std::vector<double> areas = open_areas(scene, geometry);
    for (const Inlet& inlet : scene.inlets) {
        inflows_.emplace_back(inlet, areas[inflows_.size()]);
        vary_ = vary_ || inlet.varies;
    }
}

void Inlets::begin_leg(DeviceState& state, double start, double seconds) {
    if (spouts_.empty()) return;
    if (!std::exchange(is_uploaded_, true) || vary_) {
        std::vector<real4> velocities;
        highest_rate_ = 0;
        for (const SpoutSite& spout : spouts_) {
            // At these two times, the volume that a leg pours is right up to a cubic in t (Gauss).
            const double share = 1 / std::sqrt(12.0);
            const Vec3 early =
                inflows_[spout.inlet].at(origin_ + spout.mouth, start + (0.5 - share) * seconds);
            const Vec3 late =
                inflows_[spout.inlet].at(origin_ + spout.mouth, start + (0.5 + share) * seconds);
            const Vec3 change = (late - early) / (2 * share);
            velocities.emplace_back((early + late + change) / 2.0, 0);
            velocities.emplace_back(change / seconds, 0);
            highest_rate_ = std::max(highest_rate_, glm::length(early + late) / 2 / spout.pitch);
        }
        state.memory().upload(state.fields().spout_velocities, velocities);
    }
    most_poured_ += highest_rate_ * seconds;
    // A spout counts its particles in a real, which fp32 holds exactly up to 2^24.
    const double ids_left = (0x1p32 - state.sizes().first_spout_id) / static_cast<double>(spouts_.size());
    if (most_poured_ + 2 < std::min(ids_left, 0x1p24)) return;
    throw Error(
        ExitCode::unavailable,
        fmt::format("at t = {:.6g} s the inlets have used up the 2^32 ids of particles; shorten the run or "
                    "use a coarser spacing",
                    start));
}

}  // namespace spume
